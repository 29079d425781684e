"""Compare the lake's papers with the published ones."""

from collections.abc import Iterator

import duckdb
import polars as pl

from ..home.stored import Stored
from ..schema.fields import BIBLIOGRAPHIC
from ..schema.history import CHANGES
from .statements import statement

FIELDS = [column.name for column in BIBLIOGRAPHIC]
LABEL = pl.coalesce("title", pl.col("abstract").str.head(80) + "…")


def find_changes(
    published: duckdb.DuckDBPyConnection | None, papers: Stored, since: int, run_id: str
) -> pl.DataFrame:
    """Rows of `changes`. Papers that the lake last wrote by the moment `since` are as published."""
    parts = [CHANGES.empty().drop("run_id"), *_compare(published, papers, since)]
    return CHANGES.conform(pl.concat(parts, how="diagonal").with_columns(run_id=pl.lit(run_id)))


def _compare(
    published: duckdb.DuckDBPyConnection | None, papers: Stored, since: int
) -> Iterator[pl.DataFrame]:
    for batch in papers.added_since(since):
        new = batch.select("paper_id", "abstract_hash", "abstract", *FIELDS).collect()
        old = _as_published(published, new) if published else new.clear()
        added = new.join(old, on="paper_id", how="anti")
        yield added.select("paper_id", change=pl.lit("added"), after=LABEL)
        yield from _changed_fields(new, old)
    if published and not papers.has_only_grown_since(since):
        known = published.table("core.papers").select("paper_id").pl()
        gone = known.join(papers.select("paper_id").read(), on="paper_id", how="anti")
        removed = _as_published(published, gone.with_columns(abstract_hash=pl.lit(None, pl.UInt64)))
        yield removed.select("paper_id", change=pl.lit("removed"), before=LABEL)


def _as_published(db: duckdb.DuckDBPyConnection, papers: pl.DataFrame) -> pl.DataFrame:
    db.register("wanted", papers.select("paper_id", "abstract_hash").to_arrow())
    rows: pl.DataFrame = db.sql(statement("status/published_papers")).pl()
    return rows


def _changed_fields(new: pl.DataFrame, old: pl.DataFrame) -> Iterator[pl.DataFrame]:
    both = new.join(old, on="paper_id", suffix="_before")
    # An older release may have published fewer fields.
    for name in ("abstract", *(each for each in FIELDS if each in old.columns)):
        compared = "abstract_hash" if name == "abstract" else name
        rows = both.filter(pl.col(compared).ne_missing(pl.col(f"{compared}_before")))
        yield rows.select(
            "paper_id",
            change=pl.lit("changed"),
            field=pl.lit(name),
            before=_as_text(rows[f"{name}_before"]),
            after=_as_text(rows[name]),
        )


def _as_text(values: pl.Series) -> pl.Series:
    if isinstance(values.dtype, pl.List):
        return values.cast(pl.List(pl.String)).list.join("; ")
    return values.cast(pl.String)
