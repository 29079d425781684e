"""The runs. They are read from the home's log, which has even those that could publish nothing."""

from itertools import takewhile
from typing import Literal

from fastapi import APIRouter, HTTPException
from fastapi.responses import HTMLResponse, RedirectResponse

from ...home.history import Run
from ...home.journal import Arrival, Journal
from ..activity import latest_runs, runs_stamp
from ..charts import Chart, Series
from ..health import read_repairs
from ..marking import changed_words, near_changes
from ..paging import PageNumber, fetch_page, slice_page
from ..visit import CurrentVisit, Visit, found
from ..wording import segment

router = APIRouter()

RUNS_PER_PAGE = 50
CHANGES_PER_PAGE = 20
FILES_SHOWN = 10


@router.get("/runs")
def runs(visit: CurrentVisit, page: PageNumber = 1) -> HTMLResponse:
    stamp = runs_stamp(visit.home)
    listed = slice_page([*map(vars, latest_runs(visit.home))], page, RUNS_PER_PAGE)
    return visit.render("runs", page=listed, runs_stamp=stamp)


@router.post("/runs")
def start_run(visit: CurrentVisit) -> RedirectResponse:
    visit.site.runner.request()
    return RedirectResponse("/runs", 303)


@router.get("/runs/{run_id}")
def run(
    visit: CurrentVisit,
    run_id: str,
    change: Literal["", "added", "changed", "removed"] = "",
    page: PageNumber = 1,
) -> HTMLResponse:
    stamp, run, journal = runs_stamp(visit.home), find_run(visit, run_id), Journal(visit.home)
    steps = run.seconds_by_step
    seconds = Series("Seconds", "bar", "blue", list(steps.values()))
    files = changes = None
    if run.status == "succeeded":
        only = [each.file_id for each in journal.read_by(run.readings)]
        files = fetch_page(visit.data, "files", 1, FILES_SHOWN, q="", feed="", show="", only=only)
        changes = fetch_page(
            visit.data, "run_changes", page, CHANGES_PER_PAGE, run=run_id, change=change
        )
    return visit.render(
        "run",
        run=run,
        runs_stamp=stamp,
        files=files,
        repairs=read_repairs(visit.data) if files else {},
        waiting=_waiting_since(visit, run, journal),
        undoable=len(_undoable(run, journal)),
        changes=changes,
        change=change,
        changed_words=lambda before, after: near_changes(changed_words(before, after)),
        steps=Chart("Seconds per step", "names", list(steps), [seconds], ",.2~f"),
        results=visit.data.rows("run_checks", run=run_id) if visit.stamp else [],
    )


@router.post("/runs/{run_id}/undo")
def undo(visit: CurrentVisit, run_id: str) -> RedirectResponse:
    if not _undoable(find_run(visit, run_id), Journal(visit.home)):
        raise HTTPException(400, "No file stands as this run loaded it, so nothing is to undo.")
    visit.site.runner.request("undo", run_id)
    return RedirectResponse(f"/runs/{segment(run_id)}", 303)


def find_run(visit: Visit, run_id: str) -> Run:
    by_id = {run.run_id: run for run in latest_runs(visit.home)}
    return found(by_id.get(run_id), f"No run has the id “{run_id}”.")


def files_of_run(visit: Visit, run_id: str) -> list[str] | None:
    """For a filter, which takes all files if it names no run."""
    if not run_id:
        return None
    return [each.file_id for each in Journal(visit.home).read_by(find_run(visit, run_id).readings)]


def _undoable(run: Run, journal: Journal) -> dict[str, Arrival]:
    return journal.without(run.readings) if run.status == "succeeded" else {}


def _waiting_since(visit: Visit, run: Run, journal: Journal) -> list[Arrival]:
    """The files that no run has published, if none has succeeded since this one began."""
    runs = latest_runs(visit.home)
    unfinished = list(takewhile(lambda each: each.status != "succeeded", runs))
    if run not in unfinished:
        return []
    published = runs[len(unfinished)].last_entry if runs[len(unfinished) :] else 0
    return journal.read_by(range(published + 1, journal.length + 1))
