"""Read from a sentence whether the paper varies, builds on or is compared with what it names."""

import polars as pl

from ..wordlists import one_of
from .vocabulary import vocabulary

MARK = "\x01"
BREAK = "\x02"
# How far a cue reaches: over "strong baselines such as A, B and", but not into another clause.
REACH = rf"[^.;:{BREAK}]{{0,60}}"


def find_cues(sentences: pl.DataFrame) -> pl.DataFrame:
    """doc_id, name, relation and position, from rows of doc_id, position, role, text and name."""
    words = vocabulary("relations")
    marked = (
        pl.col("text")
        .str.split(pl.col("name"))
        .list.join(MARK)
        # GRPO is not named by Flow-GRPO, nor GPT-4 by GPT-4o.
        .str.replace_all(rf"[\w-]{MARK}|{MARK}(?:\w|[-.]\d|-\p{{Lu}})", "_")
        .str.replace_all(r"e\.g\.|i\.e\.|(\w)\.(\w)", "$1$2")
        .str.to_lowercase()
    )
    text = pl.col("marked")
    is_own_work = (pl.col("role") != "background") | text.str.contains(
        rf"\b{one_of(words['own_work'])}\b"
    )
    relation = pl.coalesce(
        pl.when(_has_cue(text, **cues)).then(pl.lit(name))
        for name, cues in words["relations"].items()
    )
    return (
        sentences.with_columns(marked=marked)
        .filter(is_own_work)
        .with_columns(relation=relation)
        .drop_nulls("relation")
        .group_by("doc_id", "name", "relation")
        .agg(pl.col("position").min())
        .sort("doc_id")
    )


def _has_cue(text: pl.Expr, before: list[str], after: list[str]) -> pl.Expr:
    breaks = one_of(vocabulary("relations")["breaks"])
    reaches = (
        text.str.replace_all(rf"(?-u:\b){one_of(before)}(?-u:\b)", "\x03")
        .str.replace_all(f" {breaks} ", BREAK)
        .str.contains(f"\x03{REACH}{MARK}")
    )
    return reaches | text.str.contains(rf"{MARK}\)?[- ]{one_of(after)}(?-u:\b)")
