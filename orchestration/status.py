"""How a home is doing, as plain data. It answers even if the warehouse cannot be opened."""

from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date, datetime

import duckdb

from ..alerts.problems import (
    Findings,
    Problem,
    ended_runs,
    error_problem,
    find_problems,
    find_published_problems,
    with_acknowledgements,
)
from ..home.errors import PaperhouseError
from ..home.history import Run, now
from ..home.layout import Home
from ..home.lock import is_being_written
from ..home.migrations import stored_version
from ..warehouse.access import open_published
from ..warehouse.integrity import find_faults
from ..warehouse.provenance import Published, last_published
from ..warehouse.statements import statement
from .attempts import look_for_work


@dataclass(frozen=True)
class FeedStatus:
    feed: str
    rhythm: str | None
    papers: int
    last_arrived_on: date | None
    last_new_paper_on: date | None
    next_due_at: datetime | None


@dataclass
class Status:
    """`papers` is None without a readable warehouse. Times are in UTC.

    `cautions` and the `ended` incidents are those that nobody has acknowledged. They fail nothing.
    """

    home: str
    papers: int | None = None
    is_running: bool = False
    last_run: Run | None = None
    pending: list[str] = field(default_factory=list)
    feeds: list[FeedStatus] = field(default_factory=list)
    open: list[Problem] = field(default_factory=list)
    acknowledged: list[Problem] = field(default_factory=list)
    not_applied: list[str] = field(default_factory=list)
    cautions: list[Problem] = field(default_factory=list)
    ended: list[Problem] = field(default_factory=list)

    @property
    def is_healthy(self) -> bool:
        return not self.open


@dataclass
class Publish:
    """What a status takes from the warehouse. It holds until the next publish, or the next day."""

    published: Published
    findings: Findings
    papers: int | None = None
    feeds: list[FeedStatus] = field(default_factory=list)
    not_applied: list[str] = field(default_factory=list)


def read_publish(home: Home) -> Publish:
    publish = Publish(last_published(home), find_published_problems(home))
    # What fails here is among the findings.
    with suppress(PaperhouseError, duckdb.Error), open_published(home) as db:
        publish.papers = len(db.table("core.papers"))
        publish.feeds = [
            FeedStatus(*row) for row in db.execute(statement("status/feeds")).fetchall()
        ]
        publish.not_applied = [": ".join(row) for row in db.table("core.notices").fetchall()]
    return publish


def read_status(home: Home, publish: Publish | None = None, *, verify: bool = False) -> Status:
    """With `verify` it reads every byte of the archive and the warehouse too."""
    status = Status(str(home.root))
    if not stored_version(home):
        message = (
            f"Nothing has been loaded into {home.root}. Load a file with `paperhouse run FILE`,"
            " or name another home with --home."
        )
        status.open.append(error_problem("warehouse", "absent", message))
        return status

    if verify:
        status.open += (error_problem(part, text, text) for part, text in find_faults(home))
    status.is_running = is_being_written(home)
    runs = ended_runs(home)
    status.last_run = runs[-1] if runs else None
    publish = publish or read_publish(home)
    status.papers, status.feeds = publish.papers, publish.feeds
    status.not_applied = publish.not_applied
    with suppress(PaperhouseError, duckdb.Error):
        if not status.is_running:
            status.pending = look_for_work(home, publish.published, settled_only=False).reasons

    findings = find_problems(home, publish.findings)
    for problem in with_acknowledgements(home, findings.problems):
        if problem.is_open:
            (status.acknowledged if problem.acknowledged_at else status.open).append(problem)
        elif problem.kind == "incident" and not problem.acknowledged_at:
            status.ended.append(problem)
    for caution in with_acknowledgements(home, findings.cautions):
        (status.acknowledged if caution.acknowledged_at else status.cautions).append(caution)
    if not status.is_running:
        status.open += _overdue(status.feeds)
    return status


def _overdue(feeds: list[FeedStatus]) -> list[Problem]:
    """The next run turns these into incidents. Without them, a dead scheduler would look well."""
    return [
        error_problem(
            "due",
            (feed.feed, feed.next_due_at),
            f"{feed.feed}: A file was due at {feed.next_due_at:%Y-%m-%d %H:%M} UTC, and there has"
            " been no run since. `paperhouse run` looks for it.",
        )
        for feed in feeds
        if feed.next_due_at and feed.next_due_at <= datetime.fromisoformat(now())
    ]
