"""Days with far fewer, or far more, new papers than that weekday brings."""

from collections import defaultdict
from math import exp, log, sqrt
from statistics import median

from ...transforms.plurals import count
from .findings import Incident, Observation, Streaks, spell
from .rhythm import DeliverySlot

FEWEST_DAYS = 6
FEWEST_WEEKS = 3
# The level is a median of this many days, so it adopts a lasting change on the fifth.
LEVEL_DAYS = 9
SPREAD_DAYS = 120
# A day is off when it is at least halved or doubled, and also this many deviations away.
SMALLEST_FACTOR = 2
# Papers surge before deadlines, and have no such reason to fall.
DEVIATIONS_DOWN, DEVIATIONS_UP = 4, 6
MAD_TO_DEVIATION = 1.4826


class Forecast:
    """The recent level times the weekday's factor, by medians, which broken days do not move."""

    def __init__(self) -> None:
        self._past: list[tuple[int, float]] = []
        self._offsets: dict[int, list[float]] = defaultdict(list)
        self._factors: dict[int, float] = defaultdict(float)
        self._errors: list[float] = []

    def expect(self, weekday: int) -> tuple[float, float, float] | None:
        """The expected count, and the least and the most that would be no surprise."""
        if len(self._errors) < FEWEST_DAYS:
            return None
        expected = exp(self._level() + self._factors[weekday])
        spread = MAD_TO_DEVIATION * median(self._errors[-SPREAD_DAYS:])
        # A count is at least as noisy as Poisson's.
        spread = max(spread, 1 / sqrt(expected))
        down, up = (max(SMALLEST_FACTOR, exp(n * spread)) for n in (DEVIATIONS_DOWN, DEVIATIONS_UP))
        return expected, expected / down, expected * up

    def learn(self, weekday: int, papers: int) -> None:
        size = log(papers)
        level = self._level() if self._past else size
        if self._past:
            self._errors.append(abs(size - level - self._factors[weekday]))
        self._offsets[weekday].append(size - level)
        if len(self._offsets[weekday]) >= FEWEST_WEEKS:
            self._factors[weekday] = median(self._offsets[weekday])
        self._past.append((weekday, size))

    def _level(self) -> float:
        return median(size - self._factors[weekday] for weekday, size in self._past[-LEVEL_DAYS:])


def judge_volume(slots: list[DeliverySlot]) -> tuple[list[Incident], list[Observation]]:
    forecast, streaks, observations = Forecast(), Streaks("volume"), []
    # Days that were due and brought nothing, whose papers the next file may make up.
    days_owed = 0
    for slot in slots:
        day = slot.day
        if not day or day.is_replay:
            days_owed += slot.is_due
            observations += [Observation(slot.on, "new_papers", day.new_papers)] if day else []
            continue
        weekday = slot.on.weekday()
        expectation = forecast.expect(weekday) if slot.is_due else None
        if expectation:
            expected, low, high = expectation
            high *= 1 + days_owed
            observations.append(Observation(slot.on, "new_papers", day.new_papers, low, high))
            if low <= day.new_papers <= high:
                streaks.end()
            else:
                streaks.extend(slot.on, "error" if day.new_papers < low else "warning")
                streaks.tell(
                    f"Expected about {count(expected, 'new paper')} on {spell(slot.on)}"
                    f" ({low:,.0f} to {high:,.0f}), but {day.new_papers:,} came",
                    f"it was still off on {spell(slot.on)}",
                )
        else:
            observations.append(Observation(slot.on, "new_papers", day.new_papers))
        if day.new_papers:
            forecast.learn(weekday, day.new_papers)
            days_owed = 0
    return streaks.incidents, observations
