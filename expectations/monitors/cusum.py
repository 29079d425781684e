"""A test for a change of level: Page's cumulative sum, with each day's part in it capped.

A day is scored in deviations from the days before it. What exceeds TOLERANCE adds up, and what
falls short is taken off again. One day brings half of the threshold at most, so the outliers of a
heavy-tailed series raise no alarm. benchmarks/monitors.py measures false alarms and delay.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

Vector = NDArray[np.float64]

# Real feeds wander with the seasons, and a change smaller than this is no news.
TOLERANCE = 1.5
THRESHOLD = 10
# A step this many times a series' largest so far is no tail but a break, and needs no second day.
BREAK_FACTOR = 12
FEWEST_DAYS = 12
# A value further out than this is learned as if it were here, or a change would hide itself.
USUAL_DEVIATIONS = 3


class Cusum:
    """Tests several series side by side, each on its own. NaN skips a day for one of them."""

    def __init__(self, directions: Sequence[int]) -> None:
        """For each series: 1 to test for a rise, -1 for a fall, 0 for either."""
        self._is_watched = np.outer([1, -1], directions) >= 0
        self.level, self._days_at_level, self._squares, self._freedom, self._largest = np.zeros(
            (5, len(directions))
        )
        # By direction (up, down) and series.
        self._sums = np.zeros(self._is_watched.shape)

    def deviation(self, least_variance: float, inflation: float = 1) -> Vector:
        """How far from the level the next value may be expected; NaN without enough history."""
        variance = np.maximum(inflation * self._squares / self._freedom.clip(1), least_variance)
        deviation = np.sqrt(variance * (1 + 1 / self._days_at_level.clip(1)))
        return np.where(
            (self._freedom >= FEWEST_DAYS) & (self._days_at_level > 0), deviation, np.nan
        )

    def test(self, values: Vector, deviation: Vector) -> list[int]:
        """The series that have now been shown to have changed."""
        steps = np.outer([1, -1], values - self.level)
        gains = np.minimum(steps / deviation - TOLERANCE, THRESHOLD / 2)
        is_break = (gains == THRESHOLD / 2) & (steps > BREAK_FACTOR * self._largest)
        self._sums = np.maximum(0, self._sums + np.nan_to_num(gains * (1 + is_break)))
        return np.flatnonzero((self._is_watched & (self._sums >= THRESHOLD)).any(axis=0)).tolist()

    def learn(self, values: Vector, deviation: Vector, inflation: float = 1) -> None:
        is_seen = ~np.isnan(values)
        reach = np.where(np.isnan(deviation), np.inf, USUAL_DEVIATIONS * deviation)
        step = np.where(is_seen, np.clip(values - self.level, -reach, reach), 0)
        before = self._days_at_level
        self._largest = np.fmax(self._largest, abs(values - self.level) * (before > 0))
        self._days_at_level = before + is_seen
        self.level = self.level + step / self._days_at_level.clip(1)
        self._squares += step**2 * before / (before + 1) / inflation
        self._freedom += is_seen & (before > 0)

    def adopt(self, values: Vector) -> None:
        """Start again from these levels, keeping what is known of the day-to-day variation."""
        # The change's own first days were steps too, and must not blunt the test for a break.
        self._largest = np.fmin(self._largest, USUAL_DEVIATIONS * self.deviation(0))
        self.level = np.nan_to_num(values)
        self._days_at_level = 1.0 - np.isnan(values)
        self._sums[:] = 0
