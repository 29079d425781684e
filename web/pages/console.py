"""The read-only SQL console."""

import time
from dataclasses import dataclass
from decimal import Decimal
from typing import Annotated
from urllib.parse import urlencode

from fastapi import APIRouter, Form, HTTPException, Response
from fastapi.responses import HTMLResponse, RedirectResponse

from ...reports.cell_values import as_text, column_names
from ...reports.cookbook import recipes
from ...reports.dictionary import macro_entries, view_entries
from ..downloads import download
from ..sandbox import QueryError, confined_result
from ..visit import CurrentVisit, Visit

router = APIRouter()

LONGEST_CELL = 2_000
# Proxies refuse an address of 8 kB, and the browser sends it again as the referrer.
LONGEST_ADDRESS = 4_000


@dataclass(frozen=True)
class Answer:
    columns: list[str]
    is_number: list[bool]
    rows: list[list[str | None]]
    is_cut_short: bool
    seconds: float


@router.get("/sql")
def console(visit: CurrentVisit, q: str = "") -> HTMLResponse:
    with visit.data.cursor() as cursor:
        views = view_entries(cursor)
    answer, fault = None, None
    try:
        answer = _answer(visit, q) if q.strip() else None
    except QueryError as error:
        fault = str(error)
    return visit.render(
        "console",
        400 if fault else 200,
        q=q,
        address=_as_address(q),
        answer=answer,
        fault=fault,
        views=views,
        macros=macro_entries(),
        recipes=recipes(),
    )


@router.post("/sql")
def submit(visit: CurrentVisit, q: Annotated[str, Form()] = "") -> Response:
    """It only reads. A query that fits an address moves there, so that it can be bookmarked."""
    address = _as_address(q)
    return RedirectResponse(f"/sql?{address}", 303) if address else console(visit, q)


@router.post("/sql.csv")
def submit_download(visit: CurrentVisit, q: Annotated[str, Form()]) -> Response:
    return console_download(visit, q)


@router.get("/sql.csv")
def console_download(visit: CurrentVisit, q: str) -> Response:
    limits = visit.site.settings
    try:
        with confined_result(
            visit.home, q, limits.console_seconds, limits.download_rows + 1
        ) as result:
            return download(result, "query", most_rows=limits.download_rows)
    except QueryError as error:
        raise HTTPException(400, str(error)) from error


def _as_address(query: str) -> str | None:
    address = urlencode({"q": query})
    return address if len(address) <= LONGEST_ADDRESS else None


def _answer(visit: Visit, query: str) -> Answer:
    seconds, most_rows = visit.site.settings.console_seconds, visit.site.settings.console_rows
    started = time.perf_counter()
    with confined_result(visit.home, query, seconds, most_rows + 1) as result:
        columns, rows = column_names(result), result.fetchall()
    return Answer(
        columns,
        [any(type(row[at]) in (int, float, Decimal) for row in rows) for at in range(len(columns))],
        [[_cell(value) for value in row] for row in rows[:most_rows]],
        is_cut_short=len(rows) > most_rows,
        seconds=time.perf_counter() - started,
    )


def _cell(value: object) -> str | None:
    if value is None:
        return None
    text = as_text(value)
    return text if len(text) <= LONGEST_CELL else f"{text[:LONGEST_CELL]}…"
