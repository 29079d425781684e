"""Everything that somebody should hear of, in one shape for `status` and for alerts."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import takewhile

import duckdb

from ..home.acknowledgements import Acknowledgement, log_acknowledgement
from ..home.errors import PaperhouseError
from ..home.fetches import Fetch, read_fetches
from ..home.history import Run, read_runs
from ..home.layout import Home
from ..home.lock import is_being_written
from ..home.settings import load_settings
from ..warehouse.access import open_published
from ..warehouse.integrity import require_whole_journal
from ..warehouse.statements import statement


@dataclass(frozen=True)
class Problem:
    """`kind` is incident, file, run, fetch, due, settings, or a damaged part. Its id is stable."""

    id: str
    kind: str
    severity: str
    message: str
    is_open: bool = True


@dataclass
class Findings:
    """`unknown` has the kinds that could not be looked for, which is not to say that they ended."""

    problems: list[Problem] = field(default_factory=list)
    unknown: set[str] = field(default_factory=set)


def find_problems(home: Home) -> Findings:
    findings = Findings()
    _add_published(home, findings)
    _add_failed_runs(home, findings)
    try:
        require_whole_journal(home)
    except PaperhouseError as error:
        findings.problems.append(error_problem("journal", error, str(error)))
    try:
        declared = load_settings(home).feeds
    except PaperhouseError as error:
        edited = home.settings_file.stat().st_mtime_ns
        findings.problems.append(error_problem("settings", edited, str(error)))
        findings.unknown.add("fetch")
    else:
        fetches = read_fetches(home)
        for feed in declared:
            findings.problems += _failed_fetches([each for each in fetches if each.feed == feed])
    return findings


def acknowledge(home: Home, incident_id: str, note: str | None = None) -> Acknowledgement:
    """Acknowledge an incident, or any other problem that `status` lists. It waits for no run."""
    if incident_id not in {problem.id for problem in find_problems(home).problems}:
        raise PaperhouseError(
            f"Nothing has the id {incident_id}. `paperhouse status` lists what is open."
        )
    return log_acknowledgement(home, incident_id, note)


def ended_runs(home: Home) -> list[Run]:
    """Every run but the one under way, which the history cannot tell from one that was killed."""
    # The lock is probed before and after, since a run may end or begin in between.
    was_running = is_being_written(home)
    runs = read_runs(home)
    if runs and runs[-1].status == "interrupted" and (was_running or is_being_written(home)):
        runs.pop()
    return runs


def error_problem(kind: str, cause: object, message: str) -> Problem:
    digest = hashlib.sha256(str(cause).encode()).hexdigest()[:12]
    return Problem(f"{kind}-{digest}", kind, "error", message)


def _add_published(home: Home, findings: Findings) -> None:
    try:
        with open_published(home) as db:
            rows = db.execute(statement("status/published_problems")).fetchall()
        findings.problems += (Problem(*row) for row in rows)
    except (PaperhouseError, duckdb.Error) as error:
        findings.unknown |= {"incident", "file"}
        # An older release's file lacks tables, and the next run makes it again.
        if home.warehouse.exists() and not isinstance(error, duckdb.CatalogException):
            written = home.warehouse.stat().st_mtime_ns
            findings.problems.append(error_problem("warehouse", written, str(error)))


def _add_failed_runs(home: Home, findings: Findings) -> None:
    """Runs that fail one after another are one problem."""
    runs = ended_runs(home)
    if failed := list(takewhile(lambda run: run.status != "succeeded", reversed(runs))):
        count = "The last run" if len(failed) == 1 else f"The last {len(failed)} runs"
        cause = failed[0].message or "Its process was stopped before it could finish."
        findings.problems.append(
            error_problem("run", failed[-1].run_id, f"{count} failed. {cause}")
        )


def _failed_fetches(fetches: list[Fetch]) -> Iterator[Problem]:
    if failed := list(takewhile(lambda fetch: fetch.error, reversed(fetches))):
        latest, first = failed[0], failed[-1]
        message = f"{latest.feed}: The last fetch failed. {latest.error}"
        yield error_problem("fetch", (first.feed, first.at), message)
