"""A table of the lake, as it stood at one moment."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, groupby
from pathlib import Path
from typing import Self
from uuid import uuid4

import polars as pl
from pydantic import BaseModel

from ..schema.declare import Table
from .durable import flush

# Every row carries the lake's time of writing, by which later steps tell what is new to them.
WRITTEN = "_written"
ROWS_PER_GROUP, ROWS_PER_GROUP_OF_TEXT = 250_000, 8_000
BYTES_PER_PART = 50_000_000


class Batch(BaseModel, frozen=True):
    """A Parquet file, which is written once."""

    name: str
    rows: int
    written: int


class Batches(BaseModel, frozen=True):
    """The files that make up a table. A deletion names dead rows, by key and time of writing."""

    folder: str
    started: int = 0
    changed: int = 0
    batches: tuple[Batch, ...] = ()
    deletions: tuple[Batch, ...] = ()
    dead_rows: int = 0


@dataclass(frozen=True)
class Stored:
    root: Path
    table: Table
    files: Batches
    # The units of work, such as files or documents, that the table's asset has done.
    ledger: "Stored | None" = None
    columns: tuple[str, ...] = ()

    def __len__(self) -> int:
        return sum(batch.rows for batch in self.files.batches) - self.files.dead_rows

    def select(self, *columns: str) -> Self:
        """The same table, of which `read` and `lookup` give only these columns."""
        return replace(self, columns=columns)

    def scan(self, batches: Sequence[Batch] | None = None) -> pl.LazyFrame:
        """The live rows of all batches, or of these, with their time of writing."""
        batches = self.files.batches if batches is None else batches
        if not batches:
            return pl.LazyFrame(schema={**self.table.schema, WRITTEN: pl.Int64})
        rows = self._scan(batches)
        if deletions := [each for each in self.files.deletions if _follows(each, batches)]:
            dead = self._scan(deletions)
            on = dead.collect_schema().names()
            return rows.join(dead, on=on, how="anti", maintain_order="left")
        return rows

    def read(self) -> pl.DataFrame:
        return self._chosen(self.scan()).collect()

    def lookup(self, keys: pl.DataFrame) -> pl.DataFrame:
        """The rows that agree with one of `keys`. Only row groups that may hold one are read."""
        rows = self.scan()
        for column in keys:
            wanted = pl.col(column.name)
            is_in_range = wanted.is_between(pl.lit(column.min()), pl.lit(column.max()))
            rows = rows.filter(is_in_range, wanted.is_in(column.unique().implode()))
        if keys.width > 1:
            rows = rows.join(keys.lazy(), on=keys.columns, how="semi", maintain_order="left")
        return self._chosen(self.scan([]) if keys.is_empty() else rows).collect()

    def done(self) -> pl.LazyFrame:
        """The units that are done, each with a `stamp` that changes when it is done again."""
        assert self.ledger is not None
        return self.ledger.scan().drop("stamp", strict=False).rename({WRITTEN: "stamp"})

    def added_since(self, moment: int) -> Iterator[pl.LazyFrame]:
        """In few parts, since each one that DuckDB appends leaves a row group to rewrite."""
        added = [batch for batch in self.files.batches if batch.written > moment]
        ends = accumulate(path.stat().st_size for path in self.paths(added))
        parts = dict(zip(added, (end // BYTES_PER_PART for end in ends), strict=True))
        for _, batches in groupby(added, parts.get):
            yield self.scan(list(batches)).filter(pl.col(WRITTEN) > moment)

    def deleted_since(self, moment: int) -> Iterator[pl.DataFrame]:
        """The keys of the rows that have died."""
        for batch in self.files.deletions:
            if batch.written > moment:
                yield self._scan([batch]).drop(WRITTEN).collect()

    def has_only_grown_since(self, moment: int) -> bool:
        losses = (self.files.started, *(batch.written for batch in self.files.deletions))
        return max(losses) <= moment

    def write(self, rows: pl.DataFrame, written: int) -> Batch:
        """Write a file, which counts only once the lake's manifest lists it."""
        path = self.root / self.files.folder / f"{uuid4().hex[:16]}.parquet"
        path.parent.mkdir(parents=True, exist_ok=True)
        group = ROWS_PER_GROUP_OF_TEXT if "abstract" in rows else ROWS_PER_GROUP
        rows.write_parquet(path, compression_level=1, row_group_size=group)
        flush(path)
        return Batch(name=path.name, rows=len(rows), written=written)

    def paths(self, batches: Sequence[Batch]) -> list[Path]:
        return [self.root / self.files.folder / batch.name for batch in batches]

    def _scan(self, batches: Sequence[Batch]) -> pl.LazyFrame:
        return pl.scan_parquet(self.paths(batches), glob=False, hive_partitioning=False)

    def _chosen(self, rows: pl.LazyFrame) -> pl.LazyFrame:
        return rows.select(self.columns) if self.columns else rows.drop(WRITTEN)


def _follows(deletion: Batch, batches: Sequence[Batch]) -> bool:
    # A merged batch has the time of its latest part, and holds no row that was dead by then.
    return any(deletion.written > batch.written for batch in batches)
