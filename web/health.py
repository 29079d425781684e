"""Everything on the overview, which the report shows too."""

from dataclasses import dataclass
from datetime import UTC, date, datetime
from urllib.parse import urlencode

from ..alerts.problems import Problem, with_acknowledgements
from ..alerts.repairs import Repair, find_repairs
from ..home.acknowledgements import read_acknowledgements
from ..home.layout import Home
from ..orchestration.status import Publish, Status, read_publish, read_status
from .charts import Chart
from .feed_charts import volume_chart
from .snapshots import Row, Snapshot
from .wording import segment

SEVERITY_ORDER = ("error", "warning", "info")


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


def page_of(problem: Problem) -> str | None:
    """The address of the page that explains a problem."""
    feed = f"/feeds/{segment(problem.feed or '')}"
    return {
        "run": "/runs",
        "fetch": "/feeds",
        "due": "/feeds",
        "file": f"/files/{segment(problem.id)}",
        "incident": f"{feed}?incident={problem.id}#incident-{problem.id}",
        "silence": feed,
        "quarantine": f"/findings?{urlencode({'severity': 'error', 'feed': problem.feed})}",
    }.get(problem.kind)


def read_health(home: Home, data: Snapshot) -> Health:
    incidents, repaired = read_incidents(home, data), tuple(read_repairs(data))
    status = read_status(home, _publish(data))
    return Health(
        status=status,
        totals=data.remembered("totals", repaired=repaired)[0],
        checks=data.remembered("checks", repaired=repaired),
        feeds=read_feeds(data),
        incidents=incidents,
        notices=data.remembered("notices"),
        volume=volume_chart(data.remembered("volume", repaired=repaired), incidents),
    )


def read_incidents(home: Home, data: Snapshot) -> list[Row]:
    """With the acknowledgements that no run has published yet."""
    seen = read_acknowledgements(home)
    return [
        incident | {"acknowledgement": seen.get(incident["incident_id"])}
        for incident in data.remembered("incidents")
    ]


def read_repairs(data: Snapshot) -> dict[str, Repair]:
    return data.kept(_repairs)


def read_problems(data: Snapshot) -> list[Problem]:
    """The cautions, then the incidents and the files' problems, whether open or not."""
    findings = _publish(data).findings
    return with_acknowledgements(data.home, findings.cautions + findings.problems)


def read_feeds(data: Snapshot) -> list[Row]:
    """The feeds, each with those of its problems and cautions that have not ended."""
    problems = read_problems(data)
    return [
        feed | {"problems": [it for it in problems if it.feed == feed["feed"] and it.is_open]}
        for feed in data.remembered("feeds")
    ]


def _repairs(data: Snapshot) -> dict[str, Repair]:
    with data.cursor() as cursor:
        return find_repairs(data.home, cursor)


def _publish(data: Snapshot) -> Publish:
    return data.kept(_publish_on, datetime.now(UTC).date())


def _publish_on(data: Snapshot, _: date) -> Publish:
    return read_publish(data.home)
