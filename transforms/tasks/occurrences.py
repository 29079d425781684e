"""Where a text names a shipped task."""

import polars as pl

from .taxonomy import searchable, spellings


def find_wordings(texts: pl.DataFrame) -> pl.DataFrame:
    """A row for each wording in each `text`, with its offsets and the columns of `spellings`.

    `is_inside` marks one that is part of another task's, as in "3D object detection".
    """
    known = spellings()
    text, patterns = pl.col("text").str, known["spelling"].implode()
    start, end = pl.col("char_start"), pl.col("char_end")
    # Later documents reach further, so one running maximum serves all.
    reach = pl.col("doc_id").cast(pl.Int64) * 2**32 + end
    return (
        texts.select("doc_id", text=searchable(pl.col("text")))
        .select(
            "doc_id",
            char_start=text.find_many(patterns, overlapping=True),
            spelling=text.extract_many(patterns, overlapping=True),
        )
        .explode("char_start", "spelling")
        .with_columns(start.cast(pl.Int32))
        .join(known, on="spelling")
        .with_columns(char_end=start + pl.col("spelling").str.len_bytes().cast(pl.Int32) - 2)
        .sort("doc_id", start, -end)
        .with_columns(is_inside=(reach <= reach.cum_max().shift()).fill_null(False))
        .drop("spelling")
    )
