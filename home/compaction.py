"""After a publish: merge small files, and drop dead rows where that is worth a rewrite."""

from dataclasses import replace

import polars as pl

from .lake import Lake
from .stored import Batch, Batches, Stored

MOST_SMALL_FILES = 12
SMALL_FILE_BYTES = 2_000_000
MOST_DEAD_SHARE = 0.1


def compact(lake: Lake, *, purge: bool) -> None:
    """With `purge` no dead row stays, which is how the text of a forgotten file leaves the disk."""
    for asset, stored in list(lake.every_table()):
        if purge or stored.files.dead_rows > MOST_DEAD_SHARE * len(stored):
            stored = replace(stored, files=_without_dead_rows(stored))
        lake.manifest.assets[asset].tables[stored.table.name] = _with_small_files_merged(stored)
    lake.commit()
    lake.sweep()


def _without_dead_rows(stored: Stored) -> Batches:
    def purged(batch: Batch) -> Batch:
        rows = stored.scan([batch])
        is_whole = rows.select(pl.len()).collect().item() == batch.rows
        return batch if is_whole else stored.write(rows.collect(), batch.written)

    if not stored.files.deletions:
        return stored.files
    batches = tuple(map(purged, stored.files.batches))
    return stored.files.model_copy(update={"batches": batches, "deletions": (), "dead_rows": 0})


def _with_small_files_merged(stored: Stored) -> Batches:
    files = stored.files
    sizes = (path.stat().st_size for path in stored.paths(files.batches))
    small = [
        each for each, size in zip(files.batches, sizes, strict=True) if size < SMALL_FILE_BYTES
    ]
    if len(small) > MOST_SMALL_FILES:
        merged = stored.write(stored.scan(small).collect(), max(each.written for each in small))
        dropped = sum(each.rows for each in small) - merged.rows
        batches = (*(each for each in files.batches if each not in small), merged)
        files = files.model_copy(
            update={"batches": batches, "dead_rows": files.dead_rows - dropped}
        )
    if len(files.deletions) > MOST_SMALL_FILES:
        dead = pl.read_parquet(stored.paths(files.deletions), glob=False, hive_partitioning=False)
        merged = stored.write(dead, max(each.written for each in files.deletions))
        files = files.model_copy(update={"deletions": (merged,)})
    return files
