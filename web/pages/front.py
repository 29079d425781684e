"""Where a researcher starts."""

from fastapi import APIRouter
from fastapi.responses import HTMLResponse

from ..queries.front import read_front
from ..queries.likes import recommend, suggested_papers
from ..visit import CurrentVisit

router = APIRouter()

SUGGESTIONS, DAYS_OF_SUGGESTIONS = 3, 30


@router.get("/explore")
def front(visit: CurrentVisit) -> HTMLResponse:
    data = visit.data
    suggested = suggested_papers(data, recommend(data, DAYS_OF_SUGGESTIONS, SUGGESTIONS))
    return visit.render("front", suggested=suggested, **vars(data.kept(read_front)))
