"""A sequential test for a change of level, which stays valid however often it is looked at.

Each day's value is standardised by the days before it. If the days are independent and normal,
these scores z are independent and standard normal, so for any bet b > 0

    e = exp(b (z - TOLERANCE) - b² / 2)

has an expectation of at most 1, even with the level off by TOLERANCE deviations. A gambler starts
with one unit, stakes a little more of it each day on "the change is today", and multiplies all that
is staked by e. That wealth is an e-process: by Ville's inequality the chance that it ever reaches
1 / ALPHA is at most ALPHA. Clipping outliers makes the scores only nearly normal, so
benchmarks/monitors.py measures the rate.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

Vector = NDArray[np.float64]

ALPHA = 0.005
# Real feeds wander with the seasons, and a change smaller than this is no news.
TOLERANCE = 1.0
# Small bets win slowly on a small change, and large ones at once on a large change.
BETS = np.array([1.0, 2.0, 4.0, 6.0])
# Half of the unit is staked within this many days.
STAKING_DAYS = 60
FEWEST_DAYS = 12
LARGEST_LOG_GAIN = 100
# A value further out than this is learned as if it were here, or a change would hide itself.
USUAL_DEVIATIONS = 3


class EProcess:
    """Tests several series side by side, each on its own. NaN skips a day for one of them."""

    def __init__(self, directions: Sequence[int]) -> None:
        """For each series: 1 to test for a rise, -1 for a fall, 0 for either."""
        series = len(directions)
        is_watched = np.outer([1, -1], directions) >= 0
        self._portions = is_watched / (is_watched.sum(axis=0) * len(BETS))
        self.level = np.zeros(series)
        self._days_at_level = np.zeros(series)
        self._squares = np.zeros(series)
        self._freedom = np.zeros(series)
        self._days_staked = np.zeros(series)
        # By direction (up, down), series and bet.
        self._wealth = np.zeros((2, series, len(BETS)))

    def deviation(self, least_variance: float, inflation: float = 1) -> Vector:
        """How far from the level the next value may be expected; NaN without enough history."""
        variance = np.maximum(inflation * self._squares / self._freedom.clip(1), least_variance)
        deviation = np.sqrt(variance * (1 + 1 / self._days_at_level.clip(1)))
        return np.where(
            (self._freedom >= FEWEST_DAYS) & (self._days_at_level > 0), deviation, np.nan
        )

    def test(self, values: Vector, deviation: Vector) -> list[int]:
        """The series that have now been shown to have changed."""
        scores = self._as_normal((values - self.level) / deviation)
        is_tested = ~np.isnan(scores)
        unstaked = STAKING_DAYS / (STAKING_DAYS + self._days_staked)
        self._days_staked += is_tested
        stake = unstaked - STAKING_DAYS / (STAKING_DAYS + self._days_staked)
        staked = self._wealth + (stake * self._portions)[:, :, None]
        excess = np.stack([scores, -scores])[:, :, None] - TOLERANCE
        e_values = np.exp(np.minimum(BETS * excess - BETS**2 / 2, LARGEST_LOG_GAIN))
        self._wealth = np.where(is_tested[:, None], staked * e_values, self._wealth)
        return np.flatnonzero(self._wealth.sum(axis=(0, 2)) >= 1 / ALPHA).tolist()

    def learn(self, values: Vector, deviation: Vector, inflation: float = 1) -> None:
        is_seen = ~np.isnan(values)
        reach = np.where(np.isnan(deviation), np.inf, USUAL_DEVIATIONS * deviation)
        step = np.where(is_seen, np.clip(values - self.level, -reach, reach), 0)
        before = self._days_at_level
        self._days_at_level = before + is_seen
        self.level = self.level + step / self._days_at_level.clip(1)
        self._squares += step**2 * before / (before + 1) / inflation
        self._freedom += is_seen & (before > 0)

    def adopt(self, values: Vector) -> None:
        """Start again from these levels, keeping what is known of the day-to-day variation."""
        self.level = np.nan_to_num(values)
        self._days_at_level = 1.0 - np.isnan(values)
        self._days_staked[:] = 0
        self._wealth[:] = 0

    def _as_normal(self, t: Vector) -> Vector:
        """Wallace's lower bound on the normal score with the tail of Student's t."""
        freedom = self._freedom.clip(1)
        scores: Vector = np.sign(t) * np.sqrt((freedom - 0.5) * np.log1p(t**2 / freedom))
        return scores
