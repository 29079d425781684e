"""The word lists in `lists/`."""

from functools import cache
from pathlib import Path

import polars as pl

from ...schema.lexicon import ENDINGS

LISTS = Path(__file__).parent / "lists"


@cache
def word_list(name: str) -> list[str]:
    lines = (LISTS / f"{name}.txt").read_text(encoding="utf-8").splitlines()
    return sorted({word for line in lines if not line.startswith("#") for word in line.split()})


@cache
def endings() -> pl.DataFrame:
    """The stemmer's rules, which the indexer and the SQL macros share."""
    return pl.read_csv(LISTS / "endings.csv", schema=ENDINGS.schema).fill_null("")


@cache
def plurals() -> dict[str, str]:
    """The singular's ending for each plural ending."""
    return dict(pl.read_csv(LISTS / "plurals.csv").fill_null("").rows())


@cache
def phrase_breakers() -> list[str]:
    """Every word that a key phrase cannot contain."""
    verbs = [form for verb in word_list("verbs") for form in _inflections(verb)]
    plurals = [f"{word}s" for word in word_list("filler")]
    breakers = {*word_list("stop_words"), *word_list("filler"), *plurals, *verbs}
    return sorted(breakers - set(word_list("kept_words")))


def _inflections(verb: str) -> list[str]:
    """The regular forms, among a few that no text will contain."""
    root = verb.removesuffix("e")
    bases = [root, verb + verb[-1], verb.removesuffix("y") + "i"]
    return [verb, f"{verb}s", *(base + end for base in bases for end in ("es", "ed", "ing"))]
