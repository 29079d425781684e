"""The SQL audits that a draft must pass before it is published."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import polars as pl

from ..home.errors import PaperhouseError
from ..home.layout import Home
from ..schema import published_tables
from ..schema.declare import Column
from ..schema.intake import ABSTRACTS
from .access import open_published
from .draft import Draft
from .statements import leading_comment, names_in, statement

# In a larger table, the audits of keys and references look only at what a run has touched.
MOST_ROWS_AUDITED_WHOLE = 500_000


@dataclass(frozen=True)
class Audit:
    """Its query returns one row: rows_checked, rows_failed and an example."""

    name: str
    description: str
    sql: str


def all_audits(first_new: Mapping[str, int] | None = None) -> list[Audit]:
    """Two that follow from the tables' declarations, and the files of `sql/audits/`.

    `first_new` has, for the large tables, the rowid from which on their rows are new.
    """
    written = (
        Audit(file.replace("audits/", "audit_"), " ".join(leading_comment(file)), statement(file))
        for file in names_in("audits")
    )
    keys, references = _sum(_keys(first_new or {})), _sum(_references(first_new or {}))
    return [
        Audit("audit_keys_unique", "No declared key stands twice in its table.", keys),
        Audit("audit_references_resolve", "Every declared reference leads to a row.", references),
        *written,
    ]


def remember_keys(draft: Draft) -> None:
    """Before the draft changes, so that the audits can tell which of these keys have gone."""
    for target in {column.references for _, column in _referring_columns()}:
        parent, key = str(target).split(".")
        draft.db.execute(f'create temp table "{target}" as select {key} from core.{parent}')


def _keys(first_new: Mapping[str, int]) -> Iterator[str]:
    for table in published_tables():
        for key in table.unique_keys:
            columns, rows = ", ".join(f'"{name}"' for name in key), f"core.{table.name}"
            if table.name in first_new:
                new = f"select {key[0]} from {rows} where rowid >= {first_new[table.name]}"
                rows += f" where {key[0]} in ({new})"
            repeats = f"count(*) - count(distinct ({columns}))"
            yield f"select '{table.name}', count(*), {repeats} from {rows}"


def _references(first_new: Mapping[str, int]) -> Iterator[str]:
    for table, column in _referring_columns():
        parent, key = str(column.references).split(".")
        keys = f"select {key} from core.{parent}"
        counted, name = f"select '{table}.{column.name}', count(*)", column.name
        # Even a null is "not in" an empty table, so count the values and not the rows.
        orphans = f"{counted}, count({name}) filter ({name} not in ({keys})) from core.{table}"
        if table not in first_new:
            yield orphans
            continue
        yield f"{orphans} where rowid >= {first_new[table]}"
        is_gone = f'{name} in (from "{column.references}" except {keys})'
        is_old = f"rowid < {first_new[table]}"
        yield f"{counted}, count(*) from core.{table} where {is_old} and {is_gone}"


def _referring_columns() -> Iterator[tuple[str, Column]]:
    for table in published_tables():
        for column in table.published_columns:
            if column.references and column.references != f"{table.name}.{column.name}":
                yield table.name, column


def _sum(parts: Iterator[str]) -> str:
    return (
        "select sum(checked)::bigint, sum(failed)::bigint, min(name) filter (failed > 0)"
        f" from ({' union all '.join(parts)}) as parts(name, checked, failed)"
    )


def run_audits(draft: Draft, results: list[dict[str, Any]]) -> None:
    """Add every audit's result to the list, then raise if any failed."""
    faults = []
    # Rows are added at a table's end, and its estimated size counts the deleted ones too.
    # The abstracts are added in SQL, uncounted.
    first_new = {
        name: size - draft.appended[name]
        for name, size in draft.db.execute(statement("catalog/table_sizes")).fetchall()
        if size > MOST_ROWS_AUDITED_WHOLE and name != ABSTRACTS.name
    }
    for audit in all_audits(first_new):
        ((checked, failed, example),) = draft.db.execute(audit.sql).fetchall()
        results.append(
            {
                "check_name": audit.name,
                "severity": "error",
                "passed": not failed,
                "rows_checked": checked,
                "rows_failed": failed,
            }
        )
        if failed:
            faults.append(
                f"{audit.name} ({audit.description} {failed:,} rows fail, such as {example}.)"
            )
    if faults:
        raise PaperhouseError(
            f"The new data failed {' and '.join(faults)} Nothing of it was published."
            " `paperhouse rebuild` makes the warehouse again from the archive."
        )


def standing_audits(home: Home) -> list[dict[str, Any]]:
    """The results of the audits on the data that stands published."""
    with open_published(home) as db:
        results: pl.DataFrame = db.sql(statement("status/standing_audits")).pl()
    return results.to_dicts()
