"""When a feed brings new papers: on certain weekdays, or at a steady interval."""

import calendar
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, timedelta
from statistics import median_low

from .days import Day

ONE_DAY = timedelta(days=1)
# A weekday becomes a delivery day on strong evidence (3 of 3, 7 of 8, 11 of 13 …), and stays one
# until half of its whole past has failed: a run of broken Tuesdays must not come to look normal.
CHANCE_TO_BECOME = 0.8
SHARE_TO_CEASE = 0.5
# A feed with several delivery days has shown that it keeps a week: 3 of 4 then do for another.
SEVERAL_WEEKDAYS = 3
CHANCE_TO_JOIN = 0.65
FEWEST_WEEKS = 3
FEWEST_INTERVALS = 4
# Long enough for weekdays to show first: Monday, Wednesday and Friday is not every other day.
FEWEST_DAYS = 21
RECENT_INTERVALS = 12
# Intervals are steady when they lie this close to their median, but for the odd one.
INTERVAL_SLACK = 0.25
STEADY_SHARE = 0.75


@dataclass(frozen=True)
class DeliverySlot:
    """A day of the calendar, what came on it, and what the days before it led one to expect."""

    on: date
    day: Day | None
    is_due: bool
    # In words, such as "on weekdays"; None while the feed has no known rhythm.
    rhythm: str | None


class Rhythm:
    """Declared weekdays, from 0 for Monday, take the place of whatever could be learned."""

    def __init__(self, declared: frozenset[int] | None = None) -> None:
        self._declared = declared
        self._weekdays = declared or frozenset()
        self._seen, self._fresh = [0] * 7, [0] * 7
        self._intervals: list[int] = []
        self._interval: int | None = None
        self._last_fresh: date | None = None

    @property
    def description(self) -> str | None:
        if self._weekdays:
            return _describe(self._weekdays)
        return f"about every {self._interval} days" if self._interval else None

    def walk(self, days: list[Day], first: date, last: date) -> Iterator[DeliverySlot]:
        """Go through the calendar, learning from each day after it has been described."""
        by_date = {day.on: day for day in days}
        for offset in range((last - first).days + 1):
            on = first + offset * ONE_DAY
            day = by_date.get(on)
            yield DeliverySlot(on, day, self._is_due(on, has_file=bool(day)), self.description)
            self._learn(on, is_fresh=bool(day and day.is_fresh))

    def next_due(self, after: date) -> date | None:
        if not self.description:
            return None
        on = after + ONE_DAY
        while not self._is_due(on, has_file=False):
            on += ONE_DAY
        return on

    def _is_due(self, on: date, *, has_file: bool) -> bool:
        if self._weekdays or not (self._interval and self._last_fresh):
            return on.weekday() in self._weekdays
        # A file is welcome a little early, and missed only when it is a little late.
        slack = int(self._interval * INTERVAL_SLACK)
        return (on - self._last_fresh).days >= self._interval + (-slack if has_file else slack)

    def _learn(self, on: date, *, is_fresh: bool) -> None:
        if self._declared is not None:
            return
        weekday = on.weekday()
        self._seen[weekday] += 1
        self._fresh[weekday] += is_fresh
        seen, fresh = self._seen[weekday], self._fresh[weekday]
        needed = CHANCE_TO_JOIN if len(self._weekdays) >= SEVERAL_WEEKDAYS else CHANCE_TO_BECOME
        if seen >= FEWEST_WEEKS and (fresh + 1) / (seen + 2) >= needed:
            self._weekdays |= {weekday}
        elif fresh / seen <= SHARE_TO_CEASE:
            self._weekdays -= {weekday}
        if is_fresh:
            if self._last_fresh:
                self._intervals.append((on - self._last_fresh).days)
                self._interval = _steady_interval(self._intervals)
            self._last_fresh = on


def _steady_interval(intervals: list[int]) -> int | None:
    if len(intervals) < FEWEST_INTERVALS or sum(intervals) < FEWEST_DAYS:
        return None
    intervals = intervals[-RECENT_INTERVALS:]
    usual = median_low(intervals)
    # Daily files are for the weekdays to judge, since they may rest at weekends.
    if usual == 1:
        return None
    steady = sum(abs(each - usual) <= usual * INTERVAL_SLACK for each in intervals)
    return usual if steady >= STEADY_SHARE * len(intervals) else None


def _describe(weekdays: frozenset[int]) -> str:
    if len(weekdays) == 7:
        return "every day"
    if weekdays == frozenset(range(5)):
        return "on weekdays"
    *others, last = (f"{calendar.day_name[weekday]}s" for weekday in sorted(weekdays))
    return f"on {', '.join(others)} and {last}" if others else f"on {last}"
