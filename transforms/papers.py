"""Make one row of a paper's records."""

import polars as pl

from ..schema.fields import BIBLIOGRAPHIC
from .records import stable_hash

FIELDS = ("abstract_hash", "abstract", *(column.name for column in BIBLIOGRAPHIC))


def latest_fields(records: pl.DataFrame) -> pl.DataFrame:
    """Each field's latest non-null value: by the source's version, arrival date, journal order."""
    content = pl.concat_str(
        (
            pl.col(name).cast(pl.String).fill_null("")
            for name in ("title", "abstract_hash", "comment")
        ),
        separator="\n",
    )
    return (
        records.sort(pl.col("version").fill_null(1), "arrived_on", "arrival", "position")
        .group_by("paper_id", maintain_order=True)
        .agg(pl.col(FIELDS).last(ignore_nulls=True), first_seen=pl.col("arrived_on").min())
        .with_columns(content_hash=stable_hash(content))
    )


def number_documents(papers: pl.DataFrame, held: pl.DataFrame, spare: pl.DataFrame) -> pl.DataFrame:
    """A paper keeps its `doc_id`, and all that was read from its text, unless the text changed."""
    return (
        papers.join(held, on=["paper_id", "content_hash"], how="left", validate="1:1")
        .join(spare, on="paper_id", suffix="_spare", validate="1:1")
        .with_columns(pl.coalesce("doc_id", "doc_id_spare"))
        .sort("doc_id")
    )
