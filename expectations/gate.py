"""The gate that every row passes on its way in: it splits good rows from bad, and keeps count."""

from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import polars as pl

from ..schema.declare import Table
from ..schema.history import EXTRACTION_FINDINGS
from ..schema.intake import FINDINGS, RECORDS
from .check import Check
from .content import QUOTED_COLUMNS
from .sidecar import Sidecar, current_sidecar

if TYPE_CHECKING:
    from .validator import Validator

FAILURES = pl.Schema(
    {"row": pl.UInt32, "check_name": pl.String, "severity": pl.String, "reason": pl.String}
)
IS_ERROR = pl.col("severity") == "error"


class BrokenTableError(Exception):
    """A table that has no row to spare failed a check, so the run cannot go on."""


class Gate:
    def __init__(self, checks: Sequence[Check]) -> None:
        self.checks = checks
        self._validator = _validator()
        self._checked: Counter[str] = Counter()
        self._failed: Counter[str] = Counter()

    def sort_records(self, records: pl.DataFrame) -> tuple[pl.DataFrame, pl.DataFrame]:
        """Every record with its status, and the findings. Needs `content.with_measures`."""
        records = records.with_row_index("row")
        # The other checks have nothing to say about a record that could not be parsed.
        failures = self._failures(RECORDS, records).filter(
            (pl.col("check_name") == "record_parses")
            | ~pl.col("row").is_in(records["error"].is_not_null().arg_true().implode())
        )
        self._tally(RECORDS, records, failures)
        is_bad = pl.col("row").is_in(failures.filter(IS_ERROR)["row"].implode())
        status = pl.when(is_bad).then(pl.lit("quarantined")).otherwise(pl.lit("loaded"))
        findings = failures.join(records, on="row", validate="m:1").sort("row", "check_name")
        return records.with_columns(status=status), FINDINGS.conform(findings)

    def sift(self, table: Table, rows: pl.DataFrame) -> tuple[pl.DataFrame, pl.DataFrame]:
        """The extracted rows that may stay, and the findings."""
        failures = self._failures(table, rows)
        self._tally(table, rows, failures)
        failed = rows[failures["row"]]
        findings = failures.with_columns(
            failed["doc_id"],
            table_name=pl.lit(table.name),
            failed_row=failed.to_struct().struct.json_encode(),
        )
        is_bad = pl.int_range(pl.len(), dtype=pl.UInt32).is_in(
            failures.filter(IS_ERROR)["row"].implode()
        )
        return rows.filter(~is_bad), EXTRACTION_FINDINGS.conform(findings)

    def demand(self, table: Table, rows: pl.DataFrame) -> None:
        """Raise unless every row passes the table's `error` checks."""
        failures = self._failures(table, rows)
        self._tally(table, rows, failures)
        for row, name, _, reason in failures.filter(IS_ERROR).head(1).iter_rows():
            key = rows.select(table.key).row(row, named=True)
            raise BrokenTableError(f"The check {name} failed on {key}: {reason}")

    def results(self) -> list[dict[str, Any]]:
        return [
            {
                "check_name": check.name,
                "severity": check.severity,
                "passed": not self._failed[check.name],
                "rows_checked": self._checked[check.table],
                "rows_failed": self._failed[check.name],
            }
            for check in self.checks
        ]

    def _failures(self, table: Table, rows: pl.DataFrame) -> pl.DataFrame:
        suite = [check for check in self.checks if check.table == table.name]
        found = [pl.DataFrame(schema=FAILURES)]
        if suite and not rows.is_empty():
            columns = dict.fromkeys(column for check in suite for column in check.columns)
            failing = self._validator.failing_rows(rows.select(list(columns)).to_arrow(), suite)
            found += [
                _describe(each, rows, failing[each.name]) for each in suite if failing[each.name]
            ]
        return pl.concat(found)

    def _tally(self, table: Table, rows: pl.DataFrame, failures: pl.DataFrame) -> None:
        self._checked[table.name] += len(rows)
        self._failed.update(dict(failures["check_name"].value_counts().iter_rows()))


def _validator() -> "Sidecar | Validator":
    if sidecar := current_sidecar.get():
        return sidecar
    from .validator import Validator

    return Validator()


def _describe(check: Check, rows: pl.DataFrame, positions: list[int]) -> pl.DataFrame:
    row = pl.Series("row", positions, pl.UInt32)
    reason: pl.Expr = pl.lit(check.reason)
    if check.columns[0] in QUOTED_COLUMNS:
        value = pl.lit(rows[check.columns[0]].gather(row)).cast(pl.String).str.head(300)
        reason = pl.coalesce(f"{check.reason.removesuffix('.')}: " + value, reason)
    return row.to_frame().with_columns(
        check_name=pl.lit(check.name), severity=pl.lit(check.severity), reason=reason
    )
