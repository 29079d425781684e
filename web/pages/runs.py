"""The runs. They are read from the home's log, which has even those that could publish nothing."""

from fastapi import APIRouter
from fastapi.responses import HTMLResponse, RedirectResponse

from ..activity import latest_runs, runs_stamp
from ..charts import Chart, Series
from ..paging import PageNumber, slice_page
from ..snapshots import Row
from ..visit import CurrentVisit, Visit, found

router = APIRouter()

RUNS_PER_PAGE = 50


@router.get("/runs")
def runs(visit: CurrentVisit, page: PageNumber = 1) -> HTMLResponse:
    stamp = runs_stamp(visit.home)
    listed = slice_page(_latest_first(visit), page, RUNS_PER_PAGE)
    return visit.render("runs", page=listed, runs_stamp=stamp)


@router.post("/runs")
def start_run(visit: CurrentVisit) -> RedirectResponse:
    visit.site.runner.request()
    return RedirectResponse("/runs", 303)


@router.get("/runs/{run_id}")
def run(visit: CurrentVisit, run_id: str) -> HTMLResponse:
    by_id = {run["run_id"]: run for run in _latest_first(visit)}
    run = found(by_id.get(run_id), f"No run has the id “{run_id}”.")
    steps = run["seconds_by_step"]
    seconds = Series("Seconds", "bar", "blue", list(steps.values()))
    return visit.render(
        "run",
        run=run,
        steps=Chart("Seconds per step", "names", list(steps), [seconds], ",.2~f"),
        results=visit.data.rows("run_checks", run=run_id) if visit.stamp else [],
    )


def _latest_first(visit: Visit) -> list[Row]:
    return [
        vars(run) | {"seconds": sum(run.seconds_by_step.values())}
        for run in latest_runs(visit.home)
    ]
