"""Each feed's figures over time, with what was expected, and its incidents."""

from datetime import UTC, date, datetime, timedelta
from typing import Annotated, Literal

from fastapi import APIRouter, Query
from fastapi.responses import HTMLResponse

from ..feed_charts import profile_charts
from ..health import read_feeds, read_incidents
from ..visit import CurrentVisit, found

router = APIRouter()

ALL_DAYS = 36_500
SPANS = {30: "30 days", 120: "120 days", ALL_DAYS: "All"}


@router.get("/feeds")
def feeds(visit: CurrentVisit) -> HTMLResponse:
    incidents = read_incidents(visit.home, visit.data)
    return visit.render("feeds", feeds=read_feeds(visit.data), incidents=incidents)


@router.get("/feeds/{name:path}")
def feed(
    visit: CurrentVisit,
    name: str,
    figures: Literal["", "missing", "category"] = "",
    days: Annotated[int | None, Query(ge=1, le=ALL_DAYS)] = None,
    until: date | None = None,
    incident: str = "",
) -> HTMLResponse:
    """The charts end `until`, else soon after the chosen incident begins, else with the feed."""
    by_name = {feed["feed"]: feed for feed in read_feeds(visit.data)}
    feed = found(by_name.get(name), f"No feed is called “{name}”.")
    incidents = [each for each in read_incidents(visit.home, visit.data) if each["feed"] == name]
    chosen = next((each for each in incidents if each["incident_id"] == incident), None)
    days = days or (30 if chosen else 120)
    span = timedelta(days)

    known = [
        feed["first_arrived_on"],
        feed["last_arrived_on"],
        *(it["last_day"] for it in incidents),
    ]
    earliest, latest = (
        end(filter(None, known), default=datetime.now(UTC).date()) for end in (min, max)
    )
    until = until or (chosen["first_day"] + span / 3 if chosen else latest)
    last = min(max(until, earliest + span - timedelta(1)), latest)
    first = last - min(span - timedelta(1), last - earliest)
    profiles = visit.data.rows("feed_profiles", feed=name, family=figures, first=first, last=last)
    return visit.render(
        "feed",
        feed=feed,
        incidents=incidents,
        chosen=chosen,
        charts=profile_charts(profiles, incidents, (first, last)),
        figures=figures,
        days=days,
        spans=SPANS,
        shown=(first, last),
        earlier=first - timedelta(1) if first > earliest else None,
        later=last + span if last < latest else None,
    )
