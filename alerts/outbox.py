"""Alerts are written down when they arise and ticked off when delivered, so each goes out once."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from datetime import UTC, datetime, timedelta

from filelock import FileLock

from ..home.durable import append_to_log, read_log
from ..home.history import now
from ..home.layout import Home
from ..schema.monitoring import SEVERITIES
from .problems import Findings, Problem

LONGEST_HOLD_SECONDS = 24 * 3600


@dataclass(frozen=True)
class Alert:
    """`event` is `opened`, `recovered`, or `past` for a problem that was over when first seen."""

    number: int
    event: str
    id: str
    kind: str
    severity: str
    message: str
    at: str


class Outbox:
    def __init__(self, home: Home) -> None:
        self._log = home.state / "alerts.jsonl"
        self._alerts: list[Alert] = []
        self._delivered = 0
        self.held_until = datetime.min.replace(tzinfo=UTC)
        for entry in read_log(self._log):
            if "delivered" in entry:
                self._delivered = entry["delivered"]
            elif "held_until" in entry:
                self.held_until = datetime.fromisoformat(entry["held_until"])
            else:
                self._alerts.append(Alert(**entry))

    @property
    def undelivered(self) -> list[Alert]:
        return self._alerts[self._delivered :]

    def notice(self, findings: Findings, min_severity: str) -> None:
        """Add an alert for each problem that has begun or ended since the last look."""
        latest = {alert.id: alert for alert in self._alerts}
        for problem in findings.problems:
            if SEVERITIES.index(problem.severity) < SEVERITIES.index(min_severity):
                continue
            if problem.id not in latest:
                self._add("opened" if problem.is_open else "past", problem)
            elif problem.is_open and latest[problem.id].event != "opened":
                self._add("opened", problem)

        present = {problem.id: problem for problem in findings.problems}
        for alert in latest.values():
            may_go_on = alert.kind in findings.unknown or alert.id in findings.unended
            if alert.event == "opened" and not may_go_on:
                gone = Problem(alert.id, alert.kind, alert.severity, alert.message, is_open=False)
                if not (problem := present.get(alert.id, gone)).is_open:
                    self._add("recovered", problem)

    def mark_delivered(self, through: Alert) -> None:
        append_to_log(self._log, [{"delivered": through.number, "at": now()}])
        self._delivered = through.number

    def hold(self, seconds: float) -> None:
        """Keep later runs, too, from posting for as long as the webhook has asked."""
        self.held_until = datetime.now(UTC) + timedelta(seconds=min(seconds, LONGEST_HOLD_SECONDS))
        append_to_log(self._log, [{"held_until": self.held_until.isoformat()}])

    def _add(self, event: str, problem: Problem) -> None:
        fields = (problem.id, problem.kind, problem.severity, problem.message)
        alert = Alert(len(self._alerts) + 1, event, *fields, at=now())
        append_to_log(self._log, [asdict(alert)])
        self._alerts.append(alert)


@contextmanager
def open_outbox(home: Home) -> Iterator[Outbox]:
    """It has a lock of its own, so that a slow webhook holds up no run."""
    with FileLock(home.root / ".alerts.lock"):
        yield Outbox(home)
