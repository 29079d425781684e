"""An edition of a conference or journal: who got in, on what, and from where."""

import re
from typing import Literal

from fastapi import APIRouter
from fastapi.responses import HTMLResponse
from markupsafe import Markup

from ...reports.markdown import as_html
from ..paging import PageNumber, slice_page
from ..queries.conferences import (
    find_editions,
    look_up_edition,
    read_profile,
    write_edition_briefing,
)
from ..visit import CurrentVisit, found

router = APIRouter()

EDITIONS_PER_PAGE = 50
PAPER_ID = re.compile(r"<code>(p\w+)</code>")


@router.get("/conferences")
def conferences(visit: CurrentVisit, q: str = "", page: PageNumber = 1) -> HTMLResponse:
    editions = slice_page(find_editions(visit.data, q), page, EDITIONS_PER_PAGE)
    return visit.render("conferences", page=editions, q=q)


@router.get("/conferences/{name:path}")
def conference(visit: CurrentVisit, name: str, view: Literal["", "briefing"] = "") -> HTMLResponse:
    data = visit.data
    edition = found(look_up_edition(data, name), f"No conference or journal is called “{name}”.")
    series = [each for each in find_editions(data) if each["venue"] == edition["venue"]]
    values = {"edition": edition, "series": series, "view": view}
    if view == "briefing":
        briefing = _as_html(data.kept(write_edition_briefing, edition["edition"]))
        return visit.render("conference_briefing", briefing=briefing, **values)
    profile = data.kept(read_profile, edition["edition"])
    return visit.render("conference_profile", profile=profile, **values)


def _as_html(briefing: str | None) -> Markup:
    """Without its title, which the page has already. Each paper's id leads to its page."""
    _, _, body = (briefing or "").partition("\n")
    return Markup(PAPER_ID.sub(r'<a href="/papers/\1">\g<0></a>', as_html(body)))
