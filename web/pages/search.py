"""Find papers by meaning, words and filters, and take the result away."""

import logging
import re
from typing import Annotated, Literal

from fastapi import APIRouter, Query, Response
from fastapi.responses import HTMLResponse
from pydantic import BaseModel, Field, field_validator

from ...home.errors import PaperhouseError
from ...warehouse.encoded_queries import encode_query
from ..downloads import PaperFormat, download_papers
from ..paging import fetch_page
from ..visit import CurrentVisit

router = APIRouter()

PAPERS_PER_PAGE = 20
ONE_PERIOD = r"\d{4}(-Q[1-4]|-(0[1-9]|1[0-2])(-\d\d)?)?"


class Search(BaseModel, str_strip_whitespace=True):
    q: str = ""
    venue: str = ""
    period: str = ""
    topic: str = ""
    kind: Literal["", "method", "resource", "theory", "analysis", "position", "survey"] = ""
    dataset: str = ""
    code: Literal["", "available", "promised", "not_stated"] = ""
    entity: str = ""
    sort: Literal["", "newest", "oldest"] = ""
    page: int = Field(default=1, ge=1, le=10_000_000)

    @field_validator("period")
    @classmethod
    def _is_period(cls, period: str) -> str:
        if period and not re.fullmatch(rf"(?ai){ONE_PERIOD}(\s*\.\.\s*{ONE_PERIOD})?", period):
            raise ValueError("write it as 2026, 2026-Q1, 2026-03 or 2025-06..2026-03")
        return period

    @property
    def filters(self) -> dict[str, str]:
        return self.model_dump(exclude={"page"})


@router.get("/papers")
def search(visit: CurrentVisit, search: Annotated[Search, Query()]) -> HTMLResponse:
    data = visit.data
    page = fetch_page(data, "search", search.page, PAPERS_PER_PAGE, **_asked(visit, search))
    return visit.render(
        "search",
        search=search,
        page=page,
        papers=data.rows("paper_briefs", papers=[row["paper_id"] for row in page.rows]),
        choices=data.remembered("search_choices")[0],
        named=data.rows("entities_called", name=search.q) if search.q else [],
        entity=data.row("entity", entity=search.entity) if search.entity else None,
    )


@router.get("/papers.{file_format}")
def export(
    visit: CurrentVisit, file_format: PaperFormat, search: Annotated[Search, Query()]
) -> Response:
    found = visit.data.rows("search", size=None, skipped=0, **_asked(visit, search))
    return download_papers(visit.data, [row["paper_id"] for row in found], file_format)


def _asked(visit: CurrentVisit, search: Search) -> dict[str, object]:
    """The parameters of the query `search`."""
    try:
        with visit.data.cursor() as db:
            encoded = encode_query(db, visit.home, search.q)
    except PaperhouseError as error:
        logging.getLogger(__name__).warning("%s Searching with the word vectors instead.", error)
        encoded = None
    return {**search.filters, "encoded": encoded}
