"""A shard's whole job: read, transform, validate and write. It can run on any worker."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import filterfalse

import polars as pl

from ..expectations.check import Check
from ..expectations.validation import BrokenTableError, Tally, Validation, one_batch_at_a_time
from ..home.lake import LEDGER
from ..home.stored import WRITTEN, Batch, Stored
from ..schema.history import EXTRACTION_FINDINGS
from ..schema.intake import RECORDS

# Frames by the name of their table.
Rows = dict[str, pl.DataFrame]
ShardWork = Callable[[pl.DataFrame], Iterable[Rows]]


@dataclass
class TableChange:
    """The files that a shard wrote for a table, which the step has yet to commit."""

    batches: list[Batch] = field(default_factory=list)
    deletions: list[Batch] = field(default_factory=list)
    dead_rows: int = 0
    replaces_all: bool = False


@dataclass
class ShardResult:
    changes: dict[str, TableChange]
    tally: Tally
    fault: str | None = None


@dataclass(frozen=True)
class Shard:
    """`units` are what to do, and `redone` the keys of those that have rows already.

    Without `redone`, the work gives whole tables. A shard that `revises` writes only the rows that
    differ from those held, so that later assets see no change where there is none. Rows that the
    work gives for the ledger fill in what only doing a unit can tell.
    """

    work: ShardWork
    units: pl.DataFrame
    redone: pl.DataFrame | None
    outputs: Mapping[str, Stored]
    checks: Sequence[Check]
    moment: int
    revises: bool

    def run(self) -> ShardResult:
        validation = Validation(self.checks)
        changes = {name: TableChange() for name in self.outputs}
        done = self.units.drop("place", strict=False)
        try:
            for rows in self.work(self.units):
                if LEDGER.name in rows:
                    done = done.update(rows.pop(LEDGER.name), done.columns[0], include_nulls=True)
                for name in filter(self._is_revised, list(rows)):
                    rows[name] = self._differing(self.outputs[name], rows[name], changes[name])
                # All in one turn. Shards that took turns by the table would all wait to the end.
                with one_batch_at_a_time:
                    checked = [self._validate(validation, *each) for each in rows.items()]
                for name, valid in (each for tables in checked for each in tables.items()):
                    self._append(name, self.outputs[name].table.conform(valid), changes)
        except BrokenTableError as error:
            return ShardResult({}, validation.tally, str(error))
        if self.redone is not None:
            for name in filterfalse(self._is_revised, self.outputs):
                delete_units(self.outputs[name], self.redone, self.moment, changes[name])
            self._append(LEDGER.name, done, changes)
        return ShardResult(changes, validation.tally)

    def _is_revised(self, name: str) -> bool:
        """Without a key, no single row can be deleted: only a unit's rows, or all."""
        return self.revises and (self.redone is None or bool(self.outputs[name].table.key))

    def _validate(self, validation: Validation, name: str, rows: pl.DataFrame) -> Rows:
        table = self.outputs[name].table
        if name == RECORDS.name:
            return validation.quarantine(rows)
        if EXTRACTION_FINDINGS.name in self.outputs:
            return validation.reject(table, rows)
        return validation.require(table, rows)

    def _differing(self, stored: Stored, rows: pl.DataFrame, change: TableChange) -> pl.DataFrame:
        rows = stored.table.conform(rows)
        timed = stored.select(*rows.columns, WRITTEN)
        held = timed.read() if self.redone is None else timed.lookup(self.redone)
        if held.is_empty():
            return rows
        hashes, held_hashes = rows.hash_rows(), held.drop(WRITTEN).hash_rows()
        if not stored.table.key:
            change.replaces_all = not hashes.equals(held_hashes)
            return rows if change.replaces_all else rows.clear()
        stale = held.filter(~held_hashes.is_in(hashes.implode()))
        _delete(stored, stale.select(*stored.table.key, WRITTEN), self.moment, change)
        return rows.filter(~hashes.is_in(held_hashes.implode()))

    def _append(self, name: str, rows: pl.DataFrame, changes: dict[str, TableChange]) -> None:
        # Even without rows, a batch tells an open table's columns.
        if not rows.is_empty() or self.outputs[name].table.is_open:
            timed = rows.with_columns(pl.lit(self.moment, pl.Int64).alias(WRITTEN))
            changes[name].batches.append(self.outputs[name].write(timed, self.moment))


def delete_units(
    stored: Stored, units: pl.DataFrame, moment: int, change: TableChange, *, by_key: bool = False
) -> None:
    if not units.is_empty():
        columns = stored.table.key if by_key and stored.table.key else units.columns
        _delete(stored, stored.select(*columns, WRITTEN).lookup(units), moment, change)


def _delete(stored: Stored, rows: pl.DataFrame, moment: int, change: TableChange) -> None:
    if not rows.is_empty():
        change.deletions.append(stored.write(rows.unique(), moment))
        change.dead_rows += len(rows)


def transform_units(
    transform: Callable[..., Rows], inputs: Mapping[str, Stored], size: int, units: pl.DataFrame
) -> Iterable[Rows]:
    """Call the transform on each input's rows for the units, at most `size` of them at a time."""

    # Read once for all parts, which would each unpack the same row groups.
    keys = {
        name: next((key for key in units.columns if key in stored.table.schema), None)
        for name, stored in inputs.items()
    }
    held = {
        name: stored.lookup(units.select(key)) if (key := keys[name]) else stored.read()
        for name, stored in inputs.items()
    }

    def rows_for(name: str, some: pl.DataFrame) -> pl.DataFrame:
        key = keys[name]
        return held[name].filter(pl.col(key).is_in(some[key].implode())) if key else held[name]

    # Even parts, since a call compiles its patterns anew however few the rows.
    even_size = math.ceil(len(units) / math.ceil(len(units) / size))
    parts = [
        transform(**{name: rows_for(name, some) for name in inputs})
        for some in units.iter_slices(even_size)
    ]
    yield {name: pl.concat(part[name] for part in parts) for name in parts[0]}
