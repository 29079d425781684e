"""Words and word pairs as hashed features, which the role and kind models share."""

import polars as pl
from polars_hash import NonCryptographicHashingNameSpace

from ..hashing import combine


def words_of(sentences: pl.DataFrame) -> pl.DataFrame:
    """One line per word: the `row` of its sentence, its `place` there, and two keys.

    `word` is the same for all numbers. `pair` joins a word to the one before it, if any.
    """
    spaced = (
        pl.col("text")
        .str.to_lowercase()
        .str.replace_all(r"[0-9]+(?:[.,][0-9]+)*", " 0 ")
        .str.replace_many(["%", "?", ":"], [" % ", " ? ", " : "])
        .str.replace_all(r"[^a-z0%?: ]+", " ")
    )
    index = pl.int_range(pl.len(), dtype=pl.UInt32)
    is_first = pl.col("row").ne_missing(pl.col("row").shift())
    previous = pl.when(~is_first).then(pl.col("word").shift()).fill_null(1)
    return (
        sentences.select(row=index, word=spaced.str.split(" "))
        .explode("word")
        .filter(pl.col("word") != "")
        .with_columns(word=key_of(pl.col("word")))
        .with_columns(
            place=index - pl.when(is_first).then(index).forward_fill(),
            pair=combine(previous, pl.col("word")),
        )
    )


def key_of(text: pl.Expr) -> pl.Expr:
    """A hash that is the same in every release of Polars, unlike its own."""
    return NonCryptographicHashingNameSpace(text).xxh3_64()


def tagged(tag: str, key: pl.Expr) -> pl.Expr:
    """The key of a word in a special place, which has a weight of its own."""
    return combine(key_of(pl.lit(f"#{tag}")), key)
