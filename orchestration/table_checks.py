"""Run those of the user's checks that need a whole table, on the draft's public views."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from difflib import get_close_matches
from itertools import groupby
from typing import Any

import polars as pl

from ..expectations.check import Verdict
from ..expectations.user_suites import BrokenSuiteError, UserCheck
from ..expectations.validation import describe_failures, judge
from ..home.errors import PaperhouseError
from ..warehouse.draft import Draft
from ..warehouse.public_views import BadQueryError, empty_view, query_view, read_view, view_names

# By these a failing row is listed under its record or its paper.
ROW_KEYS = ("file_id", "position", "line", "paper_id")
LONGEST_VALUE_SHOWN = 300


def run_table_checks(
    draft: Draft, checks: Sequence[UserCheck], results: list[dict[str, Any]]
) -> None:
    """Add each result to the list and the failing rows to the draft; raise if an error failed."""
    if faults := [fault for fault, _ in failed_errors(draft, checks, results)]:
        raise PaperhouseError(
            f"The data failed {' and '.join(faults)} Nothing new was published."
            " Take back the file that breaks it, or give the check the severity `warning`."
        )


def failed_errors(
    draft: Draft,
    checks: Sequence[UserCheck],
    results: list[dict[str, Any]],
    listed: Sequence[str] = ("warning",),
) -> Iterator[tuple[str, pl.DataFrame]]:
    """Each in words, with its failing rows. The draft lists those of the `listed` severities."""
    for check, rows, verdict in _verdicts(draft, checks):
        counts = (len(rows), len(verdict.rows)) if verdict.is_of_rows else (1, 1)
        checked, failed = counts[0], 0 if verdict.success else max(counts[1], 1)
        results.append(check.result(checked, failed) | {"observed": verdict.observed})
        if failed and verdict.rows and check.severity in listed:
            _list_failing_rows(draft, check, rows, verdict.rows)
        if failed and check.severity == "error":
            example = f", such as {_example(rows, verdict)}" if verdict.rows else ""
            found = f"({check.description} Found: {verdict.observed}{example}.)"
            yield f"{check.name} in expectations/{check.table}.json {found}", rows[verdict.rows]


def _verdicts(
    draft: Draft, checks: Sequence[UserCheck]
) -> Iterator[tuple[UserCheck, pl.DataFrame, Verdict]]:
    views = view_names(draft)
    for table, suite in groupby(checks, lambda check: check.table):
        if table not in views:
            raise BrokenSuiteError(f"expectations/{table}.json: {_no_such('view', table, views)}")
        view = empty_view(draft, table)
        of_columns, of_rows = [], []
        for check in suite:
            if check.expectation == "unexpected_rows_expectation":
                yield _run_query(draft, check)
            elif check.expectation.startswith(("expect_table_column", "expect_column_to_exist")):
                of_columns.append(check)
            else:
                of_rows.append(_with_columns_of(view, check))
        # Only the columns that are needed are read, since the abstracts may not fit in memory.
        needed = {view.columns[0], *ROW_KEYS, *(name for each in of_rows for name in each.columns)}
        for some in filter(None, (of_columns, of_rows)):
            rows = read_view(draft, table, needed) if some is of_rows else view
            verdicts = judge(rows, some)
            yield from ((check, rows, verdicts[check.name]) for check in some)


def _with_columns_of(view: pl.DataFrame, check: UserCheck) -> UserCheck:
    for name in check.columns:
        if name not in view.columns:
            raise check.broken(_no_such("column", name, view.columns))
    return replace(check, condition_columns=tuple(sorted(check.condition_words & {*view.columns})))


def _run_query(draft: Draft, check: UserCheck) -> tuple[UserCheck, pl.DataFrame, Verdict]:
    """GX runs this expectation only through SQLAlchemy. Each row of its query has failed."""
    query = str(check.arguments.get("unexpected_rows_query", ""))
    try:
        rows, size = query_view(draft, check.table, query)
    except BadQueryError as error:
        raise check.broken(error) from error
    observed = f"{len(rows):,} of {size:,} rows"
    return check, rows, Verdict(rows.is_empty(), [*range(len(rows))], observed, is_of_rows=False)


def _list_failing_rows(
    draft: Draft, check: UserCheck, rows: pl.DataFrame, positions: list[int]
) -> None:
    failed = rows[positions]
    found = describe_failures(check, rows, positions).with_columns(
        table_name=pl.lit(check.table), failed_row=failed.to_struct().struct.json_encode()
    )
    if check.table == "records" and {"file_id", "position"} <= {*rows.columns}:
        failing = found.with_columns(failed.select("file_id", "position"))
        draft.execute("merges/failing_records", failing=failing)
    elif "paper_id" in rows.columns:
        draft.execute("merges/failing_rows", failing=found.with_columns(failed["paper_id"]))


def _example(rows: pl.DataFrame, verdict: Verdict) -> str:
    return str(rows.row(verdict.rows[0], named=True))[:LONGEST_VALUE_SHOWN]


def _no_such(kind: str, name: str, names: Sequence[str]) -> str:
    guess = "".join(f" Did you mean {each}?" for each in get_close_matches(name, names, 1))
    return f"There is no {kind} {name}.{guess}"
