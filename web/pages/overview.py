"""Is the data healthy now?"""

from typing import Annotated

from fastapi import APIRouter, Form, HTTPException
from fastapi.responses import HTMLResponse, RedirectResponse

from ...alerts.problems import acknowledge
from ...home.errors import PaperhouseError
from ..health import read_health
from ..visit import CurrentVisit
from ..wording import segment

router = APIRouter()


@router.get("/")
def overview(visit: CurrentVisit) -> HTMLResponse:
    return visit.render("overview", health=read_health(visit.home, visit.data))


@router.post("/acknowledgements")
def acknowledge_problem(
    visit: CurrentVisit,
    problem: Annotated[str, Form()],
    note: Annotated[str, Form(max_length=500)] = "",
    feed: Annotated[str, Form()] = "",
) -> RedirectResponse:
    """With a feed, the answer leads back to that feed's page."""
    try:
        acknowledge(visit.home, problem, note.strip())
    except PaperhouseError as error:
        raise HTTPException(404, str(error)) from error
    visit.site.runner.request()
    back = f"/feeds/{segment(feed)}#incident-{segment(problem)}" if feed else "/"
    return RedirectResponse(back, 303)
