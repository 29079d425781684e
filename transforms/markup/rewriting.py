"""The column-wide rewriting steps that the mark-up resolvers are built from."""

from collections.abc import Callable, Iterable

import polars as pl

from ..splitting import number_distinct

Rule = tuple[str, str]

# Text that must stay literal swaps its special characters for Unicode noncharacters, which no
# real text holds, until every resolver has run.
SPECIAL = list("\\{}*_~`'-$^#")
STAND_INS = [chr(0xFDD0 + index) for index in range(len(SPECIAL))]


def shield(texts: pl.Series) -> pl.Series:
    return texts.str.replace_many(SPECIAL, STAND_INS)


def unshield(texts: pl.Series) -> pl.Series:
    return texts.str.replace_many(STAND_INS, SPECIAL)


def stand_in(character: str) -> str:
    return STAND_INS[SPECIAL.index(character)]


def where(texts: pl.Series, pattern: str, step: Callable[[pl.Series], pl.Series]) -> pl.Series:
    """Apply a step only to the texts that match, which are usually few."""
    rows = texts.str.contains(pattern).arg_true()
    return texts if rows.is_empty() else texts.clone().scatter(rows, step(texts.gather(rows)))


def once_each(texts: pl.Series, step: Callable[[pl.Series], pl.Series]) -> pl.Series:
    """Apply a step to each distinct text once. A third of a feed's records can be repeats."""
    numbers, distinct = number_distinct(texts.cast(pl.String))
    return step(distinct).gather(numbers).alias(texts.name)


def rewrite(texts: pl.Series, rules: Iterable[Rule]) -> pl.Series:
    """Apply regex replacements in order."""
    for pattern, replacement in rules:
        texts = texts.str.replace_all(pattern, replacement)
    return texts


def substitute(texts: pl.Series, pattern: str, resolve: Callable[[str], str]) -> pl.Series:
    """Replace each match by `resolve(match)`, which is called once for each distinct match."""
    found = texts.str.extract_all(pattern).explode().drop_nulls().unique().to_list()
    if not found:
        return texts
    found.sort(key=len, reverse=True)
    return texts.str.replace_many(found, [resolve(match) for match in found], leftmost=True)


def rewrite_spans(
    texts: pl.Series, pattern: str, step: Callable[[pl.Series], pl.Series]
) -> pl.Series:
    """Replace each match by what a column-wide step makes of it."""
    cut = "\ufdef"
    pieces = (
        texts.str.replace_all(pattern, f"{cut}$0{cut}")
        .str.split(cut)
        .to_frame("piece")
        .with_row_index("row")
        .explode("piece")
    )
    is_match = pieces.select(pl.int_range(pl.len()).over("row") % 2 == 1).to_series().arg_true()
    rewritten = pieces["piece"].scatter(is_match, step(pieces["piece"].gather(is_match)))
    joined = pieces.with_columns(rewritten).group_by("row", maintain_order=True).agg("piece")
    return joined["piece"].list.join("").alias(texts.name)
