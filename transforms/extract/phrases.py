"""Words and word pairs, the features that the role and kind models share."""

import polars as pl

TOKEN = r"[a-z]+|[0-9]+|[%?:]"


def words_of(sentences: pl.DataFrame) -> pl.DataFrame:
    """One line per word: the `row` of its sentence, its `place` there, `word` and `pair`.

    Numbers all read "0". A pair joins a word to the one before it, or to "^" at the start.
    """
    text = pl.col("text").str.to_lowercase().str.replace_all(r"[0-9]+(?:[.,][0-9]+)*", "0")
    index = pl.int_range(pl.len(), dtype=pl.UInt32)
    is_first = pl.col("row").ne_missing(pl.col("row").shift())
    previous = pl.when(is_first).then(pl.lit("^")).otherwise(pl.col("word").shift())
    return (
        sentences.select(row=index, word=text.str.extract_all(TOKEN))
        .explode("word")
        .drop_nulls()
        .with_columns(
            place=index - pl.when(is_first).then(index).forward_fill(),
            pair=previous + " " + pl.col("word"),
        )
    )
