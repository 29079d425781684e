"""Split and tidy lists of authors, categories, keywords and review scores."""

import ast
import json
import re
import warnings
from collections.abc import Callable

import polars as pl

from ..markup.rewriting import where
from ..text import clean
from .values import as_items

TEXTS = pl.List(pl.String)
PLACEHOLDER = r"^(?:N/?A|n/a|nan|NaN|null|NULL|None|-+|\[\]|\[No author.*)?$"
AND = re.compile(r",? (?:and|AND|&) ")
INITIALS = re.compile(r"(?:[^\W\d_a-z]\.?[ -]{0,2}){1,4}")
SUFFIX = re.compile(r"(?:Jr|Sr|II|III|IV)\.?")
PARTICLES = re.compile(r"^(?:[a-z']{1,4} |(?:De|Van|Von|Der|Le|La|Di|Da|Del|El|Al) )+")
ASIDE = re.compile(r" ?\([^()]*\)")
ARXIV_CATEGORY = r"[a-z]+(?:-[a-z]+)?\.[A-Za-z-]{2,}|[a-z]+-(?:ph|th|ex|lat|qc|mat)"
LAST_FIRST = r"^([^,]+), ?(?:((?:Jr|Sr|II|III|IV)\.?), ?)?([^,]+?)(?:, ?((?:Jr|Sr|II|III|IV)\.?))?$"
# Braces shield an organisation's name, commas and all, as they do in BibTeX.
KEEP_AS_WRITTEN = r"^\{[^{}]*\}$|^[^,]+, ?(?:Jr|Sr|II|III|IV|Inc|Ltd)\.?$"


def split(field: str, text: str) -> list[str]:
    """The items of a list that was written as one text."""
    if text.startswith("[") and (items := _literal_list(text)) is not None:
        return items
    splitters: dict[str, Callable[[str], list[str]]] = {
        "authors": split_authors,
        "categories": _split_categories,
        "review_scores": _split_scores,
    }
    return splitters.get(field, _split_terms)(text)


def split_authors(text: str) -> list[str]:
    if "\n" in text and not re.search("[,;]| and ", text):
        return text.split("\n")
    text = re.sub(r",? (?:et al\.?|and others)$", "", " ".join(text.split()))
    for _ in range(2):  # affiliations nest: "A. Name (1) ((1) A University, A Town)"
        text = ASIDE.sub("", text)
    if len(names := re.split(r"(?<!\\)[;|·•；，、]", re.sub(r"(&#?\w+);", "\\1\0", text))) > 1:
        return [name.replace("\0", ";").strip().removeprefix("and ") for name in names]
    return [name for group in AND.split(text) for name in _split_at_commas(group)]


def standard_list(field: str, values: pl.Series) -> pl.Series:
    """Tidy lists, null where there is no item."""
    if values.dtype == pl.String:
        lists = [None if text is None else split(field, text) for text in values]
        values = pl.Series(lists, dtype=TEXTS)
    item = pl.element()
    if field == "review_scores":
        score = item.str.extract(r"^\s*(-?[0-9]+(?:\.[0-9]+)?)").cast(pl.Float64)
        values = values.list.eval(score.drop_nulls())
    elif values.explode().str.contains(r"[,;\\{&<(*\n\t\pM]|^\s|\s$|  |^.{0,4}$").any():
        tidy = _tidy_names if field == "authors" else without_markup
        values = values.list.eval(item.map_batches(tidy, pl.String, is_elementwise=True))
        values = values.list.eval(item.filter(~item.str.contains(PLACEHOLDER)))
    return values.to_frame("v").select(pl.when(pl.col("v").list.len() > 0).then("v")).to_series()


def _tidy_names(names: pl.Series) -> pl.Series:
    """Names as they are spoken: "Verlund, Osk" becomes "Osk Verlund"."""
    names = names.str.replace_all(r"\s+", " ").str.replace(r" ?\([0-9, ]+\)$", "")
    names = names.str.strip_chars(" ,;*")
    turned = names.str.replace(LAST_FIRST, "$3 $1 $2$4")
    names = names.zip_with(names.str.contains(KEEP_AS_WRITTEN).fill_null(True), turned)
    return without_markup(names)


def without_markup(texts: pl.Series) -> pl.Series:
    texts = where(texts, r"[\\{<]|&#?\w+;", lambda part: clean(part).str.replace_all("[{}]", ""))
    texts = texts.str.normalize("NFC")
    return texts.str.replace_all(r"\s+", " ").str.strip_chars(" ,;").str.strip_prefix("*")


def _split_at_commas(text: str) -> list[str]:
    """Commas part names in "A Ash, B Birch", and a name's halves in "Ash, A., Birch, B."."""
    names: list[str] = []
    for part in filter(None, map(str.strip, text.split(","))):
        last = names[-1] if names else None
        is_open = last is not None and "," not in last
        is_surname = is_open and " " not in PARTICLES.sub("", last or "")
        if (last and SUFFIX.fullmatch(part)) or is_surname or (is_open and _is_given_name(part)):
            names[-1] = f"{last}, {part}"
        else:
            names.append(part)
    if len(names) == 2 and " " not in names[1]:
        return [", ".join(names)]
    # PubMed ends its lists with a full stop, which is no part of the last initials.
    return [re.sub(r"(?<= [A-Z]{2})\.$", "", name) for name in names]


def _is_given_name(part: str) -> bool:
    return INITIALS.fullmatch(part) is not None and ("." in part or len(part) <= 2)


def _split_categories(text: str) -> list[str]:
    if codes := re.findall(rf"\(({ARXIV_CATEGORY})\)", text):
        return codes
    words = text.split()
    if any(re.fullmatch(ARXIV_CATEGORY, word) for word in words) and not re.search("[,;|]", text):
        return words
    return _split_terms(text)


def _split_terms(text: str) -> list[str]:
    return re.split(r"[;|\n·；]" if re.search(r"[;|·；]|\n\S", text) else "[,，]", text)


def _split_scores(text: str) -> list[str]:
    """Scores may carry their wording, as in "6: above the threshold; 8: accept"."""
    return re.split("[;|]" if re.search("[;|]", text) else r",|(?<=\d) +(?=\d)", text.strip("[]"))


def _literal_list(text: str) -> list[str] | None:
    """A list as pandas writes one into a CSV cell, in Python's or JSON's notation."""
    try:
        return as_items(json.loads(text))
    except (ValueError, RecursionError):
        pass
    # The arxiv package prints its authors as arxiv.Result.Author('A Name'), and NumPy no commas.
    text = re.sub(r"[\w.]+\(('[^']*'|\"[^\"]*\")\)", r"\1", text)
    try:
        with warnings.catch_warnings(action="ignore"):
            return as_items(ast.literal_eval(re.sub(r"(?<=\w')\s+(?='\w)", ", ", text)))
    except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
        return split_authors(text.strip("[]")) if text.endswith("]") else None
