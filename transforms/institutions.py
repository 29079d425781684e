"""Name the institution in an affiliation, which may be a whole postal address."""

import re
from functools import cache

import polars as pl

from .entities.vocabulary import vocabulary
from .wordlists import one_of

ASIDE = re.compile(r" ?\([^()]*\)|\S+@\S+")
# What follows a dash is a campus or a second name: "University of Michigan - Ann Arbor".
BETWEEN_PARTS = re.compile(r"[,，]| [-–] ")


def institutions(affiliations: pl.Series) -> pl.Series:
    names = {each: institution(each) for each in affiliations.drop_nulls().unique()}
    return pl.Series([names.get(each) for each in affiliations], dtype=pl.String)


def institution(affiliation: str) -> str | None:
    """Of "Dept. of Tides, The Tarn University, Norway", "Tarn University"."""
    text = ASIDE.sub("", affiliation)
    for name, campus in _campuses():
        if campus.search(text):
            return name
    parts = [part for each in BETWEEN_PARTS.split(text) if (part := _bare(each))]
    named = [part for part in parts if not _any("units").search(part)]
    kinds = vocabulary("institutions")["kinds"]

    def rank(part: str) -> int:
        if _usual_name(part):
            return 0
        return next((n for n, words in enumerate(kinds) if _has_word(words, part)), len(kinds))

    best = min(named, key=rank, default=None)
    return best and (_usual_name(best) or best)


def _bare(part: str) -> str | None:
    """The part without its article and its legal form; None if it names nobody."""
    words = vocabulary("institutions")
    part = re.sub(r"(?i)^the ", "", " ".join(part.split()).strip(" ."))
    part = re.sub(rf"(?i)(?:(?:^| ){one_of(words['legal_forms'])}\.?)+$", "", part)
    is_name = re.search(r"[^\W\d]", part) and not _any("none").fullmatch(part)
    return part if is_name else None


def _has_word(words: list[str], part: str) -> bool:
    return re.search(rf"(?i)\b{one_of(words)}\b", part) is not None


def _usual_name(part: str) -> str | None:
    return next((name for name, wording in _wordings() if wording.fullmatch(part)), None)


@cache
def _any(subject: str) -> re.Pattern[str]:
    return re.compile(one_of(vocabulary("institutions")[subject]), re.IGNORECASE)


@cache
def _wordings() -> list[tuple[str, re.Pattern[str]]]:
    wordings = vocabulary("institutions")["wordings"]
    return [(name, re.compile(pattern, re.IGNORECASE)) for name, pattern in wordings.items()]


@cache
def _campuses() -> list[tuple[str, re.Pattern[str]]]:
    return [
        (f"{name}, {campus}", re.compile(rf"{name}\W+(?:at )?{campus}\b", re.IGNORECASE))
        for name, campuses in vocabulary("institutions")["campuses"].items()
        for campus in campuses
    ]
