"""Everything that somebody should hear of, in one shape for `status` and for alerts."""

import hashlib
import re
from collections.abc import Sequence
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from itertools import groupby, takewhile

import duckdb

from ..home.acknowledgements import (
    log_acknowledgement,
    read_acknowledgements,
    withdraw_acknowledgement,
)
from ..home.errors import PaperhouseError
from ..home.fetches import Fetch, read_fetches
from ..home.history import STOPPED, Run, read_runs
from ..home.layout import Home
from ..home.lock import is_being_written
from ..home.settings import load_settings
from ..warehouse.access import open_published
from ..warehouse.integrity import require_whole_journal
from ..warehouse.statements import statement
from .repairs import find_repairs

# Not a lone whole number, which may be a line or an HTTP status.
FIGURES = re.compile(r"[\d.]+ ?(?:[KMGT]i?B|bytes|seconds|s)\b|\d+(?:[-:]\d+)+")


@dataclass(frozen=True)
class Problem:
    """`kind` is incident, file, run, fetch, due, settings, or a damaged part. Its id is stable.

    A caution is of the kind silence, quarantine or file.
    """

    id: str
    kind: str
    severity: str
    message: str
    is_open: bool = True
    feed: str | None = None
    acknowledged_at: datetime | None = None
    note: str | None = None


@dataclass
class Findings:
    """Neither `unknown` nor `unended` is among the problems, which is not to say that they ended.

    The first has the kinds that could not be looked for, and the second the ids of problems that
    another has taken the place of. `cautions` are worth a look, but fail nothing and alert nobody.
    """

    problems: list[Problem] = field(default_factory=list)
    cautions: list[Problem] = field(default_factory=list)
    unknown: set[str] = field(default_factory=set)
    unended: set[str] = field(default_factory=set)


def find_problems(home: Home, published: Findings | None = None) -> Findings:
    """`published` is what `find_published_problems` gave, for a caller that has kept it."""
    findings = deepcopy(published) if published else find_published_problems(home)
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


def find_published_problems(home: Home) -> Findings:
    """The incidents, the files' problems and the cautions, which hold for a publish and a day."""
    try:
        with open_published(home) as db:
            return _read_published(home, db)
    except (PaperhouseError, duckdb.Error) as error:
        findings = Findings(unknown={"incident", "file"})
        # An older release's file lacks tables, and the next run makes it again.
        if home.warehouse.exists() and not isinstance(error, duckdb.CatalogException):
            written = home.warehouse.stat().st_mtime_ns
            findings.problems.append(error_problem("warehouse", written, str(error)))
        return findings


def with_acknowledgements(home: Home, problems: list[Problem]) -> list[Problem]:
    seen = read_acknowledgements(home)
    return [
        replace(each, acknowledged_at=seen[each.id].acknowledged_at, note=seen[each.id].note)
        if each.id in seen
        else each
        for each in problems
    ]


def acknowledge(
    home: Home, ids: str | Sequence[str], note: str | None = None, replaces: str | None = None
) -> None:
    """Acknowledge incidents, or anything else that `status` lists. It waits for no run."""
    ids = [ids] if isinstance(ids, str) else ids
    findings = find_problems(home)
    known = {problem.id for problem in findings.problems + findings.cautions}
    if unknown := [each for each in ids if each not in known]:
        raise PaperhouseError(
            f"Nothing has the id {unknown[0]}. `paperhouse status` lists what is open."
        )
    for each in ids:
        log_acknowledgement(home, each, note, replaces)


def reopen(home: Home, problem_id: str) -> None:
    """Take an acknowledgement back, with its note."""
    if problem_id not in read_acknowledgements(home):
        raise PaperhouseError(f"Nothing with the id {problem_id} is acknowledged.")
    withdraw_acknowledgement(home, problem_id)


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


def _read_published(home: Home, db: duckdb.DuckDBPyConnection) -> Findings:
    rows = db.execute(statement("status/published_problems")).fetchall()
    findings, repairs = Findings(), {}
    # An older release's file does not tell which run loaded what.
    with suppress(duckdb.CatalogException, duckdb.BinderException):
        repairs = find_repairs(home, db)
    for problem in (Problem(*row) for row in rows):
        repair = repairs.get(problem.id)
        findings.problems.append(replace(problem, is_open=False) if repair else problem)
        if problem.is_open and repair and not repair.is_certain:
            message = (
                f"{repair.feed}: {repair.file_name} has loaded, and is taken for a good copy of the"
                f" file of that name in {problem.feed}, which had not."
            )
            findings.cautions.append(replace(problem, severity="warning", message=message))
    parameters = {
        "today": datetime.now(UTC).date(),
        "repaired": [*repairs],
        "reported": [problem.id for problem in findings.problems if problem.is_open],
    }
    for name, kind, message, feed in db.execute(
        statement("status/cautions"), parameters
    ).fetchall():
        findings.cautions.append(Problem(name, kind, "warning", message, feed=feed))
    return findings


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
