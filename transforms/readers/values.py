"""Reduce the nested values of JSON, XML and Parquet to text and to lists of text."""

import re
from collections.abc import Sequence
from typing import Any

from ..wordlists import one_of
from .vocabulary import data_file, key_of, keys_in

# A text that stands beside the abstract, or where one is expected: a teaser, a licence.
SIDE_TEXT = rf"(?i)^\W*?{one_of(data_file('words')['side_texts'])}"


class Number(float):
    """A JSON number that remembers its spelling, so that the id 2401.10000 keeps its zeros."""

    def __init__(self, text: str) -> None:
        self.text = text

    def __str__(self) -> str:
        return self.text


def as_text(value: Any, field: str = "") -> str | None:
    if isinstance(value, str):
        return value
    if value is None or isinstance(value, bool) or value != value:
        return None
    if isinstance(value, dict):
        return _object_as_text(value, field)
    if isinstance(value, list | tuple):
        texts = [text for item in value if (text := as_text(item, field))]
        if field == "abstract":
            texts = _main_texts(value) or texts
        # An abstract may come in paragraphs, and an id or link among others of its kind.
        joined = field in ("abstract", "comment", "doi", "url", "group_authors")
        return "\n".join(texts if joined else texts[:1]) or None
    return str(value)


def as_items(value: Any) -> list[str]:
    """The items of a list, which may lie in a wrapper such as {"author": [...]}."""
    if isinstance(value, dict):
        if group := _group_name(value):
            return [group]
        members = [item for name, item in value.items() if item and not name.startswith("@")]
        if len(members) == 1:
            return as_items(members[0])
        if text := _object_as_text(value, ""):
            return [text]
        return [
            text for item in members if isinstance(item, dict | list) for text in as_items(item)
        ]
    if isinstance(value, list | tuple):
        return [text for item in value for text in as_items(item)]
    text = as_text(value)
    return [text] if text else []


def _main_texts(abstracts: Sequence[Any]) -> list[str]:
    """Each text once, without those that call themselves a teaser, a licence or the like."""
    texts = (as_text(item, "abstract") for item in abstracts if not _is_side_abstract(item))
    return [text for text in dict.fromkeys(texts) if text and not re.match(SIDE_TEXT, text)]


def _is_side_abstract(item: Any) -> bool:
    members = item.items() if isinstance(item, dict) else ()
    kinds = [key_of(str(kind)) for name, kind in members if str(name).lower().endswith("type")]
    return not keys_in("trees", "side_abstracts").isdisjoint(kinds)


def _group_name(author: dict[Any, Any]) -> str | None:
    """A name that the source marks as an organisation's, in braces if it could be taken apart."""
    for key, name in author.items():
        is_marked = key == "name" and author.get("nameType") == "Organizational"
        if isinstance(name, str) and (is_marked or key_of(key) in keys_in("trees", "group_names")):
            return f"{{{name}}}" if re.search("[,;]", name) else name
    return None


def _object_as_text(value: dict[Any, Any], field: str) -> str | None:
    if field == "abstract" and (text := _from_inverted_index(value)):
        return text
    named = {key_of(str(name)): item for name, item in value.items() if item}

    def first(kind: str) -> str | None:
        names = data_file("trees")[kind]
        return next((as_text(named[name], field) for name in names if name in named), None)

    if family := first("family_names"):
        parts = [first("given_names"), first("particles"), family, first("suffixes")]
        return " ".join(filter(None, parts))
    if "dateparts" in named:
        numbers = as_items(named["dateparts"])[:3]
        return "-".join(number.removesuffix(".0") for number in numbers) or None
    if "year" in named and field in ("published_on", "year"):
        return " ".join(as_items([named.get(part) for part in ("year", "month", "day")]))
    return first("texts")


def _from_inverted_index(index: dict[Any, Any]) -> str | None:
    """OpenAlex gives an abstract as the places at which each word stands."""
    index = index.get("InvertedIndex", index)
    if not isinstance(index, dict):
        return None
    words: list[tuple[int, str]] = []
    for word, places in index.items():
        if not isinstance(places, list | None):
            return None
        words.extend((place, word) for place in places or () if isinstance(place, int))
    return " ".join(word for _, word in sorted(words)) or None
