"""How a name stands to the list "A, B and C" in which, or after which, it is first used."""

import polars as pl

from ...arrays import count_before
from .candidates import Candidates


def place_in_lists(candidates: Candidates, names: pl.DataFrame) -> pl.DataFrame:
    """A row per use of a likely name. `names` has a column of chances for each class."""
    tokens = candidates.tokens
    likely = names.filter(pl.col("none") < 0.5).select(
        "name_id", "first_span", "is_listed", "method", "dataset"
    )
    spans = candidates.spans.with_row_index("span").join(
        likely, on="name_id", maintain_order="left"
    )
    left, right, start, end = spans["left", "right", "series", "series_end"].to_numpy().T
    joins = tokens.is_one_of("and", "or")
    count = count_before(joins)
    is_last = joins[left - 1] & (left > start)
    is_before_join = (count[left] == count[start]) & (count[end + 1] > count[left])
    is_fronted = tokens.opens_sentence[start - 1] & tokens.pick(start - 1).is_one_of("on", "across")
    previous = tokens.pick(left - 1)
    goes_on = tokens.pick(right + 1).matches(r"^\p{Ll}+s$")
    return spans.with_columns(
        is_first_use=pl.col("span") == pl.col("first_span"),
        is_item=(is_last | is_before_join) & ~previous.is_one_of("("),
        is_subject=is_fronted & previous.is_one_of(",") & (count[left] > count[start]) & goes_on,
    )


def is_odd_one(places: pl.DataFrame, is_alike: pl.Expr, fewest: int) -> pl.Expr:
    """Whether a name is an item of a list whose other names, at least `fewest`, are all alike."""
    alike, size = is_alike.sum().over("series"), pl.len().over("series")
    odd = places.filter("is_item").filter(
        "is_first_use", ~is_alike, alike == size - 1, alike >= fewest
    )
    return pl.col("name_id").is_in(odd["name_id"].implode())


def is_subject_after_list(places: pl.DataFrame) -> pl.Expr:
    """Whether a name is the C of "On A and B, C wins", which only looks like one more item."""
    return pl.col("name_id").is_in(places.filter("is_first_use", "is_subject")["name_id"].implode())
