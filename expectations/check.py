"""A check: one Great Expectations expectation, with a name, a severity and plain words."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, Self

WHOLE_VALUE = "(?s).+"


class Verdict(NamedTuple):
    """`rows` are the positions of those that fail. Under `mostly`, a success can have some."""

    success: bool
    rows: list[int]
    observed: str
    is_of_rows: bool


@dataclass(frozen=True)
class Check:
    name: str
    table: str
    # What it expects, and what is wrong with a row that fails. Both may hold `{threshold}`.
    expects: str
    fault: str
    expectation: str
    arguments: Mapping[str, Any] = field(default_factory=dict)
    severity: str = "error"
    # The argument that the `threshold` setting changes.
    threshold_argument: str | None = None
    # Whether the settings may change it. What the warehouse's structure rests on is fixed.
    is_adjustable: bool = True
    # Columns that each get the expectation; a row fails if any of them does.
    each_of: Sequence[str] = ()
    # What a reason quotes of the value that failed.
    quotes: str | None = None
    # The column with the source's text where a reader could make no value of it, which fails too.
    unread: str | None = None

    @property
    def columns(self) -> list[str]:
        named = (self.arguments.get(key) for key in ("column", "column_A", "column_B"))
        listed = self.arguments.get("column_list", ())
        return [*filter(None, (*named, self.unread)), *listed, *self.each_of]

    @property
    def subject(self) -> str:
        """To a user, a reading's columns are those of the view `files`."""
        return "files" if self.table == "readings" else self.table

    @property
    def description(self) -> str:
        return self._fill(self.expects)

    @property
    def reason(self) -> str:
        return self._fill(self.fault)

    def result(self, rows_checked: int, rows_failed: int) -> dict[str, Any]:
        """A row of `check_results`."""
        counts = {"rows_checked": rows_checked, "rows_failed": rows_failed}
        return {
            "check_name": self.name,
            "severity": self.severity,
            "passed": not rows_failed,
        } | counts

    def with_threshold(self, threshold: float) -> Self:
        assert self.threshold_argument
        value = int(threshold) if threshold.is_integer() else threshold
        return replace(self, arguments={**self.arguments, self.threshold_argument: value})

    def _fill(self, text: str) -> str:
        if not self.threshold_argument:
            return text
        return text.replace("{threshold}", f"{self.arguments[self.threshold_argument]:,}")
