"""Everything that somebody should hear of, in one shape for `status` and for alerts."""

import hashlib
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby, takewhile

import duckdb

from ..home.acknowledgements import Acknowledgement, log_acknowledgement
from ..home.errors import PaperhouseError
from ..home.fetches import Fetch, read_fetches
from ..home.history import STOPPED, Run, read_runs
from ..home.layout import Home
from ..home.lock import is_being_written
from ..home.settings import load_settings
from ..warehouse.access import open_published
from ..warehouse.integrity import require_whole_journal
from ..warehouse.statements import statement

# Not a lone whole number, which may be a line or an HTTP status.
FIGURES = re.compile(r"[\d.]+ ?(?:[KMGT]i?B|bytes|seconds|s)\b|\d+(?:[-:]\d+)+")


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
    """Neither `unknown` nor `unended` is among the problems, which is not to say that they ended.

    The first has the kinds that could not be looked for, and the second the ids of problems that
    another has taken the place of.
    """

    problems: list[Problem] = field(default_factory=list)
    unknown: set[str] = field(default_factory=set)
    unended: set[str] = field(default_factory=set)


def find_problems(home: Home) -> Findings:
    findings = Findings()
    _add_published(home, findings)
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
            _add_failed_fetches(feed, [each for each in fetches if each.feed == feed], findings)
    _add_failed_runs(home, findings)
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
    failed = list(takewhile(lambda run: run.status != "succeeded", reversed(ended_runs(home))))
    if not failed:
        return
    runs = "The last run" if len(failed) == 1 else f"The last {len(failed)} runs"
    causes = [(run.run_id, run.message or STOPPED) for run in failed]
    _add_failures(findings, "run", f"{runs} failed.", causes)
    # While the settings are still at fault, their own problem says so.
    if any(each.kind == "settings" and each.message == causes[0][1] for each in findings.problems):
        findings.unended.add(findings.problems.pop().id)


def _add_failed_fetches(feed: str, fetches: list[Fetch], findings: Findings) -> None:
    if failed := list(takewhile(lambda fetch: fetch.error, reversed(fetches))):
        causes = [((feed, fetch.at), str(fetch.error)) for fetch in failed]
        _add_failures(findings, "fetch", f"{feed}: The last fetch failed.", causes)


def _add_failures(
    findings: Findings, kind: str, opening: str, causes: Sequence[tuple[object, str]]
) -> None:
    """Failures in a row, the latest first, are one problem for as long as their cause is the same.

    So an acknowledgement hides no other cause. Sizes and times in a message do not count.
    """
    streaks = [list(each) for _, each in groupby(causes, lambda it: FIGURES.sub("", it[1]))]
    latest, *earlier = (
        error_problem(kind, streak[-1][0], f"{opening} {streak[0][1]}") for streak in streaks
    )
    findings.problems.append(latest)
    findings.unended.update(problem.id for problem in earlier)
