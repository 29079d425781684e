"""Bring a draft's tables into line with the lake."""

from concurrent.futures import ThreadPoolExecutor

import polars as pl

from ..home.history import Run
from ..home.lake import Lake
from ..home.stored import WRITTEN, Stored
from ..schema import published_tables
from ..schema.declare import Table
from ..schema.intake import RECORDS
from .draft import Draft


def take_in(draft: Draft, lake: Lake, threads: int) -> None:
    """Apply what has changed since the moment of the lake that the draft holds."""
    since = draft.holds_lake_at

    def take_in_table(table: Table) -> None:
        parts = lake.parts(table.name)
        if any(part.files.changed > since for part in parts):
            with draft.connection() as own:
                if len(parts) == 1:
                    _apply_changes(own, parts[0], since)
                else:
                    own.replace(table, pl.concat(part.read() for part in parts))

    # DuckDB compresses a batch on one core, so the tables go in side by side.
    with ThreadPoolExecutor(threads) as pool:
        list(pool.map(take_in_table, published_tables()))
    if since and not lake.table(RECORDS.name).has_only_grown_since(since):
        draft.execute("merges/unused_abstracts")


def _apply_changes(draft: Draft, stored: Stored, since: int) -> None:
    table = stored.table
    if stored.files.started > since:
        draft.replace(table, table.empty())
    else:
        for keys in stored.deleted_since(since):
            draft.delete(table, keys)
    names = [column.name for column in table.published_columns]
    for added in stored.added_since(since):
        draft.append(table, added.select(names).collect())
        if table is RECORDS:
            texts = added.select("abstract_hash", "abstract").drop_nulls()
            batch = texts.unique("abstract_hash", maintain_order=True).collect()
            draft.execute("merges/abstracts", batch=batch)


def count_work(lake: Lake, changes: pl.DataFrame, run: Run) -> None:
    """Give the run the counts of all that it publishes first."""

    def new(stored: Stored | None, column: str) -> pl.Series:
        assert stored is not None
        rows = stored.scan().filter(pl.col(WRITTEN) > lake.manifest.published)
        return rows.select(column).collect().to_series()

    files, records = new(lake.table("readings"), "status"), new(lake.table("records"), "status")
    files = files.filter(files != "undone")
    run.files_read, run.files_refused = len(files), int((files == "refused").sum())
    run.records_read, run.records_loaded = len(records), int((records == "loaded").sum())
    run.records_quarantined = run.records_read - run.records_loaded
    run.papers_extracted = max(
        len(new(lake.table(name).ledger, "doc_id")) for name in ("claims", "postings")
    )
    run.papers_added, run.papers_changed, run.papers_removed = (
        changes.filter(change=each)["paper_id"].n_unique()
        for each in ("added", "changed", "removed")
    )
