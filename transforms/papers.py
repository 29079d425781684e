"""Make one row of a paper's records."""

import polars as pl

from ..schema.fields import BIBLIOGRAPHIC
from .cut_off import without_cut_off_values
from .records import stable_hash

FIELDS = ("abstract_hash", "abstract", *(column.name for column in BIBLIOGRAPHIC))


def latest_fields(records: pl.DataFrame) -> pl.DataFrame:
    """Each field's latest whole value: by the source's version, arrival date, journal order."""
    content = pl.concat_str(
        (
            pl.col(name).cast(pl.String).fill_null("")
            for name in ("title", "abstract_hash", "comment")
        ),
        separator="\n",
    )
    records = records.sort(pl.col("version").fill_null(1), "arrived_on", "arrival", "position")
    return (
        without_cut_off_values(_without_boilerplate(records))
        .with_columns(pl.when(pl.col("abstract").is_not_null()).then("abstract_hash"))
        .group_by("paper_id", maintain_order=True)
        .agg(pl.col(FIELDS).last(ignore_nulls=True), first_seen=pl.col("arrived_on").min())
        .with_columns(content_hash=stable_hash(content))
    )


def _without_boilerplate(records: pl.DataFrame) -> pl.DataFrame:
    """Boilerplate is no abstract, unless it is all the text that a paper has."""
    has_text = (pl.col("title").is_not_null() | ~pl.col("has_boilerplate")).any().over("paper_id")
    return records.with_columns(pl.when(~(pl.col("has_boilerplate") & has_text)).then("abstract"))


def number_documents(papers: pl.DataFrame, held: pl.DataFrame, spare: pl.DataFrame) -> pl.DataFrame:
    """A paper keeps its `doc_id`, and all that was read from its text, unless the text changed."""
    return (
        papers.join(held, on=["paper_id", "content_hash"], how="left", validate="1:1")
        .join(spare, on="paper_id", suffix="_spare", validate="1:1")
        .with_columns(pl.coalesce("doc_id", "doc_id_spare"))
        .sort("doc_id")
    )
