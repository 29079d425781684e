"""The notices in the corner of every page, which static/activity.js keeps asking for."""

from fastapi import APIRouter
from fastapi.responses import HTMLResponse

from ..activity import runs_stamp
from ..visit import CurrentVisit

router = APIRouter()


@router.get("/activity")
def activity(visit: CurrentVisit, publish: str = "", runs: str = "") -> HTMLResponse:
    """The stamps are those of the asking page. Only a page that shows runs sends `runs`."""
    return visit.render(
        "parts/activity",
        has_newer_data=publish != visit.stamp,
        has_newer_runs=bool(runs) and runs != runs_stamp(visit.home),
    )
