"""The value that most rows of a group have."""

from collections.abc import Sequence

import polars as pl


def most_common(rows: pl.DataFrame, column: str, by: Sequence[str]) -> pl.DataFrame:
    """Each group's winner with its `votes` and `share`. Ties go to the shortest, then the first."""
    return (
        rows.lazy()
        .drop_nulls(column)
        .group_by(*by, column)
        .len("votes")
        .sort(-pl.col("votes").cast(pl.Int32), pl.col(column).str.len_bytes(), column)
        .group_by(by)
        .agg(pl.col(column, "votes").first(), share=pl.col("votes").first() / pl.col("votes").sum())
        .collect()
    )
