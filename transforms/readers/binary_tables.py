"""Read workbooks and Parquet files."""

import json
from collections.abc import Iterator
from contextlib import contextmanager

import polars as pl

from ..options import RefusedFileError
from . import headers, limits
from .input_file import InputFile, RawRecord, Records
from .key_values import ON_ITS_SIDE, find_key_column, read_key_values
from .producers import flatten

WORD_STREAM = "WordDocument".encode("utf-16-le")
PARQUET_BATCH_ROWS = 1_000


def read_workbook(source: InputFile) -> Records:
    """Every sheet that has a title or abstract column."""
    sheets = _sheets(source)
    starts = {name: sheet.head(headers.ROWS_SEARCHED).rows() for name, sheet in sheets.items()}
    found = {name: headers.find_header(rows, source) for name, rows in starts.items()}
    if not starts:
        raise RefusedFileError("the workbook is empty. Export it again.")
    for name, rows in starts.items():
        if (key_column := find_key_column(rows, found[name], source)) is not None:
            yield from read_key_values(enumerate(sheets[name].iter_rows(), 1), key_column, source)
            found[name] = ON_ITS_SIDE
    if not any(found.values()):
        name, rows = next(iter(starts.items()))
        found[name] = headers.plain_header(rows) or headers.guessed_header(rows)
    if not any(found.values()):
        raise RefusedFileError("no sheet has a header row. Add one, with Title and Abstract.")
    for name, header in found.items():
        if header is None:
            source.note(
                f"Sheet {name!r} was passed over, as no column looks like a title or an abstract. "
                "If it holds papers, name the column with --map abstract=COLUMN."
            )
            continue
        if header is ON_ITS_SIDE:
            continue
        headers.use_header(header, source)
        body = sheets[name].slice(header.row + 1).iter_rows()
        for number, cells in enumerate(body, start=header.row + 2):
            if any(map(str.strip, cells)) and headers.column_names(cells) != header.names:
                fields = dict(zip(header.names, cells, strict=True))
                yield RawRecord(number, "\t".join(cells).rstrip(), fields)


def read_parquet(source: InputFile) -> Records:
    import pyarrow.parquet as pq

    with _refusing_damage("Parquet file"):
        file = pq.ParquetFile(source.stream)
        headers.check_width(len(file.schema_arrow))
        number = 0
        for batch in file.iter_batches(PARQUET_BATCH_ROWS, use_threads=False):
            for row in batch.to_pylist():
                number += 1
                yield RawRecord(
                    number, json.dumps(row, ensure_ascii=False, default=str), flatten(row)
                )


def _sheets(source: InputFile) -> dict[str, pl.DataFrame]:
    import fastexcel

    from .sparse_sheets import without_gaps

    content = source.stream.read(limits.DOCUMENT_SIZE + 1)
    if len(content) > limits.DOCUMENT_SIZE:
        raise RefusedFileError("the workbook is too large to hold in memory. Save it as CSV.")
    if not content.startswith(b"PK") and WORD_STREAM in content:
        raise RefusedFileError(
            "it is a Word document. Save it as plain text (.txt), with an abstract a paragraph."
        )
    if b"opendocument.text" in content[:200]:
        raise RefusedFileError("it is an OpenDocument text. Save it as plain text (.txt).")
    with _refusing_damage("workbook"):
        if content.startswith(b"PK"):
            content = without_gaps(content, source.note)
        workbook = fastexcel.read_excel(content)
        sheets = {
            name: workbook.load_sheet(name, header_row=None, skip_rows=0, dtypes="string")
            for name in workbook.sheet_names
        }
        return {
            # Excel writes a carriage return inside a cell as _x000D_.
            name: sheet.to_polars().select(pl.all().fill_null("").str.replace_all("_x000D_", ""))
            for name, sheet in sheets.items()
            if sheet.height and sheet.width
        }


@contextmanager
def _refusing_damage(kind: str) -> Iterator[None]:
    try:
        yield
    except (RefusedFileError, GeneratorExit, KeyboardInterrupt, SystemExit):
        raise
    # Native readers fail on damaged files in many ways, and a Rust panic is no `Exception`.
    except BaseException as error:
        cause = str(error).strip().split("\n")[0]
        raise RefusedFileError(
            f"it is not a readable {kind} ({cause}). Export it again, or save it as CSV."
        ) from None
