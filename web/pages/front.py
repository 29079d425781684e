"""Where a researcher starts."""

from fastapi import APIRouter
from fastapi.responses import HTMLResponse

from ..queries.front import PAPERS_SHOWN, read_front
from ..queries.likes import recommend, suggested_papers
from ..visit import CurrentVisit

router = APIRouter()

DAYS_OF_SUGGESTIONS = 30


@router.get("/explore")
def front(visit: CurrentVisit) -> HTMLResponse:
    data = visit.data
    suggested = suggested_papers(data, recommend(data, DAYS_OF_SUGGESTIONS, PAPERS_SHOWN))
    return visit.render("front", suggested=suggested, **vars(data.kept(read_front)))
