"""The runs. They are read from the home's log, which has even those that could publish nothing."""

from dataclasses import asdict

from fastapi import APIRouter
from fastapi.responses import HTMLResponse

from ...home.history import read_runs
from ...home.layout import Home
from ...home.lock import is_being_written
from ..charts import Chart, Series
from ..paging import PageNumber, slice_page
from ..snapshots import Row
from ..visit import CurrentVisit, found

router = APIRouter()

RUNS_PER_PAGE = 50


@router.get("/runs")
def runs(visit: CurrentVisit, page: PageNumber = 1) -> HTMLResponse:
    return visit.render("runs", page=slice_page(_latest_first(visit.home), page, RUNS_PER_PAGE))


@router.get("/runs/{run_id}")
def run(visit: CurrentVisit, run_id: str) -> HTMLResponse:
    by_id = {run["run_id"]: run for run in _latest_first(visit.home)}
    run = found(by_id.get(run_id), f"No run has the id “{run_id}”.")
    steps = run["seconds_by_step"]
    seconds = Series("Seconds", "bar", "blue", list(steps.values()))
    return visit.render(
        "run",
        run=run,
        steps=Chart("Seconds per step", "names", list(steps), [seconds], ",.2~f"),
        results=visit.data.rows("run_checks", run=run_id) if visit.stamp else [],
    )


def _latest_first(home: Home) -> list[Row]:
    runs = [
        asdict(run) | {"seconds": sum(run.seconds_by_step.values())}
        for run in reversed(read_runs(home))
    ]
    if runs and runs[0]["status"] == "interrupted" and is_being_written(home):
        runs[0]["status"] = "running"
    return runs
