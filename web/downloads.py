"""Rows as a file to save. The export writers keep text from becoming a spreadsheet's formula."""

import codecs
import io
import re
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import ExitStack
from functools import partial
from typing import IO, Literal

import duckdb
from fastapi import HTTPException
from fastapi.responses import StreamingResponse

from ..home.errors import PaperhouseError
from ..reports.export import EXPORT_FORMATS
from ..warehouse.statements import statement
from .snapshots import Snapshot

PaperFormat = Literal["csv", "xlsx", "jsonl", "parquet", "bibtex", "ris"]
CHUNK_BYTES = 128 * io.DEFAULT_BUFFER_SIZE


def download_every_page(
    data: Snapshot, query: str, parameters: Mapping[str, object], name: str
) -> StreamingResponse:
    """All rows of a query that `paging.fetch_page` shows a page of, as CSV."""
    whole = f"select * exclude (total) from ({statement(f'web/{query}')})"
    with data.cursor() as cursor:
        return download(cursor.execute(whole, {**parameters, "size": None, "skipped": 0}), name)


def download_papers(
    data: Snapshot, paper_ids: list[str], file_format: PaperFormat
) -> StreamingResponse:
    query = statement("web/paper_export")
    if file_format in ("csv", "xlsx"):
        query = f"{statement('web/paper_sheet')} from ({query})"
    with data.cursor() as cursor:
        cursor.execute(query, {"papers": " ".join(paper_ids)})
        return download(cursor, "papers", file_format)


def download(
    result: duckdb.DuckDBPyConnection,
    name: str,
    file_format: str = "csv",
    most_rows: int | None = None,
) -> StreamingResponse:
    """The file is written whole before it is sent, so a fault never leaves a silently short one."""
    writer = EXPORT_FORMATS[file_format]
    with ExitStack() as on_fault:
        file = on_fault.enter_context(tempfile.TemporaryFile())
        if file_format == "csv":
            # Without the mark, Excel reads the file in the system's legacy encoding.
            file.write(codecs.BOM_UTF8)
        try:
            count = writer.write(result, file)
        except PaperhouseError as error:
            raise HTTPException(400, str(error)) from error
        if most_rows is not None and count > most_rows:
            raise HTTPException(
                400,
                f"The result has more than {most_rows:,} rows. Use `paperhouse export`, or raise"
                " `download_rows` under `[web]` in the settings.",
            )
        on_fault.pop_all()
    file_name = re.sub(r"[^\w-]", "_", name, flags=re.ASCII) + writer.suffixes[0]
    headers = {
        "Content-Disposition": f'attachment; filename="{file_name}"',
        "Content-Length": str(file.seek(0, io.SEEK_END)),
    }
    return StreamingResponse(_chunks(file), media_type=writer.media_type, headers=headers)


def _chunks(file: IO[bytes]) -> Iterator[bytes]:
    with file:
        file.seek(0)
        yield from iter(partial(file.read, CHUNK_BYTES), b"")
