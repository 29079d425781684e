"""Like papers, and see what that suggests."""

from typing import Annotated, Literal
from urllib.parse import quote

from fastapi import APIRouter, Form, HTTPException
from fastapi.responses import HTMLResponse, RedirectResponse

from ...home.corrections_file import add_correction
from ...home.errors import PaperhouseError
from ...transforms.corrections.correction import Correction
from ..charts import column
from ..paging import PageNumber, slice_page
from ..queries.likes import recommend
from ..visit import CurrentVisit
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
        marked = reversed(getattr(visit.marks, view))
        listed = [{"paper_id": paper, "near": None} for paper in marked]
    shown = slice_page(listed, page, PAPERS_PER_PAGE)
    near = {row["paper_id"]: row["near"] for row in shown.rows}
    liked = {row["paper_id"]: row for row in data.rows("paper_headings", papers=[*near.values()])}
    papers = [
        paper | {"near": liked.get(near[paper["paper_id"]])}
        for paper in data.rows("paper_briefs", papers=column(shown.rows, "paper_id"))
    ]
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
    # With one slash in front and no backslash, it is a page of ours.
    page = quote(back.lstrip("/"), safe="/?&=%+:")
    return RedirectResponse(f"/{page}#marks-{paper_id}", 303)
