"""Count how the corpus writes each word, to tell a plain word with a capital from a name."""

import numpy as np
import polars as pl

from paperhouse.transforms.extract.names.tokens import tokenise
from paperhouse.transforms.extract.sentences import split_sentences

from ..data import shards

EMPTY = pl.DataFrame(schema={"lower": pl.String, "is_opener": pl.Boolean})
MIN_USES = 4


def count_words(corpus: pl.DataFrame) -> pl.DataFrame:
    """Per word: its `uses`, its `plain_uses` in lower case, and whether it only opens sentences."""
    counts = []
    for shard in shards(corpus):
        tokens = tokenise(shard.with_row_index("paper"), split_sentences(shard), EMPTY)
        words = len(tokens.words)
        counts.append(
            tokens.words.select("text", "lower").with_columns(
                uses=np.bincount(tokens.word, minlength=words),
                openings=np.bincount(tokens.word[tokens.opens_sentence], minlength=words),
            )
        )
    plain = pl.col("text") == pl.col("lower")
    uses, openings = pl.col("uses"), pl.col("openings")
    inner_capitals = (uses - openings).filter(~plain).sum()
    return (
        pl.concat(counts)
        .group_by("lower")
        .agg(
            uses.sum(),
            plain_uses=uses.filter(plain).sum(),
            is_opener=(openings.sum() >= 8)
            & (inner_capitals < 0.25 * openings.sum())
            & (uses.filter(plain).sum() >= MIN_USES),
        )
        .filter(pl.col("plain_uses") >= MIN_USES, pl.col("lower").str.contains(r"^\pL"))
        .sort("lower")
    )
