"""Words and word pairs as hashed features, which the role and kind models share."""

import numpy as np
import polars as pl
from polars_hash import NonCryptographicHashingNameSpace

from ..hashing import combine
from ..splitting import split_within_words

WORD = r"[a-z]+|[0-9]+(?:[.,][0-9]+)*|[%?:]"


def words_of(sentences: pl.DataFrame) -> pl.DataFrame:
    """One line per word: the `row` of its sentence, its `place` there, and two keys.

    `word` is the same for all numbers. `pair` joins a word to the one before it, if any.
    """
    split = split_within_words(sentences["text"].str.to_lowercase(), WORD)
    spelling = pl.col("spelling").str.replace("^[0-9].*", "0")
    keys = split.spellings.to_frame("spelling").select(key_of(spelling)).to_series().to_numpy()
    row, word = split.row, keys.take(split.word)
    place = np.arange(len(row)) - split.bounds.take(row)
    previous = np.where(place == 0, np.uint64(1), np.roll(word, 1))
    pair = combine(previous, word)
    return pl.DataFrame({"row": row.astype(np.uint32), "word": word, "place": place, "pair": pair})


def key_of(text: pl.Expr) -> pl.Expr:
    """A hash that is the same in every release of Polars, unlike its own."""
    return NonCryptographicHashingNameSpace(text).xxh3_64()


def tagged(tag: str, key: pl.Expr) -> pl.Expr:
    """The key of a word in a special place, which has a weight of its own."""
    return combine(key_of(pl.lit(f"#{tag}")), key)
