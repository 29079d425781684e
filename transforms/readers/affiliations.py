"""Pair authors with their affiliations, given in a field of their own or inside each author."""

import ast
import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import polars as pl

from ...schema.fields import AFFILIATIONS
from .lists import standard_list, without_markup
from .values import as_items, as_text
from .vocabulary import data_file, key_of, keys_in

Pairs = list[tuple[str | None, str]]
Entries = list[list[str]]

# A semicolon may also end an HTML entity.
BETWEEN_AUTHORS = re.compile(r"(&#?\w+;)|[;|；]")
# Paper Copilot joins the affiliations of one author with a plus.
BETWEEN_AFFILIATIONS = re.compile(r"(?<!\+)\+(?![+\d]|$)")
# Below this share of records with as many entries as authors, a match is taken for chance.
LEAST_SHARE_MATCHING = 0.7


def affiliations_of(values: Sequence[Any], authors: Sequence[list[str] | None]) -> pl.Series:
    """A list's field has an entry for each author, in order. Scopus's has each address once."""
    rows = [(_entries(value), names or []) for value, names in zip(values, authors, strict=True)]
    is_by_author = _matches_authors(rows)
    if all(len(entries) <= 1 for entries, _ in rows):
        by_commas = [(_at_commas(entries), names) for entries, names in rows]
        # An address has commas too, but not more of them for more authors.
        sizes = {len(entries) for entries, names in by_commas if len(entries) == len(names) > 1}
        if len(sizes) > 1 and _matches_authors(by_commas):
            rows, is_by_author = by_commas, True

    def pairs(entries: Entries, names: list[str]) -> Pairs:
        is_paired = len(entries) == len(names) and (is_by_author or len(names) == 1)
        return [
            (names[place] if is_paired else None, affiliation)
            for place, entry in enumerate(entries)
            for affiliation in entry
        ]

    return as_affiliations([pairs(*row) for row in rows])


def nested_affiliations(authors: Any) -> Pairs:
    """The pairs in a list of authors who are objects, as OpenAlex's and PubMed's are."""
    if isinstance(authors, list):
        return [pair for author in authors for pair in nested_affiliations(author)]
    if not isinstance(authors, dict):
        return []
    members = {key_of(str(name)): value for name, value in authors.items() if value}
    for name in data_file("trees")["affiliations"]:
        if places := _places(members.get(name)):
            person = {k: v for k, v in authors.items() if key_of(str(k)) not in _place_keys()}
            return [(next(iter(as_items(person)), None), place) for place in places]
    return nested_affiliations(members.get("author"))


def as_affiliations(rows: Sequence[Pairs]) -> pl.Series:
    """A list of tidy pairs for each record, null where it has none."""
    flat = pl.DataFrame(
        [
            (row, author and [author], place)
            for row, each in enumerate(rows)
            for author, place in each
        ],
        {"row": pl.Int64, "author": pl.List(pl.String), "affiliation": pl.String},
        orient="row",
    )
    tidy = flat.with_columns(
        author=standard_list("authors", flat["author"]).list.first(),
        affiliation=without_markup(flat["affiliation"]),
    ).filter(pl.col("affiliation") != "")
    lists = tidy.group_by("row").agg(pairs=pl.struct("author", "affiliation"))
    every_row = pl.DataFrame({"row": range(len(rows))}, {"row": pl.Int64})
    found = every_row.join(lists, on="row", how="left", maintain_order="left")
    return found["pairs"].cast(AFFILIATIONS.dtype)


def _matches_authors(rows: list[tuple[Entries, list[str]]]) -> bool:
    matches = [len(each) == len(names) for each, names in rows if any(each) and len(names) > 1]
    return sum(matches) >= LEAST_SHARE_MATCHING * len(matches)


def _at_commas(entries: Entries) -> Entries:
    return [[part] for entry in entries for place in entry for part in place.split(",")]


def _entries(value: Any) -> Entries:
    """The affiliations at each place of the field. An empty place keeps the later ones in line."""
    if isinstance(value, str) and value.startswith("["):
        with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            value = ast.literal_eval(value)
    if isinstance(value, str):
        value = BETWEEN_AUTHORS.sub(lambda match: match[1] or "\0", value).split("\0")
    return [
        [each for place in _places(entry) for each in BETWEEN_AFFILIATIONS.split(place)]
        for entry in (value if isinstance(value, list) else [value])
    ]


def _places(value: Any) -> list[str]:
    if isinstance(value, list):
        return [place for each in value for place in _places(each)]
    if isinstance(value, dict):
        inner = [each for name, each in value.items() if key_of(str(name)) in _place_keys()]
        return _places(inner or as_text(value))
    return [value] if isinstance(value, str) and value.strip() else []


def _place_keys() -> frozenset[str]:
    return keys_in("trees", "affiliations")
