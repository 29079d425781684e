"""How likely a phrase of an abstract is to be billed in the title as the paper's task.

That is a label which every paper of the corpus has, so the model can learn each word's worth.
"""

from functools import cache

import polars as pl

from ..extract.spans import text_before
from .taxonomy import DATA

MODEL_FILE = DATA / "billing.parquet"
CONTEXT = 36


def billing_odds(places: pl.DataFrame, texts: pl.DataFrame) -> pl.Series:
    """Log-odds, for rows of doc_id, `phrase`, its first offsets, `times` and `phrase_rank`."""
    terms = [
        pl.col(name).replace_strict(each["value"], each["weight"], default=0)
        for name, each in _weights().items()
    ]
    odds = place_features(places, texts).select(pl.sum_horizontal(terms)).to_series()
    return places.select(billing=pl.when(pl.col("char_start").is_not_null()).then(odds)).to_series()


def place_features(places: pl.DataFrame, texts: pl.DataFrame) -> pl.DataFrame:
    """A column of text for each feature. The `texts` are in lower case."""

    def word(side: str, at: int) -> pl.Expr:
        return pl.col(side).list.get(at, null_on_oob=True).fill_null("")

    start = pl.col("char_start")
    sides = {
        "words": pl.col("phrase"),
        "before": text_before(start, CONTEXT).str.strip_suffix(" "),
        "after": pl.col("abstract")
        .str.slice(pl.col("char_end"), CONTEXT // 2)
        .str.strip_prefix(" "),
    }
    return (
        places.select("doc_id", "phrase", "char_start", "char_end", "times", "phrase_rank")
        .join(texts.select("doc_id", "abstract"), on="doc_id", maintain_order="left")
        .with_columns(**{side: text.str.split(" ") for side, text in sides.items()})
        .select(
            "phrase",
            head=word("words", -1),
            opener=word("words", 0),
            opener_ending=word("words", 0).str.tail(3),
            modifier=word("words", -2),
            previous=word("before", -1),
            previous_ending=word("before", -1).str.tail(2),
            second_previous=word("before", -2),
            third_previous=word("before", -3),
            next=word("after", 0),
            next_opening=word("after", 0).str.head(1),
            second_next=word("after", 1),
            rank=pl.col("phrase_rank").fill_null(0),
            times_and_length=pl.col("times").clip(0, 5) * 10 + pl.col("words").list.len(),
            lateness=(2 * (start / 25).log1p()).cast(pl.Int8),
        )
        .cast(pl.String)
    )


@cache
def _weights() -> dict[str, pl.DataFrame]:
    return {
        str(name): each
        for (name,), each in pl.read_parquet(MODEL_FILE).group_by("feature", maintain_order=True)
    }
