"""The value that most rows of a group have."""

import polars as pl


def most_common(rows: pl.DataFrame, column: str, by: str) -> pl.DataFrame:
    """Each group's winner, with its `votes`. Ties go to the shortest, then the first in order."""
    tally = rows.select(by, column).drop_nulls().group_by(by, column).len("votes")
    is_contested = tally[by].is_duplicated()
    winners = (
        tally.filter(is_contested)
        .sort("votes", pl.col(column).str.len_bytes(), column, descending=[True, False, False])
        .unique(by, keep="first")
    )
    return pl.concat([tally.filter(~is_contested), winners])
