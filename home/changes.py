"""What each run did to the papers. It is history, so it lies in `state/`: a Parquet file a run."""

import io
from collections.abc import Iterator
from pathlib import Path

import polars as pl

from .durable import write_atomically
from .layout import Home


def record_changes(home: Home, run_id: str, changes: pl.DataFrame) -> None:
    if not changes.is_empty():
        _write(home.state / "changes" / f"{run_id}.parquet", changes)


def read_changes(home: Home) -> Iterator[pl.DataFrame]:
    return (pl.read_parquet(file, glob=False) for file in _files(home))


def erase_values(home: Home, paper_ids: pl.Series) -> None:
    """Keep that these papers changed, but not their text."""
    is_theirs = pl.col("paper_id").is_in(paper_ids.implode())
    for file, changes in zip(_files(home), read_changes(home), strict=True):
        if changes.select(is_theirs.any()).item():
            _write(file, changes.with_columns(pl.when(~is_theirs).then(pl.col("before", "after"))))


def _files(home: Home) -> list[Path]:
    return sorted((home.state / "changes").glob("[!.]*.parquet"))


def _write(file: Path, changes: pl.DataFrame) -> None:
    changes.write_parquet(content := io.BytesIO())
    write_atomically(file, content.getvalue())
