"""Accept, reject or edit what the extractor was unsure of, or anything in one paper."""

from itertools import groupby
from typing import Annotated, Literal
from urllib.parse import parse_qsl, urlencode

from fastapi import APIRouter, Form, HTTPException
from fastapi.responses import HTMLResponse, RedirectResponse
from pydantic import ValidationError

from ...home.corrections_file import add_correction, describe_invalid, read_corrections
from ...home.digests import digest_files
from ...home.errors import PaperhouseError
from ...transforms.corrections.correction import NoMatchError
from ...warehouse.provenance import read_provenance
from ..paging import PageNumber, fetch_page
from ..reviewing import Decision, as_correction, corrected, with_outcomes
from ..snapshots import Row
from ..visit import CurrentVisit, Visit, found
from ..wording import segment
from .paper import find_paper

router = APIRouter()

ITEMS_PER_PAGE = 20


@router.get("/review")
def queue(
    visit: CurrentVisit,
    what: Literal["", "mention", "claim"] = "",
    paper: str = "",
    page: PageNumber = 1,
) -> HTMLResponse:
    chosen = find_paper(visit.data, paper) if paper else None
    paper_id = chosen["paper_id"] if chosen else ""
    keys = fetch_page(visit.data, "review_queue", page, ITEMS_PER_PAGE, what=what, paper=paper_id)
    items = _items_of(visit, sorted({key["paper_id"] for key in keys.rows}))
    return visit.render(
        "review",
        page=keys,
        items=[items[key["item"]] for key in keys.rows],
        what=what,
        paper=chosen,
        notices=visit.data.remembered("notices"),
    )


@router.post("/review")
def decide(visit: CurrentVisit, decision: Annotated[Decision, Form()]) -> RedirectResponse:
    items = _items_of(visit, [decision.paper])
    item = found(items.get(decision.item), "This item is gone: a later run has changed its paper.")
    # A second click, or a colleague's, must not add a line that can no longer match.
    if not item["outcome"]:
        try:
            correction = as_correction(decision, item)
            corrected(list(items.values()), correction)
            add_correction(visit.home, correction)
        except ValidationError as error:
            raise HTTPException(400, f"Nothing was saved. {describe_invalid(error)}") from error
        except (NoMatchError, PaperhouseError) as error:
            raise HTTPException(400, f"Nothing was saved. {error}") from error
    visit.site.runner.request()
    back = urlencode(parse_qsl(decision.back))
    return RedirectResponse(f"/review?{back}#{segment(decision.item)}", 303)


def _items_of(visit: Visit, paper_ids: list[str]) -> dict[str, Row]:
    with visit.data.cursor() as cursor:
        is_published = read_provenance(cursor).get("corrections") == digest_files(
            visit.home.corrections
        )
    corrections = [] if is_published else list(read_corrections(visit.home)[0].values())
    rows = visit.data.rows("review_items", papers=paper_ids)
    return {
        item["item"]: item
        for _, items in groupby(rows, key=lambda row: row["paper_id"])
        for item in with_outcomes(list(items), corrections)
    }
