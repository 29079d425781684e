"""Give each group of records its paper id, and list the ids that it retired."""

from collections.abc import Mapping

import polars as pl
import polars_hash as plh

from ..records import SHORTEST_IDENTIFYING_TEXT
from .grouping import KEY_COLUMNS


def _id_from(key: pl.Expr) -> pl.Expr:
    return "p" + plh.concat_str(key).chash.sha2_256().str.head(12)


_PLACE = pl.format("record:{}:{}", "arrival", "position")
_LONG_TEXT = pl.when(pl.col("text_length") >= SHORTEST_IDENTIFYING_TEXT).then("text_key")

# The id that a record gives to a paper that it founds. It depends on that record alone.
OWN_ID = _id_from(
    pl.coalesce(
        "arxiv:" + pl.col("arxiv_id"),
        "doi:" + pl.col("doi"),
        "openreview:" + pl.col("openreview_id"),
        "text:" + _LONG_TEXT.cast(pl.String),
        _PLACE,
    )
)


def name_papers(
    records: pl.DataFrame,
    keys: pl.DataFrame,
    groups: pl.Series,
    kept_ids: Mapping[tuple[int, int], str],
) -> tuple[pl.Series, pl.DataFrame]:
    """Each record's paper id, and the aliases (alias_id, paper_id).

    A founder is a record that shared no key with the earlier ones of its group, and so began a
    paper. A group's first founder names it, and the ids of the others become its aliases.
    """
    # An id comes from the whole text, so a copy with another copyright line has one to retire.
    is_founder = keys.with_columns(groups, *records.select(_LONG_TEXT)).select(
        pl.all_horizontal(
            pl.col(name).is_null() | pl.struct("group", name).is_first_distinct()
            for name in KEY_COLUMNS
        )
    )
    kept = pl.DataFrame(
        [(*record, paper_id) for record, paper_id in kept_ids.items()],
        {"arrival": pl.Int32, "position": pl.Int64, "kept_id": pl.String},
        orient="row",
    )
    founders = (
        records.with_columns(groups)
        .filter(is_founder.to_series())
        .join(kept, on=["arrival", "position"], how="left", maintain_order="left", validate="1:1")
        .with_columns(own_id=OWN_ID)
        .with_columns(wanted=pl.coalesce("kept_id", "own_id"))
    )
    # Papers that stay apart can want one id, through a key that they share: the first gets it.
    names = founders.filter(pl.col("group").is_first_distinct()).select(
        "group",
        paper_id=pl.when(pl.col("wanted").is_first_distinct())
        .then("wanted")
        .otherwise(_id_from(_PLACE)),
    )
    aliases = (
        pl.concat(founders.select("group", alias_id=name) for name in ("wanted", "own_id"))
        .join(names, left_on="alias_id", right_on="paper_id", how="anti", maintain_order="left")
        .unique("alias_id", keep="first", maintain_order=True)
        .join(names, on="group", validate="m:1")
        .drop("group")
    )
    paper_ids = groups.to_frame().join(names, on="group", how="left", maintain_order="left")
    return paper_ids["paper_id"], aliases
