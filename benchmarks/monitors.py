"""Score the monitors on a real feed, and simulate the drift test's false alarms and delay.

    python benchmarks/monitors.py simulate
    python benchmarks/monitors.py score HOME ../shared/corpus/incidents.json

HOME has the corpus loaded: `paperhouse run arxiv-daily --home HOME`.
"""

import argparse
import json
from collections.abc import Callable
from pathlib import Path

import numpy as np

import paperhouse
from paperhouse.expectations.monitors.cusum import Cusum, Vector

SERIES = 10_000
DAYS = 1_000
DAYS_BEFORE_CHANGE = 100
FLAGGED_DAYS = """
    select distinct unnest(generate_series(first_day, last_day, interval 1 day))::date::varchar
    from incidents
"""


def score(home: Path, answers: Path) -> None:
    listed = json.loads(answers.read_text())
    del listed["about"]
    either = set(listed.pop("either"))
    with paperhouse.connect(home) as db:
        flagged = {day for (day,) in db.execute(FLAGGED_DAYS).fetchall()}
    for kind, days in listed.items():
        missed = sorted(set(days) - flagged)
        print(f"{kind}: {len(days) - len(missed)} of {len(days)} flagged", *missed)
    others = sorted(flagged.difference(either, *listed.values()))
    print(f"close calls: {len(flagged & either)} of {len(either)} flagged")
    print(f"other days: {len(others)} flagged", *others)


def first_alarms(draw: Callable[[int], Vector], days: int) -> Vector:
    """The day of each series' first alarm, with a look every day; infinite if it has none."""
    process, alarms = Cusum([0] * SERIES), np.full(SERIES, np.inf)
    for day in range(days):
        values = draw(day)
        # No floor under the variance, so that the test has no help from it.
        deviation = process.deviation(least_variance=1e-9)
        alarmed = process.test(values, deviation)
        alarms[alarmed] = np.minimum(alarms[alarmed], day)
        process.learn(values, deviation)
    return alarms


def simulate() -> None:
    rng = np.random.default_rng(0)
    wander = rng.normal(size=SERIES)

    def correlated(_: int) -> Vector:
        wander[:] = 0.5 * wander + rng.normal(scale=0.75**0.5, size=SERIES)
        return wander

    noises: dict[str, Callable[[int], Vector]] = {
        "normal": lambda _: rng.normal(size=SERIES),
        "binomial, 5% of 200": lambda _: rng.binomial(200, 0.05, SERIES) / 200,
        "correlated from day to day (0.5)": correlated,
        "heavy-tailed (t, 5 degrees)": lambda _: rng.standard_t(5, SERIES),
        "heavier (t, 3 degrees)": lambda _: rng.standard_t(3, SERIES),
        "of infinite variance (t, 2 degrees)": lambda _: rng.standard_t(2, SERIES),
        "skewed (log-normal, 0.5)": lambda _: rng.lognormal(0, 0.5, SERIES),
        "far more skewed (log-normal, 1)": lambda _: rng.lognormal(0, 1, SERIES),
    }
    print(f"Of {SERIES:,} steady series, any alarm in {DAYS:,} days:")
    for name, draw in noises.items():
        print(f"  {name}: {np.isfinite(first_alarms(draw, DAYS)).mean():.2%}")

    print(f"A lasting change after {DAYS_BEFORE_CHANGE} days:")
    for shift in (2, 3, 4, 6, 8):

        def changed(day: int, shift: int = shift) -> Vector:
            return rng.normal(shift * (day >= DAYS_BEFORE_CHANGE), 1, SERIES)

        delays = first_alarms(changed, 2 * DAYS_BEFORE_CHANGE) - DAYS_BEFORE_CHANGE + 1
        found = delays[np.isfinite(delays) & (delays > 0)]
        print(
            f"  {shift} deviations: {len(found) / SERIES:.0%} found,"
            f" half of those by day {np.median(found):.0f}"
        )

    print(f"One odd day after {DAYS_BEFORE_CHANGE} days:")
    for shift in (8, 15, 50):

        def odd(day: int, shift: int = shift) -> Vector:
            return rng.normal(shift * (day == DAYS_BEFORE_CHANGE), 1, SERIES)

        alarms = first_alarms(odd, DAYS_BEFORE_CHANGE + 1)
        print(f"  {shift} deviations: {(alarms == DAYS_BEFORE_CHANGE).mean():.0%} found")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)
    commands.add_parser("simulate")
    scoring = commands.add_parser("score")
    scoring.add_argument("home", type=Path)
    scoring.add_argument("answers", type=Path)
    options = parser.parse_args()
    if options.command == "score":
        score(options.home, options.answers)
    else:
        simulate()
