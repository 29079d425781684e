"""Rejoin what a line end broke: "pro-/vides" is one word, while "low-/cost" keeps its hyphen."""

import re
from functools import cache
from pathlib import Path

import polars as pl

from .rewriting import rewrite, substitute, where

# Words, and those compounds that are also written as one word. `training hyphens` makes it.
SPELLINGS = Path(__file__).parent / "data" / "spellings.txt"
# Reference managers turn the line end into a space.
BROKEN_WORD = r"[\pL-]*\p{Ll}[-‐](?:\s*\n\s*| )\p{Ll}[\pL-]*"
# As in "pre- and post-training".
CONJUNCTIONS = ("and", "or", "to", "vs", "versus", "nor")
WRAPS = [
    (r"\xad\s*\n\s*", ""),
    (rf"-[ \t]*\r?\n\s*((?:{'|'.join(CONJUNCTIONS)})\b[^-])", "- $1"),
    (r"([\pL\d][-‐])[ \t]?\r?\n\s*([\pL\d])", "$1$2"),
]


def resolve_hyphens(texts: pl.Series) -> pl.Series:
    def resolve(part: pl.Series) -> pl.Series:
        return rewrite(substitute(part, BROKEN_WORD, _rejoined), WRAPS)

    return where(texts, r"[-‐\xad](?:\s*\n| [a-z])", resolve)


def _rejoined(broken: str) -> str:
    before, after = re.split(r"[-‐]\s+", broken)
    head, tail = before.rpartition("-")[2].lower(), after.partition("-")[0]
    known = _spellings()
    is_at_line_end = "\n" in broken
    if f"{head}-{tail}" in known:
        return broken
    if head + tail in known:
        could_be_two = head in known and (tail in CONJUNCTIONS or not is_at_line_end)
        return broken if could_be_two and tail in known else before + after
    # A word that we do not know was cut in two if neither part is a word.
    is_cut = min(len(head), len(tail)) > 1 and before[1:].islower() and not known & {head, tail}
    return before + after if is_at_line_end and is_cut else broken


@cache
def _spellings() -> frozenset[str]:
    return frozenset(SPELLINGS.read_text(encoding="utf-8").split())
