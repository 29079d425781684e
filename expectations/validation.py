"""Validate rows on their way into the lake, act on GX's verdicts, and keep count."""

import threading
from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING

import polars as pl

from ..schema.declare import Table
from ..schema.history import EXTRACTION_FINDINGS
from ..schema.intake import FINDINGS, RECORDS
from . import sidecar
from .check import Check, Verdict
from .user_suites import UserCheck

if TYPE_CHECKING:
    from .validator import Validator

FAILURES = pl.Schema(
    {"row": pl.UInt32, "check_name": pl.String, "severity": pl.String, "reason": pl.String}
)
IS_ERROR = pl.col("severity") == "error"
# A GX context holds one batch at a time.
one_batch_at_a_time = threading.RLock()

# The rows checked and the rows that failed, by check.
Tally = dict[str, tuple[int, int]]


class BrokenTableError(Exception):
    """A table that has no row to spare failed a check, so the run cannot go on."""


def add_tallies(one: Tally, other: Tally) -> Tally:
    both = {name: (one.get(name, (0, 0)), counts) for name, counts in other.items()}
    return one | {name: (a[0] + b[0], a[1] + b[1]) for name, (a, b) in both.items()}


class Validation:
    def __init__(self, checks: Sequence[Check]) -> None:
        self._checks = checks
        self.tally: Tally = {}

    def quarantine(self, records: pl.DataFrame) -> dict[str, pl.DataFrame]:
        """Every record with its status, and the findings."""
        failures = self._failures(RECORDS, records)
        records = records.with_row_index("row")
        is_bad = pl.col("row").is_in(failures.filter(IS_ERROR)["row"].implode())
        status = pl.when(is_bad).then(pl.lit("quarantined")).otherwise(pl.lit("loaded"))
        for check in (each for each in self._checks if each.unread):
            records = _move_to_extra(records, check, failures.filter(check_name=check.name)["row"])
        findings = failures.join(records, on="row", validate="m:1").sort("row", "check_name")
        return {RECORDS.name: records.with_columns(status=status)} | self.require(
            FINDINGS, findings
        )

    def reject(self, table: Table, rows: pl.DataFrame) -> dict[str, pl.DataFrame]:
        """The extracted rows that may stay, and the findings."""
        failures = self._failures(table, rows)
        failed = rows[failures["row"]]
        findings = failures.with_columns(
            failed["doc_id"],
            table_name=pl.lit(table.name),
            failed_row=failed.to_struct().struct.json_encode(),
        )
        is_bad = pl.int_range(pl.len(), dtype=pl.UInt32).is_in(
            failures.filter(IS_ERROR)["row"].implode()
        )
        return {table.name: rows.filter(~is_bad), EXTRACTION_FINDINGS.name: findings}

    def require(self, table: Table, rows: pl.DataFrame) -> dict[str, pl.DataFrame]:
        """The rows, if every one passes the table's `error` checks."""
        for row, name, _, reason in self._failures(table, rows).filter(IS_ERROR).iter_rows():
            key = rows.select(table.key or table.schema.names()).row(row, named=True)
            raise BrokenTableError(f"The check {name} failed on {key}: {reason}")
        return {table.name: rows}

    def _failures(self, table: Table, rows: pl.DataFrame) -> pl.DataFrame:
        suite = [check for check in self._checks if check.table == table.name]
        failures = pl.DataFrame(schema=FAILURES)
        if not suite or rows.is_empty():
            return failures
        ours = [check for check in suite if not isinstance(check, UserCheck)]
        failing: dict[str, list[int]] = {}
        if ours:
            with one_batch_at_a_time:
                failing |= _validator().failing_rows(_columns_for(ours, rows).to_arrow(), ours)
        if theirs := [check for check in suite if isinstance(check, UserCheck)]:
            verdicts = judge(_columns_for(theirs, rows), theirs)
            failing |= {name: verdict.rows for name, verdict in verdicts.items()}
        if table.name == RECORDS.name:
            # The other checks have nothing to say about a record that could not be parsed.
            unparsed = set(failing["record_parses"])
            for name in failing.keys() - {"record_parses"}:
                failing[name] = [row for row in failing[name] if row not in unparsed]
        counts = {check.name: (len(rows), len(failing[check.name])) for check in suite}
        self.tally = add_tallies(self.tally, counts)
        failed = [check for check in suite if failing[check.name]]
        found = (describe_failures(check, rows, failing[check.name]) for check in failed)
        return pl.concat([failures, *found])


def judge(rows: pl.DataFrame, checks: Sequence[UserCheck]) -> dict[str, Verdict]:
    with one_batch_at_a_time:
        return _validator().verdicts(rows.to_arrow(), checks)


def _columns_for(checks: Sequence[Check], rows: pl.DataFrame) -> pl.DataFrame:
    return rows.select(list(dict.fromkeys(name for check in checks for name in check.columns)))


def _validator() -> "sidecar.Sidecar | Validator":
    return sidecar.running[-1] if sidecar.running else _own_validator()


def _move_to_extra(records: pl.DataFrame, check: Check, rows: pl.Series) -> pl.DataFrame:
    """A bad optional value becomes null. One that the reader left unread is in `extra` already."""
    if rows.is_empty():
        return records
    name, unread = check.columns
    is_bad = pl.col("row").is_in(rows.implode()) & pl.col(unread).is_null()
    member = pl.struct(name).struct.json_encode()
    extra = pl.coalesce(member.str.head(-1) + "," + pl.col("extra").str.slice(1), member)
    return records.with_columns(
        pl.when(~is_bad).then(name), extra=pl.when(is_bad).then(extra).otherwise("extra")
    )


@cache
def _own_validator() -> "Validator":
    from .validator import Validator

    return Validator()


def describe_failures(check: Check, rows: pl.DataFrame, positions: list[int]) -> pl.DataFrame:
    row = pl.Series("row", positions, pl.UInt32)
    reason: pl.Expr = pl.lit(check.reason)
    if check.quotes:
        values = [_as_text(rows[name].dtype, pl.col(name)) for name in check.columns]
        if check.unread:
            values.reverse()
        if outside := check.arguments.get("outside"):
            values = [value.str.replace_all(outside, "") for value in values]
        quoted = pl.coalesce(value.str.extract(check.quotes, 0) for value in values).str.head(300)
        reason = pl.coalesce(f"{check.reason.removesuffix('.')}: " + quoted, reason)
    failed = rows.select(check.columns or rows.columns[0])[row].with_columns(row)
    return failed.select(
        "row", check_name=pl.lit(check.name), severity=pl.lit(check.severity), reason=reason
    )


def _as_text(dtype: pl.DataType, values: pl.Expr) -> pl.Expr:
    if isinstance(dtype, pl.List) and not dtype.inner.is_nested():
        return values.cast(pl.List(pl.String)).list.join("; ")
    return pl.struct(values).struct.json_encode() if dtype.is_nested() else values.cast(pl.String)
