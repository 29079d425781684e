"""Each feed's figures over time, with what was expected, and its incidents."""

import tomllib
from pathlib import Path
from typing import Annotated, Literal

from fastapi import APIRouter, Query
from fastapi.responses import HTMLResponse

from ..charts import Chart, Series, shaded
from ..health import read_incidents
from ..snapshots import Row
from ..visit import CurrentVisit, found

router = APIRouter()

ALL_DAYS = 36_500
# The monitors that watch how much comes; the others watch what it is like.
COUNTS = ("new_papers", "records")
COUNTING_MONITORS = ("missing", "volume", "replay")
FIGURES = tomllib.loads((Path(__file__).parent.parent / "figures.toml").read_text("utf-8"))


@router.get("/feeds")
def feeds(visit: CurrentVisit) -> HTMLResponse:
    return visit.render(
        "feeds",
        feeds=visit.data.remembered("feeds"),
        incidents=read_incidents(visit.home, visit.data),
    )


@router.get("/feeds/{name:path}")
def feed(
    visit: CurrentVisit,
    name: str,
    figures: Literal["", "missing", "category"] = "",
    days: Annotated[int, Query(ge=1, le=ALL_DAYS)] = 120,
) -> HTMLResponse:
    by_name = {feed["feed"]: feed for feed in visit.data.remembered("feeds")}
    feed = found(by_name.get(name), f"No feed is called “{name}”.")
    incidents = [each for each in read_incidents(visit.home, visit.data) if each["feed"] == name]
    profiles = visit.data.rows("feed_profiles", feed=name, family=figures, days=days)
    order = {figure: place for place, figure in enumerate(FIGURES)}
    profiles.sort(key=lambda profile: order.get(profile["figure"], len(order)))
    return visit.render(
        "feed",
        feed=feed,
        incidents=incidents,
        charts=[_chart(profile, incidents) for profile in profiles],
        figures=figures,
        days=days,
        spans={30: "30 days", 120: "120 days", ALL_DAYS: "All"},
    )


def _chart(profile: Row, incidents: list[Row]) -> Chart:
    family, colon, rest = profile["figure"].partition(":")
    title, number_format = FIGURES.get(family + colon, (profile["figure"], ",.3~r"))
    is_count = profile["figure"] in COUNTS
    related = [each for each in incidents if (each["monitor"] in COUNTING_MONITORS) == is_count]
    series = [
        Series("Seen", "line", "blue", profile["seen"], profile["lows"], profile["highs"]),
        Series("Outside the band", "flag", "error", profile["outliers"]),
    ]
    return Chart(
        title.replace("{}", rest),
        "days",
        profile["days"],
        series,
        number_format,
        incidents=shaded(related),
    )
