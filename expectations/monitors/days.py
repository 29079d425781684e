"""What a feed brought on one day, from all of that day's loaded files."""

from collections import defaultdict
from dataclasses import dataclass, field
from datetime import date
from statistics import median

import polars as pl

# A day is a replay when its share of new papers is at most this part of the usual share. It is
# relative because some feeds send everything they have each time, with a few papers added.
REPLAY_PART = 0.1
RECENT_DAYS = 28


@dataclass
class Day:
    """`papers` are distinct; `new_papers` are those that this feed had not brought before."""

    on: date
    files: int = 1
    records: int = 0
    papers: int = 0
    new_papers: int = 0
    mentions: int = 0
    claims: int = 0
    fields: frozenset[str] = frozenset()
    # By kind and label, as in `core.file_tallies`.
    tallies: dict[str, dict[str, int]] = field(default_factory=lambda: defaultdict(dict))
    is_replay: bool = False

    @property
    def is_fresh(self) -> bool:
        return self.new_papers > 0 and not self.is_replay


def days_of(counts: pl.DataFrame, tallies: pl.DataFrame) -> list[Day]:
    """One feed's days in order, from a row per day, and a row per day and kind of tally."""
    days = {}
    for row in counts.sort("day").iter_rows(named=True):
        on, fields = row.pop("day"), row.pop("fields")
        days[on] = Day(on, fields=frozenset(fields or ()), **row)
    for on, kind, labels, numbers in tallies.select("day", "kind", "labels", "tallies").iter_rows():
        days[on].tallies[kind] = dict(zip(labels, numbers, strict=True))
    return mark_replays(list(days.values()))


def mark_replays(days: list[Day]) -> list[Day]:
    new_shares: list[float] = []
    for day in days:
        if not day.papers:
            continue
        share = day.new_papers / day.papers
        # The first day is all new in any feed, so it says nothing of what is usual.
        recent = new_shares[1:][-RECENT_DAYS:]
        day.is_replay = share <= (REPLAY_PART * median(recent) if recent else 0)
        if share:
            new_shares.append(share)
    return days
