"""The figures of a day's profile that are watched for drift.

Each has a scale on which its sampling variance is at most about one over the day's papers,
so that one test suits them all.
"""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from .cusum import Vector
from .days import RECENT_DAYS, Day
from .vocabulary import FEWEST_DAYS, usual_word_shares

# How much abstracts differ in length, as a part of their mean.
LENGTH_VARIATION = 0.3
# The numbers of mentions and of claims vary more than Poisson counts would.
OVERDISPERSION = 2


@dataclass(frozen=True)
class Scale:
    forward: Callable[[Vector], Vector]
    back: Callable[[Vector], Vector]
    format: str


# Plain points. The arcsine would steady the variance better, but makes news of 0% becoming 3%.
SHARE = Scale(lambda share: 2 * share, lambda value: np.clip(value / 2, 0, 1), ".0%")
LENGTH = Scale(
    lambda length: np.log(length) / LENGTH_VARIATION,
    lambda value: np.exp(value * LENGTH_VARIATION),
    ",.0f",
)
RATE = Scale(
    lambda rate: 2 * np.sqrt(rate / OVERDISPERSION),
    lambda value: OVERDISPERSION * (np.maximum(value, 0) / 2) ** 2,
    ".1f",
)


@dataclass(frozen=True)
class Figure:
    """`values` has one number for each day, NaN where the day does not have it.

    A figure that compares a day with recent ones drifts back by itself after a lasting change, so
    only one `direction` is news: 1 for up, -1 for down.
    """

    name: str
    phrase: str
    scale: Scale
    values: Vector
    direction: int = 0


def figures_of(days: list[Day]) -> list[Figure]:
    def tallied(kind: str, label: str) -> Vector:
        return np.array([day.tallies[kind].get(label, 0) for day in days], float)

    def labels(kind: str) -> list[str]:
        return sorted({label for day in days for label in day.tallies[kind]})

    records, papers, mentions, claims = np.array(
        [(day.records, day.papers, day.mentions, day.claims) for day in days], float
    ).T
    loaded, categorised = tallied("total", "loaded"), tallied("total", "categorised")
    lengths = _ratio(tallied("total", "characters"), tallied("total", "abstracts"))
    mix = {name: _ratio(tallied("category", name), categorised) for name in labels("category")}
    return [
        Figure("repeat_share", "the share of repeats", SHARE, 1 - _ratio(papers, loaded)),
        Figure("quarantined_share", "the share quarantined", SHARE, 1 - _ratio(loaded, records)),
        Figure("text_length", "the mean length of an abstract", LENGTH, lengths),
        Figure(
            "mentions_per_paper", "the number of mentions per paper", RATE, _ratio(mentions, papers)
        ),
        Figure("claims_per_paper", "the number of claims per paper", RATE, _ratio(claims, papers)),
        Figure(
            "usual_words",
            "an abstract's share of the feed's usual words",
            SHARE,
            np.array(list(usual_word_shares(days)), float),
            direction=-1,
        ),
        Figure(
            "category_shift",
            "the distance from the recent category mix",
            replace(SHARE, format=".2f"),
            _shifts(days, list(mix.values())),
            direction=1,
        ),
        *(
            Figure(
                f"missing:{name}",
                f"the share with no {name}",
                SHARE,
                _ratio(tallied("missing", name), loaded),
            )
            for name in labels("missing")
        ),
        *(
            Figure(f"category:{name}", f"the share of {name}", SHARE, shares)
            for name, shares in mix.items()
        ),
    ]


def _shifts(days: list[Day], mix: list[Vector]) -> Vector:
    """Hellinger's distance of each day's mix from that of recent days, from 0 to 1."""
    shifts = np.full(len(days), np.nan)
    recent: deque[Vector] = deque(maxlen=RECENT_DAYS)
    for index, shares in enumerate(np.transpose(mix)):
        if np.isnan(shares).any():
            continue
        if len(recent) >= FEWEST_DAYS:
            difference = np.sqrt(shares) - np.sqrt(np.mean(recent, axis=0))
            shifts[index] = np.sqrt(difference @ difference / 2)
        if days[index].is_fresh:
            recent.append(shares)
    return shifts


def _ratio(parts: Vector, wholes: Vector) -> Vector:
    return parts / np.where(wholes > 0, wholes, np.nan)
