"""A change in what a feed's papers are like. Figures that change together are one incident."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import date
from statistics import median

import numpy as np

from .cusum import USUAL_DEVIATIONS, Cusum, Vector
from .days import RECENT_DAYS, Day
from .figures import Figure, figures_of
from .findings import Incident, Observation, spell

FEWEST_PAPERS = 10
# However many papers a day has, a shift within the noise of this many does not matter.
MOST_PAPERS = 200
# A feed that goes back within this many days had one incident, not a change and another.
DAYS_TO_RETURN = 5
MOST_FIGURES_NAMED = 3
SMALLEST_CATEGORY_SHOWN = 0.05


@dataclass
class Change:
    """An open incident, and the levels of its figures before and after."""

    incident: Incident
    series: list[int]
    before: Vector
    after: Vector
    days_left: int = DAYS_TO_RETURN

    def is_undone_by(self, values: Vector) -> bool:
        before, after, now = (each[self.series] for each in (self.before, self.after, values))
        return bool(np.all(abs(now - before) < abs(now - after)))


def judge_drift(
    days: list[Day], skipped: Collection[date]
) -> tuple[list[Incident], list[Observation]]:
    figures = figures_of(days)
    scaled = np.column_stack([figure.scale.forward(figure.values) for figure in figures])
    levels, deviations = np.full_like(scaled, np.nan), np.full_like(scaled, np.nan)
    process, incidents = Cusum([figure.direction for figure in figures]), []
    sizes: list[int] = []
    change, previous = None, days[0].on
    # For each figure, the day since which it has been out of its range.
    unusual_since = np.full(len(figures), len(days))

    for index, (day, values) in enumerate(zip(days, scaled, strict=True)):
        if not day.is_fresh or day.papers < FEWEST_PAPERS or day.on in skipped:
            continue
        # A day smaller than usual varies more than usual.
        inflation = max(1, median(sizes[-RECENT_DAYS:]) / day.papers) if sizes else 1
        sizes.append(day.papers)
        deviation = process.deviation(1 / min(day.papers, MOST_PAPERS), inflation)
        levels[index], deviations[index] = process.level, deviation
        moved = process.test(values, deviation)
        is_unusual = abs(values - process.level) > USUAL_DEVIATIONS * deviation
        unusual_since = np.where(is_unusual, np.minimum(unusual_since, index), len(days))

        if change and change.is_undone_by(values):
            change.incident.last_day, change.incident.is_open, change = previous, False, None
            process.adopt(values)
            unusual_since[:] = len(days)
        elif moved:
            if change:
                change.incident.is_open = False
            first = min(index, *unusual_since[moved])
            named = _to_name(moved, abs(scaled[first] - levels[first]) / deviations[first])
            message = _describe(
                days[first], first, {at: figures[at] for at in named}, levels[first]
            )
            incidents.append(Incident("drift", "warning", days[first].on, day.on, message))
            # A figure that drifts back by itself is a poor witness of a return.
            witnesses = [at for at in named if not figures[at].direction] or moved
            change = Change(incidents[-1], witnesses, process.level, values)
            process.adopt(values)
            unusual_since[:] = len(days)
        else:
            process.learn(values, deviation, inflation)
            if change:
                change.days_left -= 1
                if not change.days_left:
                    change.incident.message += " The change has lasted, and is now the usual level."
                    change.incident.is_open, change = False, None
        previous = day.on

    reach = USUAL_DEVIATIONS * deviations
    return incidents, _observations(days, figures, levels - reach, levels + reach)


def _to_name(moved: list[int], distances: Vector) -> list[int]:
    """The figures that raised the alarm, then others out of range, which help to explain it."""
    unusual = {*moved, *np.flatnonzero(distances > USUAL_DEVIATIONS).tolist()}
    known = (at for at in unusual if not np.isnan(distances[at]))
    return sorted(known, key=lambda at: (at not in moved, -distances[at]))[:MOST_FIGURES_NAMED]


def _describe(day: Day, index: int, named: dict[int, Figure], levels: Vector) -> str:
    parts = [
        f"{figure.phrase} was {figure.values[index]:{figure.scale.format}}"
        f" where about {figure.scale.back(levels[at]):{figure.scale.format}} was expected"
        for at, figure in named.items()
    ]
    return f"On {spell(day.on)}, {'; '.join(parts)}."


def _observations(
    days: list[Day], figures: list[Figure], lows: Vector, highs: Vector
) -> list[Observation]:
    observations = []
    for figure, low, high in zip(figures, lows.T, highs.T, strict=True):
        is_shown = ~np.isnan(figure.values)
        if figure.name.startswith("category:"):
            # From the day on which it first mattered.
            is_shown &= np.maximum.accumulate(figure.values >= SMALLEST_CATEGORY_SHOWN)
        columns = (figure.values, figure.scale.back(low), figure.scale.back(high))
        rows = np.column_stack(columns)[is_shown].tolist()
        shown_days = (days[at].on for at in np.flatnonzero(is_shown))
        observations += [
            Observation(on, figure.name, *row) for on, row in zip(shown_days, rows, strict=True)
        ]
    return observations
