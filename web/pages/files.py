"""The files that arrived, and their records."""

from typing import Annotated, Literal

from fastapi import APIRouter, Path
from fastapi.responses import HTMLResponse

from ..paging import PageNumber, fetch_page
from ..snapshots import Row, Snapshot
from ..visit import CurrentVisit, found

router = APIRouter()

ROWS_PER_PAGE = 50


@router.get("/files")
def files(
    visit: CurrentVisit,
    q: str = "",
    feed: str = "",
    show: Literal["", "refused", "quarantined", "warned"] = "",
    page: PageNumber = 1,
) -> HTMLResponse:
    filters = {"q": q.strip(), "feed": feed, "show": show}
    return visit.render(
        "files",
        page=fetch_page(visit.data, "files", page, ROWS_PER_PAGE, **filters),
        feeds=visit.data.remembered("file_feeds"),
        **filters,
    )


@router.get("/files/{file_id}")
def file(visit: CurrentVisit, file_id: str, page: PageNumber = 1) -> HTMLResponse:
    return visit.render(
        "file",
        file=_find_file(visit.data, file_id),
        page=fetch_page(visit.data, "file_records", page, ROWS_PER_PAGE, file=file_id),
    )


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


def _find_file(data: Snapshot, file_id: str) -> Row:
    message = f"No file has the id “{file_id}”. It may have been forgotten."
    return found(data.row("file", file=file_id), message)
