from datetime import UTC, date, datetime, timedelta

import numpy as np
import pytest

from paperhouse.expectations.monitors.days import Day, mark_replays
from paperhouse.expectations.monitors.feed import watch_feed

MONDAY = date(2024, 1, 1)
LONG_AFTER = datetime(2030, 1, 1, tzinfo=UTC)


class Feed:
    """An invented feed, whose days are numbered from a Monday."""

    def __init__(self, numbers, seed=0):
        self._rng = np.random.default_rng(seed)
        self.days = {}
        for number in numbers:
            self.send(number)

    def send(self, number, papers=None, new=None, mix=(0.6, 0.3, 0.1), fields=None, **changes):
        rng = self._rng
        papers = int(rng.poisson(100)) if papers is None else papers
        day = Day(
            MONDAY + timedelta(number),
            files=changes.get("files", 1),
            records=papers,
            papers=papers,
            new_papers=papers if new is None else new,
            mentions=rng.poisson(changes.get("mentions", 3) * papers),
            claims=rng.poisson(papers),
            fields=frozenset(fields or ["id", "title", "abstract"]),
        )
        characters = round(rng.normal(changes.get("length", 1200), 30) * papers)
        day.tallies["total"] = dict.fromkeys(["loaded", "categorised", "abstracts"], papers)
        day.tallies["total"] |= {"characters": characters, "sampled": 40}
        day.tallies["missing"] = {"title": rng.binomial(papers, changes.get("untitled", 0))}
        day.tallies["category"] = dict(zip("ABC", rng.multinomial(papers, mix), strict=True))
        subject = changes.get("subject", "tide")
        day.tallies["word"] = {f"{subject}{n}": rng.binomial(40, 0.4) for n in range(40)}
        self.days[number] = day

    def verdict(self, now=LONG_AFTER, declaration=None, until=None):
        numbers = [number for number in sorted(self.days) if until is None or number <= until]
        return watch_feed("lab", mark_replays([self.days[n] for n in numbers]), now, declaration)

    def incidents(self, **options):
        """Each as its monitor, first day, last day and whether it is open."""
        rows = self.verdict(**options).incidents.select(
            "monitor", "first_day", "last_day", "is_open"
        )
        return [
            (monitor, (first - MONDAY).days, (last - MONDAY).days, is_open)
            for monitor, first, last, is_open in rows.iter_rows()
        ]

    def message(self):
        return self.verdict().incidents["message"].item()


@pytest.fixture
def feed_on():
    return Feed


@pytest.fixture
def feed():
    """Twelve sound weeks of weekdays: days 0 to 81."""
    return Feed(number for number in range(84) if number % 7 < 5)
