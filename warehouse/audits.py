"""The SQL audits that a draft must pass before it is published."""

from dataclasses import dataclass
from typing import Any

from ..home.errors import PaperhouseError
from .draft import Draft
from .statements import leading_comment, names_in


@dataclass(frozen=True)
class Audit:
    """A file in `sql/audits/`. It returns one row: rows_checked, rows_failed and an example."""

    file: str

    @property
    def name(self) -> str:
        return self.file.replace("audits/", "audit_")

    @property
    def description(self) -> str:
        return " ".join(leading_comment(self.file))


class FailedAuditError(PaperhouseError):
    pass


def all_audits() -> list[Audit]:
    return [Audit(file) for file in names_in("audits")]


def run_audits(draft: Draft, results: list[dict[str, Any]]) -> None:
    """Add every audit's result to the list, then raise if any failed."""
    faults = []
    for audit in all_audits():
        checked, failed, example = draft.query(audit.file).row(0)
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
        raise FailedAuditError(
            f"The new data failed {' and '.join(faults)} Nothing of it was published."
            " `paperhouse rebuild` makes the warehouse again from the archive."
        )
