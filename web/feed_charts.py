"""Charts of what arrived by day, on which each incident shows, though its day had no file."""

import tomllib
from datetime import date, timedelta
from pathlib import Path
from typing import Any

from .charts import Chart, Series
from .snapshots import Row

# The monitors that watch how much comes; the others watch what it is like.
COUNTS = ("new_papers", "records")
COUNTING_MONITORS = ("missing", "volume", "replay")
FIGURES = tomllib.loads((Path(__file__).parent / "figures.toml").read_text("utf-8"))
IN_BRIEF = {
    "missing": "No file came when due",
    "volume": "Far fewer or more new papers than expected",
    "replay": "A replay of earlier papers",
    "fields": "The fields changed",
    "drift": "The profile changed",
}


def volume_chart(days: list[Row], incidents: list[Row]) -> Chart:
    by_day = {row["day"]: row for row in days}
    first = min(by_day, default=date.max)
    notes = _notes(incidents, first, date.max, "{feed}: {brief}")
    labels = sorted({*by_day, *notes})

    def counts(name: str) -> list[float | None]:
        return [by_day[day][name] if day in by_day else 0 for day in labels]

    series = [
        Series("New papers", "bar", "blue", counts("new_papers")),
        Series("Seen before", "bar", "faint", counts("repeats")),
        Series("Quarantined", "bar", "error", counts("quarantined"), is_hatched=True),
    ]
    return _chart("Records by day of arrival", labels, series, ",~r", notes, incidents)


def profile_charts(
    profiles: list[Row], incidents: list[Row], span: tuple[date, date]
) -> list[Chart]:
    order = {figure: place for place, figure in enumerate(FIGURES)}
    profiles = sorted(profiles, key=lambda profile: order.get(profile["figure"], len(order)))
    return [_profile_chart(profile, incidents, span) for profile in profiles]


def _profile_chart(profile: Row, incidents: list[Row], span: tuple[date, date]) -> Chart:
    family, colon, rest = profile["figure"].partition(":")
    title, number_format = FIGURES.get(family + colon, (profile["figure"], ",.3~r"))
    is_count = profile["figure"] in COUNTS
    related = [each for each in incidents if (each["monitor"] in COUNTING_MONITORS) == is_count]
    notes = _notes(related, *span, "{brief}")
    labels = sorted({*profile["days"], *(notes if is_count else ())})

    def values(name: str, without_file: int | None = None) -> list[Any]:
        by_day = dict(zip(profile["days"], profile[name], strict=True))
        return [by_day.get(day, without_file) for day in labels]

    has_band = any(low is not None for low in profile["lows"])
    series = [
        Series("Seen", "line", "blue", values("seen", 0), values("lows"), values("highs")),
        Series("Outside the band", "flag", "error", values("outliers", 0 if has_band else None)),
    ]
    return _chart(title.replace("{}", rest), labels, series, number_format, notes, related)


def _notes(incidents: list[Row], first: date, last: date, wording: str) -> dict[date, str]:
    notes: dict[date, list[str]] = {}
    for each in incidents:
        start, end = max(each["first_day"], first), min(each["last_day"], last)
        note = wording.format(feed=each["feed"], brief=IN_BRIEF[each["monitor"]])
        for offset in range((end - start).days + 1):
            notes.setdefault(start + timedelta(offset), []).append(note)
    return {day: "; ".join(each) for day, each in notes.items()}


def _chart(
    title: str,
    days: list[date],
    series: list[Series],
    number_format: str,
    notes: dict[date, str],
    incidents: list[Row],
) -> Chart:
    shown = [it for it in incidents if days and it["first_day"] <= days[-1]]
    return Chart(
        title,
        "days",
        days,
        series,
        number_format,
        notes=[notes.get(day) for day in days],
        notes_name="Incident",
        incidents=[{name: each[name] for name in ("first_day", "last_day")} for each in shown],
    )
