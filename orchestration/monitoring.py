"""The step that profiles new files, and runs the monitors on every feed."""

from dataclasses import asdict
from datetime import UTC, datetime
from typing import Any, get_args
from zoneinfo import ZoneInfo

import polars as pl

from ..expectations.monitors.days import Day, days_of
from ..expectations.monitors.feed import Declaration, Verdict, watch_feed
from ..expectations.monitors.vocabulary import ABSTRACTS_SAMPLED, tally_words
from ..home.acknowledgements import read_acknowledgements
from ..home.declarations import declared_since
from ..home.settings import Weekday
from ..schema.monitoring import (
    ACKNOWLEDGEMENTS,
    FEED_PROFILES,
    FEEDS,
    FILE_TALLIES,
    INCIDENTS,
)
from ..warehouse.draft import Draft

FILES_PER_BATCH = 200


def monitor(draft: Draft, files_read: list[str]) -> None:
    _tally(draft, pl.DataFrame({"file_id": files_read}, {"file_id": pl.String}))
    now = datetime.now(UTC)
    declarations = _declarations(draft, now)
    counts, tallies = draft.query("monitors/days"), draft.query("monitors/day_tallies")
    incidents, profiles, feeds = [INCIDENTS.empty()], [FEED_PROFILES.empty()], []
    for feed in sorted({*counts["feed"], *declarations}):
        days = days_of(counts.filter(feed=feed).drop("feed"), tallies.filter(feed=feed))
        verdict = watch_feed(feed, days, now, declarations.get(feed))
        incidents.append(verdict.incidents)
        profiles.append(verdict.profiles)
        feeds.append({"feed": feed, "is_declared": feed in declarations} | _summary(days, verdict))
    draft.replace(INCIDENTS, pl.concat(incidents))
    draft.replace(FEED_PROFILES, pl.concat(profiles))
    draft.replace(FEEDS, pl.DataFrame(feeds, FEEDS.schema))
    acknowledged = [asdict(each) for each in read_acknowledgements(draft.home).values()]
    draft.replace(ACKNOWLEDGEMENTS, pl.DataFrame(acknowledged, ACKNOWLEDGEMENTS.schema))


def _tally(draft: Draft, files_read: pl.DataFrame) -> None:
    draft.execute("monitors/drop_tallies", wanted=files_read)
    for wanted in files_read.iter_slices(FILES_PER_BATCH):
        inputs = {"wanted": wanted, "sample_size": ABSTRACTS_SAMPLED}
        draft.append(FILE_TALLIES, draft.query("monitors/tallies", **inputs))
        draft.append(FILE_TALLIES, tally_words(draft.query("monitors/samples", **inputs)))


def _declarations(draft: Draft, now: datetime) -> dict[str, Declaration]:
    zone = ZoneInfo(draft.settings.schedule.timezone)
    since = declared_since(draft.home, draft.settings.feeds, now.astimezone(zone).date())
    return {
        name: Declaration(
            since[name],
            None if feed.due_on is None else frozenset(map(get_args(Weekday).index, feed.due_on)),
            feed.due_by,
            zone,
        )
        for name, feed in draft.settings.feeds.items()
    }


def _summary(days: list[Day], verdict: Verdict) -> dict[str, Any]:
    return {
        "rhythm": verdict.rhythm,
        "files": sum(day.files for day in days),
        "papers": sum(day.new_papers for day in days),
        "first_arrived_on": days[0].on if days else None,
        "last_arrived_on": days[-1].on if days else None,
        "last_new_paper_on": max((day.on for day in days if day.new_papers), default=None),
        "next_due_at": verdict.next_due_at and verdict.next_due_at.replace(tzinfo=None),
    }
