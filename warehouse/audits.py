"""The SQL audits that a draft must pass before it is published."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import polars as pl

from ..home.errors import PaperhouseError
from ..home.layout import Home
from ..schema import published_tables
from .access import open_published
from .draft import Draft
from .statements import leading_comment, names_in, statement


@dataclass(frozen=True)
class Audit:
    """Its query returns one row: rows_checked, rows_failed and an example."""

    name: str
    description: str
    sql: str


def all_audits() -> list[Audit]:
    """Two that follow from the tables' declarations, and the files of `sql/audits/`."""
    written = (
        Audit(file.replace("audits/", "audit_"), " ".join(leading_comment(file)), statement(file))
        for file in names_in("audits")
    )
    return [
        Audit("audit_keys_unique", "No declared key stands twice in its table.", _sum(_keys())),
        Audit(
            "audit_references_resolve",
            "Every declared reference leads to a row.",
            _sum(_references()),
        ),
        *written,
    ]


def _keys() -> Iterator[str]:
    for table in published_tables():
        for key in table.unique_keys:
            columns = ", ".join(f'"{name}"' for name in key)
            yield (
                f"select '{table.name}', count(*), count(*) - count(distinct ({columns}))"
                f" from core.{table.name}"
            )


def _references() -> Iterator[str]:
    for table in published_tables():
        for column in table.published_columns:
            if column.references and column.references != f"{table.name}.{column.name}":
                parent, key = column.references.split(".")
                yield (
                    f"select '{table.name}.{column.name}', count(*),"
                    f" count({column.name}) filter ({column.name} not in (select {key} from core.{parent}))"
                    f" from core.{table.name}"
                )


def _sum(parts: Iterator[str]) -> str:
    return (
        "select sum(checked)::bigint, sum(failed)::bigint, min(name) filter (failed > 0)"
        f" from ({' union all '.join(parts)}) as parts(name, checked, failed)"
    )


def run_audits(draft: Draft, results: list[dict[str, Any]]) -> None:
    """Add every audit's result to the list, then raise if any failed."""
    faults = []
    for audit in all_audits():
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
