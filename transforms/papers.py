"""Make one row of a paper's records."""

import polars as pl

from ..schema.fields import BIBLIOGRAPHIC
from .cut_off import without_cut_off_values
from .institutions import institutions
from .records import stable_hash

FIELDS = ("abstract_hash", "abstract", *(column.name for column in BIBLIOGRAPHIC))


def oldest_first(records: pl.DataFrame) -> pl.DataFrame:
    """By the source's version, then the arrival date, then the journal's order.

    A PDF's record stands before all others, so that it only fills what they lack.
    """
    rank = pl.col("is_from_pdf").is_null(), pl.col("version").fill_null(1)
    return records.sort(*rank, "arrived_on", "arrival", "position")


def whole_values(records: pl.DataFrame) -> pl.DataFrame:
    """Null what is cut off, and boilerplate unless it is all the text that a paper has."""
    is_boilerplate = pl.col("has_boilerplate")
    has_text = (pl.col("title").is_not_null() | ~is_boilerplate).any().over("paper_id")
    records = records.with_columns(pl.when(~(is_boilerplate & has_text)).then("abstract"))
    if records["is_from_pdf"].any():
        # A byline may be longer than the publisher's list through a word that is no name.
        is_printed = pl.col("is_from_pdf").is_not_null()
        is_whole = pl.col("authors").is_not_null() & pl.col("has_more_authors").ne_missing(True)
        is_outranked = is_printed & (is_whole & ~is_printed).any().over("paper_id")
        records = records.with_columns(pl.when(~is_outranked).then("authors"))
    return without_cut_off_values(records).with_columns(
        pl.when(pl.col("abstract").is_not_null()).then("abstract_hash")
    )


def latest_fields(records: pl.DataFrame) -> pl.DataFrame:
    """Each field's last non-null value among a paper's records."""
    content = pl.concat_str(
        (
            pl.col(name).cast(pl.String).fill_null("")
            for name in ("title", "abstract_hash", "comment")
        ),
        separator="\n",
    )
    return (
        records.group_by("paper_id", maintain_order=True)
        .agg(pl.col(FIELDS).last(ignore_nulls=True), first_seen=pl.col("arrived_on").min())
        .with_columns(content_hash=stable_hash(content))
    )


def latest_affiliations(records: pl.DataFrame) -> pl.DataFrame:
    """The authors' institutions in each paper's last record that gives any."""
    pairs = (
        records.select("paper_id", "affiliations")
        .drop_nulls()
        .unique("paper_id", keep="last", maintain_order=True)
        .explode("affiliations")
        .unnest("affiliations")
    )
    return (
        pairs.with_columns(institution=institutions(pairs["affiliation"]))
        .drop_nulls("institution")
        .unique(["paper_id", "author", "institution"], keep="first", maintain_order=True)
    )


def number_documents(papers: pl.DataFrame, held: pl.DataFrame, spare: pl.DataFrame) -> pl.DataFrame:
    """A paper keeps its `doc_id`, and all that was read from its text, unless the text changed."""
    return (
        papers.join(held, on=["paper_id", "content_hash"], how="left", validate="1:1")
        .join(spare, on="paper_id", suffix="_spare", validate="1:1")
        .with_columns(pl.coalesce("doc_id", "doc_id_spare"))
        .sort("doc_id")
    )
