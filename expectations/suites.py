"""The suite of checks for each table, as the user's settings adjust it."""

from collections.abc import Mapping
from dataclasses import replace
from difflib import get_close_matches
from typing import Protocol

from ..schema import all_tables, history
from ..schema.declare import Table
from ..schema.fields import BIBLIOGRAPHIC
from ..schema.intake import ABSTRACTS, RECORDS, UNREAD
from ..schema.lexicon import ENDINGS, STOP_WORDS
from ..schema.meaning import WORD_VECTORS
from ..schema.papers import PAPERS
from ..schema.tasks import TAXONOMY
from .check import Check
from .content import CONTENT_CHECKS, FITS_FEED
from .structure import structural_checks

# Publishing itself fills these, and its audits check their keys.
UNCHECKED = {
    *(each.name for each in vars(history).values() if isinstance(each, Table)),
    *(each.name for each in (ABSTRACTS, ENDINGS, STOP_WORDS, TAXONOMY, WORD_VECTORS)),
}
CHECKED_TABLES = [table for table in all_tables().values() if table.name not in UNCHECKED]


class Adjustment(Protocol):
    @property
    def severity(self) -> str | None: ...
    @property
    def threshold(self) -> float | None: ...


class UnknownAdjustmentError(ValueError):
    """The settings adjust a check that does not exist, or in a way that it does not allow."""


def default_checks() -> list[Check]:
    checks = [*CONTENT_CHECKS, FITS_FEED]
    inherited = {column.name for column in BIBLIOGRAPHIC}
    for table in CHECKED_TABLES:
        for check in structural_checks(table):
            if table is RECORDS and "status" in check.columns:
                continue  # The checks decide a record's status.
            if table is RECORDS and (unread := UNREAD.get(check.columns[0])):
                check = replace(check, severity="warning", unread=unread)
            # A paper's fields were let in with its records, so a fault there only warns.
            is_inherited = table is PAPERS and inherited.issuperset(check.columns)
            checks.append(replace(check, severity="warning") if is_inherited else check)
    return checks


def checks_in_force(adjustments: Mapping[str, Adjustment]) -> list[Check]:
    checks = {check.name: check for check in default_checks()}
    for name, adjustment in adjustments.items():
        if name not in checks:
            guess = "".join(f" Did you mean {each}?" for each in get_close_matches(name, checks, 1))
            raise UnknownAdjustmentError(f"There is no check {name}.{guess}")
        checks[name] = _adjust(checks[name], adjustment)
    return [check for check in checks.values() if check.severity != "off"]


def _adjust(check: Check, adjustment: Adjustment) -> Check:
    if not check.is_adjustable:
        raise UnknownAdjustmentError(f"The warehouse rests on {check.name}, so it cannot change.")
    if check.name == FITS_FEED.name and adjustment.severity == "error":
        raise UnknownAdjustmentError(f"{check.name} judges loaded papers, so it can only warn.")
    if adjustment.threshold is not None:
        if not check.threshold_argument:
            raise UnknownAdjustmentError(f"The check {check.name} has no threshold.")
        check = check.with_threshold(adjustment.threshold)
    return replace(check, severity=adjustment.severity or check.severity)
