"""The files that arrived, and their records."""

from typing import Annotated, Literal

from fastapi import APIRouter, HTTPException, Path
from fastapi.responses import HTMLResponse, RedirectResponse

from ...home.holds import read_overwrites
from ...home.journal import Journal
from ..health import read_problems, read_repairs
from ..paging import ListPage, PageNumber, fetch_page, slice_page
from ..snapshots import Row, Snapshot
from ..visit import CurrentVisit, Visit, found
from ..wording import segment
from .runs import files_of_run

router = APIRouter()

ROWS_PER_PAGE = 50
OVERWRITES_PER_PAGE = 10


@router.get("/files")
def files(
    visit: CurrentVisit,
    q: str = "",
    feed: str = "",
    show: Literal["", "refused", "quarantined", "warned"] = "",
    run: str = "",
    page: PageNumber = 1,
) -> HTMLResponse:
    filters = {"q": q.strip(), "feed": feed, "show": show}
    return visit.render(
        "files",
        page=fetch_page(
            visit.data, "files", page, ROWS_PER_PAGE, only=files_of_run(visit, run), **filters
        ),
        run=run,
        repairs=read_repairs(visit.data),
        feeds=visit.data.remembered("file_feeds"),
        **filters,
    )


@router.get("/files/{file_id}")
def file(visit: CurrentVisit, file_id: str, page: PageNumber = 1) -> HTMLResponse:
    file = _find_file(visit.data, file_id)
    overwrites = _overwrites(visit, file, page)
    return visit.render(
        "file",
        file=file,
        problem=next((each for each in read_problems(visit.data) if each.id == file_id), None),
        repair=read_repairs(visit.data).get(file_id),
        overwrites=overwrites,
        page=overwrites
        or fetch_page(visit.data, "file_records", page, ROWS_PER_PAGE, file=file_id),
    )


@router.post("/files/{file_id}/accept")
def accept(visit: CurrentVisit, file_id: str) -> RedirectResponse:
    file = _find_file(visit.data, file_id)
    if file["status"] != "held":
        raise HTTPException(400, f"{file['file_name']} is not held: it is {file['status']}.")
    visit.site.runner.request("run", "--accept", file_id)
    return RedirectResponse(f"/files/{segment(file_id)}", 303)


@router.get("/files/{file_id}/records/{position}")
def record(
    visit: CurrentVisit, file_id: str, position: Annotated[int, Path(ge=1, lt=2**63)]
) -> HTMLResponse:
    file = _find_file(visit.data, file_id)
    record = visit.data.row("record", file=file_id, position=position)
    return visit.render(
        "record",
        file=file,
        record=found(record, f"{file['file_name']} has no record {position:,}."),
        findings=visit.data.rows("record_findings", file=file_id, position=position),
    )


def _overwrites(visit: Visit, file: Row, page: int) -> ListPage | None:
    arrival = (
        Journal(visit.home).arrivals.get(file["file_id"]) if file["status"] == "held" else None
    )
    texts = read_overwrites(visit.home, arrival.reading) if arrival else None
    return None if texts is None else slice_page(texts.to_dicts(), page, OVERWRITES_PER_PAGE)


def _find_file(data: Snapshot, file_id: str) -> Row:
    message = f"No file has the id “{file_id}”. It may have been forgotten."
    return found(data.row("file", file=file_id), message)
