"""Is the data healthy now, and who has seen what is not?"""

from typing import Annotated

from fastapi import APIRouter, Form, HTTPException
from fastapi.responses import HTMLResponse, RedirectResponse
from pydantic import BaseModel, Field

from ...alerts.problems import acknowledge, reopen
from ...home.errors import PaperhouseError
from ..activity import runs_stamp
from ..health import read_health
from ..visit import CurrentVisit
from ..wording import segment

router = APIRouter()


class Seen(BaseModel):
    """`replaces` is the note that the form showed. The answer leads `back`, or to the `feed`."""

    problem: list[str]
    note: str = Field("", max_length=2_000)
    replaces: str | None = None
    back: str = Field("/", pattern=r"^/(\w.*)?$")
    feed: str = ""

    def answer(self) -> RedirectResponse:
        page = f"/feeds/{segment(self.feed)}" if self.feed else self.back
        return RedirectResponse(f"{page}#incident-{segment(self.problem[0])}", 303)


@router.get("/")
def overview(visit: CurrentVisit) -> HTMLResponse:
    stamp = runs_stamp(visit.home)
    return visit.render("overview", health=read_health(visit.home, visit.data), runs_stamp=stamp)


@router.post("/acknowledgements")
def acknowledge_problems(visit: CurrentVisit, seen: Annotated[Seen, Form()]) -> RedirectResponse:
    try:
        acknowledge(visit.home, seen.problem, seen.note.strip(), seen.replaces)
    except PaperhouseError as error:
        raise HTTPException(404, str(error)) from error
    return seen.answer()


@router.post("/acknowledgements/undo")
def reopen_problem(visit: CurrentVisit, seen: Annotated[Seen, Form()]) -> RedirectResponse:
    try:
        reopen(visit.home, seen.problem[0])
    except PaperhouseError as error:
        raise HTTPException(404, str(error)) from error
    return seen.answer()
