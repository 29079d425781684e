"""A period as people type it."""

import re
import time
from datetime import date

RANGE = re.compile(r"\s*(?:\.\.+|–|\bto\b|\s-\s|(?<=\d{4})-(?=\d{4}))\s*", re.IGNORECASE)
QUARTER = re.compile(r"(\d{4})[ /-]?Q([1-4])|Q([1-4])[ /-]?(\d{4})", re.IGNORECASE | re.ASCII)
# The forms that are read, by the length of the ISO date that they keep.
FORMS = {
    4: ["%Y"],
    7: ["%Y %m", "%m %Y", "%B %Y", "%b %Y", "%Y %B", "%Y %b"],
    10: ["%Y %m %d", "%d %B %Y", "%d %b %Y", "%B %d %Y", "%b %d %Y"],
}


class PeriodError(ValueError):
    """Its message is for whoever typed the period."""


def read_period(written: str) -> str:
    """As the macros take it: `March 2026` is `2026-03`, and `2024-2026` is `2024..2026`."""
    ends = [_one_period(each) for each in RANGE.split(written.strip())]
    if len(ends) > 2 or not all(ends):
        raise PeriodError(
            f"“{written}” is no period: write it as 2026, 2026-Q1, 2026-03 or 2025-06..2026-03."
        )
    last = _as_date(ends[-1], month_of_quarter=3)
    if _as_date(ends[0], month_of_quarter=1)[: len(last)] > last:
        raise PeriodError(f"“{written}” ends before it starts: write {ends[1]}..{ends[0]}.")
    return "..".join(ends)


def is_period(written: str) -> bool:
    return all(map(_one_period, RANGE.split(written.strip())))


def _one_period(written: str) -> str:
    if quarter := QUARTER.fullmatch(written):
        return f"{quarter[1] or quarter[4]}-Q{quarter[2] or quarter[3]}"
    words = re.sub(r"[\s/.,-]+", " ", written)
    for length, forms in FORMS.items():
        for form in forms:
            try:
                return date(*time.strptime(words, form)[:3]).isoformat()[:length]
            except ValueError:
                continue
    return ""


def _as_date(period: str, month_of_quarter: int) -> str:
    """The start of an ISO date, which a quarter is not."""
    year, _, quarter = period.partition("-Q")
    return f"{year}-{3 * (int(quarter) - 1) + month_of_quarter:02}" if quarter else period
