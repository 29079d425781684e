"""All the monitors, on one feed."""

import hashlib
from dataclasses import asdict, dataclass
from datetime import UTC, date, datetime, time, tzinfo
from statistics import median

import polars as pl

from ...schema.monitoring import FEED_PROFILES, INCIDENTS
from .days import RECENT_DAYS, Day
from .drift import judge_drift
from .fields import find_changed_fields
from .findings import Incident, Observation
from .missing import find_missing
from .replay import find_replays
from .rhythm import ONE_DAY, Rhythm
from .volume import judge_volume


@dataclass(frozen=True)
class Declaration:
    """What the settings say of a feed. Without weekdays, its rhythm is learned."""

    since: date
    weekdays: frozenset[int] | None = None
    due_by: time = time.max
    zone: tzinfo = UTC

    def deadline(self, on: date) -> datetime:
        return datetime.combine(on, self.due_by, self.zone).astimezone(UTC)

    def last_day_over(self, now: datetime) -> date:
        today = now.astimezone(self.zone).date()
        return today if self.deadline(today) <= now else today - ONE_DAY


@dataclass(frozen=True)
class Verdict:
    incidents: pl.DataFrame
    profiles: pl.DataFrame
    rhythm: str | None
    next_due_at: datetime | None


def watch_feed(
    feed: str, days: list[Day], now: datetime, declaration: Declaration | None = None
) -> Verdict:
    """Judge a feed up to its latest file, and a declared feed up to now."""
    dates = [day.on for day in days]
    if declaration:
        first = min(dates, default=declaration.since)
        last = max(*dates, first - ONE_DAY, declaration.last_day_over(now))
    else:
        first, last = dates[0], dates[-1]
    rhythm = Rhythm(declaration.weekdays if declaration else None)
    slots = list(rhythm.walk(days, first, last))

    whole_slots = slots[:-1] if _is_still_arriving(days, now) and last == dates[-1] else slots
    off_volume, observations = judge_volume(whole_slots)
    observations += [Observation(day.on, "records", day.records) for day in days]
    incidents = find_missing(slots) + find_replays(whole_slots) + off_volume
    if days:
        # A broken file is one incident, though its few papers are unusual in other ways too.
        too_small = {each.day for each in observations if each.value < (each.expected_low or 0)}
        drifts, drift_observations = judge_drift(days, too_small)
        incidents += find_changed_fields(days) + drifts
        observations += drift_observations

    next_due = rhythm.next_due(last)
    return Verdict(
        _incident_rows(feed, incidents),
        _profile_rows(feed, observations),
        rhythm.description,
        declaration.deadline(next_due) if declaration and next_due else None,
    )


def _is_still_arriving(days: list[Day], now: datetime) -> bool:
    """A feed of several files a day has not sent too little just because it is morning."""
    if len(days) < 2 or days[-1].on < now.astimezone().date():
        return False
    return days[-1].files < median(day.files for day in days[-RECENT_DAYS - 1 : -1])


def _incident_rows(feed: str, incidents: list[Incident]) -> pl.DataFrame:
    def id_of(incident: Incident) -> str:
        identity = f"{feed}\n{incident.monitor}\n{incident.first_day}"
        return "i" + hashlib.sha256(identity.encode()).hexdigest()[:12]

    rows = [asdict(each) | {"feed": feed, "incident_id": id_of(each)} for each in incidents]
    return pl.DataFrame(rows, INCIDENTS.schema).sort("first_day", "monitor")


def _profile_rows(feed: str, observations: list[Observation]) -> pl.DataFrame:
    schema = {name: FEED_PROFILES.schema[name] for name in Observation._fields}
    rows = pl.DataFrame([tuple(each) for each in observations], schema, orient="row")
    return FEED_PROFILES.conform(rows.fill_nan(None).with_columns(feed=pl.lit(feed)))
