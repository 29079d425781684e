"""Everything on the overview, which the report shows too."""

from dataclasses import dataclass

from ..alerts.problems import Problem
from ..home.acknowledgements import read_acknowledgements
from ..home.layout import Home
from ..orchestration.status import Status, read_status
from .charts import Chart, Series, column, shaded
from .snapshots import Row, Snapshot
from .wording import segment

SEVERITY_ORDER = ("error", "warning", "info")
PAGE_OF_KIND = {"run": "/runs", "fetch": "/feeds", "due": "/feeds"}


@dataclass(frozen=True)
class Health:
    status: Status
    totals: Row
    checks: list[Row]
    feeds: list[Row]
    incidents: list[Row]
    notices: list[Row]
    volume: Chart

    @property
    def problems(self) -> list[Problem]:
        """What is open, the gravest first and then the latest."""
        latest_first = reversed(self.status.open)
        return sorted(latest_first, key=lambda problem: SEVERITY_ORDER.index(problem.severity))

    @property
    def failing_checks(self) -> list[Row]:
        return [check for check in self.checks if check["state"] == "failing"]

    def cause_of(self, problem: Problem) -> str | None:
        """The address of the page that explains a problem."""
        if problem.kind == "file":
            return f"/files/{segment(problem.id)}"
        for incident in self.incidents:
            if incident["incident_id"] == problem.id:
                return f"/feeds/{segment(incident['feed'])}#incident-{segment(problem.id)}"
        return PAGE_OF_KIND.get(problem.kind)


def read_health(home: Home, data: Snapshot) -> Health:
    incidents = read_incidents(home, data)
    return Health(
        status=read_status(home),
        totals=data.remembered("totals")[0],
        checks=data.remembered("checks"),
        feeds=data.remembered("feeds"),
        incidents=incidents,
        notices=data.remembered("notices"),
        volume=_volume(data.remembered("volume"), incidents),
    )


def read_incidents(home: Home, data: Snapshot) -> list[Row]:
    """With the acknowledgements that no run has published yet."""
    seen = read_acknowledgements(home)
    return [
        incident | {"acknowledgement": seen.get(incident["incident_id"])}
        for incident in data.remembered("incidents")
    ]


def _volume(days: list[Row], incidents: list[Row]) -> Chart:
    series = [
        Series("New papers", "bar", "blue", column(days, "new_papers")),
        Series("Seen before", "bar", "faint", column(days, "repeats")),
        Series("Quarantined", "bar", "error", column(days, "quarantined"), is_hatched=True),
    ]
    return Chart(
        "Records by day of arrival",
        "days",
        column(days, "day"),
        series,
        incidents=shaded(incidents),
    )
