"""Each check, its history, and every row that fails it."""

from itertools import groupby
from typing import Annotated, Literal

from fastapi import APIRouter, Depends, Response
from fastapi.responses import HTMLResponse

from ..charts import Chart, Series, column
from ..downloads import download_every_page
from ..health import read_repairs
from ..paging import PageNumber, fetch_page
from ..snapshots import Row
from ..visit import CurrentVisit, Visit, found
from .runs import files_of_run

router = APIRouter()

ROWS_PER_PAGE = 25


def _finding_filters(
    visit: CurrentVisit,
    severity: Literal["", "error", "warning"] = "",
    feed: str = "",
    file: str = "",
    run: str = "",
) -> Row:
    only, repaired = [file] if file else files_of_run(visit, run), tuple(read_repairs(visit.data))
    return {"name": "", "severity": severity, "feed": feed, "only": only, "repaired": repaired}


Filters = Annotated[Row, Depends(_finding_filters)]


@router.get("/checks")
def checks(visit: CurrentVisit) -> HTMLResponse:
    every = visit.data.remembered("checks", repaired=tuple(read_repairs(visit.data)))
    quiet = [check for check in every if check["state"] != "failing" and not check["is_yours"]]
    by_table = groupby(quiet, key=lambda check: check["table_name"])
    return visit.render(
        "checks", checks=every, quiet={table: list(group) for table, group in by_table}
    )


@router.get("/checks/{name}")
def check(visit: CurrentVisit, name: str, filters: Filters, page: PageNumber = 1) -> HTMLResponse:
    check, query, parameters = _failing_rows(visit, name, filters)
    days = []
    if check["table_name"] == "records":
        days = visit.data.rows("check_days", name=name, repaired=filters["repaired"])
    failed = Series("Failing records", "bar", check["severity"], column(days, "failed"))
    return visit.render(
        "check",
        check=check,
        page=fetch_page(visit.data, query, page, ROWS_PER_PAGE, **parameters),
        by_day=Chart("Failing records by day of arrival", "days", column(days, "day"), [failed]),
    )


@router.get("/checks/{name}/rows.csv")
def check_download(visit: CurrentVisit, name: str, filters: Filters) -> Response:
    _, query, parameters = _failing_rows(visit, name, filters)
    return download_every_page(visit.data, query, parameters, name)


@router.get("/findings")
def findings(visit: CurrentVisit, filters: Filters, page: PageNumber = 1) -> HTMLResponse:
    rows = fetch_page(visit.data, "findings", page, ROWS_PER_PAGE, **filters)
    return visit.render("findings", page=rows, **filters)


@router.get("/findings.csv")
def findings_download(visit: CurrentVisit, filters: Filters) -> Response:
    return download_every_page(visit.data, "findings", filters, "findings")


def _failing_rows(visit: Visit, name: str, filters: Row) -> tuple[Row, str, Row]:
    """The check, and the query of its rows with that query's parameters."""
    every = visit.data.remembered("checks", repaired=filters["repaired"])
    by_name = {check["check_name"]: check for check in every}
    check = found(by_name.get(name), f"No check in force is called “{name}”.")
    if check["table_name"] == "records":
        return check, "findings", filters | {"name": name}
    return check, "extraction_findings", {"name": name}
