"""A paper's archived PDF, for the browser's own viewer."""

from pathlib import Path, PurePosixPath

from fastapi import APIRouter, HTTPException, Response
from fastapi.responses import FileResponse

from ...home import archive
from ...transforms.options import RefusedFileError
from ...transforms.readers.containers import members, peek
from ..visit import CurrentVisit, found
from ..wording import segment
from .paper import find_paper

router = APIRouter()


@router.get("/pdfs/{reference:path}")
def pdf(visit: CurrentVisit, reference: str) -> Response:
    """The address names a paper, so that no file is served but one that was read as its PDF."""
    doc = find_paper(visit.data, reference)["doc_id"]
    source = found(visit.data.row("paper_pdf", doc=doc), "No PDF of this paper has been loaded.")
    path = archive.path_of(visit.home, source["sha256"])
    if not path.is_file():
        raise HTTPException(404, f"{source['file_name']} is no longer in the home's raw/ folder.")
    name = PurePosixPath(source["member"] or source["file_name"]).name
    headers = {"Content-Disposition": f"inline; filename*=UTF-8''{segment(name)}"}
    with path.open("rb") as stream:
        is_plain = peek(stream).startswith(b"%PDF")
    if is_plain:
        return FileResponse(path, headers=headers, media_type="application/pdf")
    content = found(_unpacked(path, source["member"] or ""), f"{name} cannot be unpacked.")
    return Response(content, headers=headers, media_type="application/pdf")


def _unpacked(path: Path, name: str) -> bytes | None:
    with path.open("rb") as stream:
        for member in members(stream):
            if member.name == name and not isinstance(member.stream, RefusedFileError):
                return member.stream.read()
    return None
