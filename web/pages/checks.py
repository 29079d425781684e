"""Each check, its history, and every row that fails it."""

from itertools import groupby
from typing import Literal

from fastapi import APIRouter, Response
from fastapi.responses import HTMLResponse

from ..charts import Chart, Series, column
from ..downloads import download_every_page
from ..paging import PageNumber, fetch_page
from ..snapshots import Row, Snapshot
from ..visit import CurrentVisit, found

router = APIRouter()

ROWS_PER_PAGE = 25
Severity = Literal["", "error", "warning"]


@router.get("/checks")
def checks(visit: CurrentVisit) -> HTMLResponse:
    every = visit.data.remembered("checks")
    troubled = [check for check in every if check["state"] in ("failing", "recovered")]
    quiet = [check for check in every if check not in troubled]
    by_table = groupby(quiet, key=lambda check: check["table_name"])
    return visit.render(
        "checks",
        checks=every,
        troubled=troubled,
        quiet={table: list(group) for table, group in by_table},
    )


@router.get("/checks/{name}")
def check(visit: CurrentVisit, name: str, page: PageNumber = 1) -> HTMLResponse:
    check = _find_check(visit.data, name)
    query, parameters = _failing_rows(check)
    days = visit.data.rows("check_days", name=name) if check["table_name"] == "records" else []
    failed = Series("Failing records", "bar", check["severity"], column(days, "failed"))
    return visit.render(
        "check",
        check=check,
        page=fetch_page(visit.data, query, page, ROWS_PER_PAGE, **parameters),
        by_day=Chart("Failing records by day of arrival", "days", column(days, "day"), [failed]),
    )


@router.get("/checks/{name}/rows.csv")
def check_download(visit: CurrentVisit, name: str) -> Response:
    query, parameters = _failing_rows(_find_check(visit.data, name))
    return download_every_page(visit.data, query, parameters, name)


@router.get("/findings")
def findings(
    visit: CurrentVisit, severity: Severity = "", file: str = "", page: PageNumber = 1
) -> HTMLResponse:
    rows = fetch_page(
        visit.data, "findings", page, ROWS_PER_PAGE, name="", severity=severity, file=file
    )
    return visit.render("findings", page=rows, severity=severity, file=file)


@router.get("/findings.csv")
def findings_download(visit: CurrentVisit, severity: Severity = "", file: str = "") -> Response:
    parameters = {"name": "", "severity": severity, "file": file}
    return download_every_page(visit.data, "findings", parameters, "findings")


def _find_check(data: Snapshot, name: str) -> Row:
    by_name = {check["check_name"]: check for check in data.remembered("checks")}
    return found(by_name.get(name), f"No check in force is called “{name}”.")


def _failing_rows(check: Row) -> tuple[str, dict[str, str]]:
    if check["table_name"] == "records":
        return "findings", {"name": check["check_name"], "severity": "", "file": ""}
    return "extraction_findings", {"name": check["check_name"]}
