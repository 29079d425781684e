"""Like papers, and see what that suggests."""

from typing import Annotated, Literal

from fastapi import APIRouter, Form, HTTPException
from fastapi.responses import HTMLResponse, RedirectResponse

from ...home.corrections_file import add_correction
from ...home.errors import PaperhouseError
from ...transforms.corrections.correction import Correction
from ..paging import PageNumber, slice_page
from ..queries.likes import recommend, suggested_papers
from ..queries.listing import docs_of
from ..visit import CurrentVisit
from ..wording import own_page
from .paper import find_paper

router = APIRouter()

PAPERS_PER_PAGE, MOST_RECOMMENDED = 20, 200
DAYS_OF_VIEW = {"": None, "month": 30, "week": 7}


@router.get("/for-you")
def for_you(
    visit: CurrentVisit,
    view: Literal["", "month", "week", "liked", "disliked"] = "",
    page: PageNumber = 1,
) -> HTMLResponse:
    data = visit.data
    if view in DAYS_OF_VIEW:
        listed = recommend(data, DAYS_OF_VIEW[view], MOST_RECOMMENDED)
    else:
        marked = docs_of(data, getattr(visit.marks, view))
        listed = [{"doc_id": doc} for doc in reversed(marked)]
    shown = slice_page(listed, page, PAPERS_PER_PAGE)
    papers = suggested_papers(data, shown.rows)
    return visit.render("for_you", view=view, page=shown, papers=papers)


@router.post("/likes")
def like(
    visit: CurrentVisit,
    paper: Annotated[str, Form()],
    mark: Annotated[Literal["like", "dislike", "unmark"], Form()],
    back: Annotated[str, Form()] = "/for-you",
) -> RedirectResponse:
    paper_id = find_paper(visit.data, paper)["paper_id"]
    if visit.marks.of(paper_id) != mark:
        line = Correction.model_validate({"action": mark, "what": "paper", "paper": paper_id})
        try:
            add_correction(visit.home, line)
        except PaperhouseError as error:
            raise HTTPException(400, f"Nothing was saved. {error}") from error
    return RedirectResponse(f"{own_page(back)}#marks-{paper_id}", 303)
