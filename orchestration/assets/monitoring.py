"""What each feed brings, and the incidents that the monitors see in it."""

from collections.abc import Iterator, Mapping
from dataclasses import asdict
from datetime import UTC, datetime
from functools import partial
from typing import Any, get_args
from zoneinfo import ZoneInfo

import polars as pl

from ...expectations.monitors.days import Day, days_of
from ...expectations.monitors.feed import Declaration, Verdict, watch_feed
from ...expectations.monitors.vocabulary import ABSTRACTS_SAMPLED, sample_abstracts, tally_words
from ...home.acknowledgements import read_acknowledgements
from ...home.declarations import declared_since
from ...home.layout import Home
from ...home.settings import Settings, Weekday
from ...home.stored import Stored
from ...schema.monitoring import ACKNOWLEDGEMENTS, FEED_PROFILES, FEEDS, FILE_TALLIES, INCIDENTS
from ...warehouse.queries import database_of
from ..shards import Rows
from ..step import Step
from .declaring import table_asset

FILES_PER_SHARD = 400
TALLIED = (
    *("file_id", "arrival", "position", "status", "abstract_hash", "text_length", "title"),
    *("authors", "categories", "venue", "year", "published_on", "doi", "arxiv_id", "openreview_id"),
)


@table_asset
def file_tallies(step: Step, records: Stored) -> None:
    """Count each new file's records, missing fields, categories and commonest words."""
    step.catch_up(records.done(), partial(_tally, records), size=FILES_PER_SHARD, order=["arrival"])


def _tally(records: Stored, files: pl.DataFrame) -> Iterator[Rows]:
    loaded = records.select(*TALLIED).lookup(files.select("arrival")).filter(status="loaded")
    with database_of(records=loaded) as db:
        counts = db.query("monitors/tallies", sample_size=ABSTRACTS_SAMPLED)
    places = sample_abstracts(loaded).select("arrival", "position")
    words = tally_words(records.select("file_id", "abstract").lookup(places))
    yield {FILE_TALLIES.name: pl.concat(map(FILE_TALLIES.conform, (counts, words)))}


@table_asset
def incidents(
    step: Step,
    files: Stored,
    readings: Stored,
    file_tallies: Stored,
    memberships: Stored,
    papers: Stored,
    mentions: Stored,
    claims: Stored,
) -> None:
    """Judge every feed by its own past, and a declared feed by the clock too."""
    home, now = step.run.home, datetime.now(UTC)
    tables = {
        "files": files,
        "readings": readings,
        "file_tallies": file_tallies,
        "memberships": memberships,
        "papers": papers.select("paper_id", "doc_id"),
        "mentions": mentions.select("doc_id"),
        "claims": claims.select("doc_id"),
    }
    step.replace(partial(_watch, home, tables, now, _declarations(home, step.run.settings, now)))


def _watch(
    home: Home, tables: Mapping[str, Stored], now: datetime, declarations: dict[str, Declaration]
) -> Rows:
    with database_of(**{name: stored.read() for name, stored in tables.items()}) as db:
        counts, tallies = db.query("monitors/days"), db.query("monitors/day_tallies")
    incidents, profiles, feeds = [INCIDENTS.empty()], [FEED_PROFILES.empty()], []
    for feed in sorted({*counts["feed"], *declarations}):
        days = days_of(counts.filter(feed=feed).drop("feed"), tallies.filter(feed=feed))
        verdict = watch_feed(feed, days, now, declarations.get(feed))
        incidents.append(verdict.incidents)
        profiles.append(verdict.profiles)
        feeds.append({"feed": feed, "is_declared": feed in declarations} | _summary(days, verdict))
    acknowledged = [asdict(each) for each in read_acknowledgements(home).values()]
    return {
        INCIDENTS.name: pl.concat(incidents),
        FEED_PROFILES.name: pl.concat(profiles),
        FEEDS.name: pl.DataFrame(feeds, FEEDS.schema),
        ACKNOWLEDGEMENTS.name: pl.DataFrame(acknowledged, ACKNOWLEDGEMENTS.schema),
    }


def _declarations(home: Home, settings: Settings, now: datetime) -> dict[str, Declaration]:
    zone = ZoneInfo(settings.schedule.timezone)
    since = declared_since(home, settings.feeds, now.astimezone(zone).date())
    return {
        name: Declaration(
            since[name],
            None if feed.due_on is None else frozenset(map(get_args(Weekday).index, feed.due_on)),
            feed.due_by,
            zone,
        )
        for name, feed in settings.feeds.items()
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
