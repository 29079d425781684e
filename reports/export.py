"""Write a query's rows to a file, a batch at a time."""

import codecs
import csv
import warnings
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from decimal import Decimal
from typing import IO, Any

import duckdb

from ..home.errors import PaperhouseError
from .cell_values import as_json, as_text, column_names, fetch_records, fetch_rows
from .citations import as_bibtex, as_ris, citations

Result = duckdb.DuckDBPyConnection

ROWS_PER_GROUP = 20_000
# What makes a spreadsheet read a cell as a formula.
FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
MOST_SHEET_ROWS = 1_048_575
LONGEST_SHEET_CELL = 32_767
# A spreadsheet keeps 15 digits of a number.
LARGEST_SHEET_INTEGER = 10**15


def write_csv(result: Result, file: IO[bytes]) -> int:
    """Text that would be a formula gets a leading apostrophe, as OWASP advises."""

    def cell(value: Any) -> str:
        is_formula = isinstance(value, str) and value.lstrip("'").lstrip(" ").startswith(
            FORMULA_STARTS
        )
        return f"'{value}" if is_formula else as_text(value)

    writer, count = csv.writer(codecs.getwriter("utf-8")(file)), 0
    writer.writerow(map(cell, column_names(result)))
    for row in fetch_rows(result):
        writer.writerow(map(cell, row))
        count += 1
    return count


def write_jsonl(result: Result, file: IO[bytes]) -> int:
    return _write_entries(map(as_json, fetch_records(result)), file)


def write_parquet(result: Result, file: IO[bytes]) -> int:
    import pyarrow.parquet

    columns, count = column_names(result), 0
    with warnings.catch_warnings():
        # DuckDB would rather be given the query than its result, to save one copy of a batch.
        warnings.filterwarnings("ignore", "Arrow output on a DB-API result")
        batches: Any = result.to_arrow_reader(ROWS_PER_GROUP)
    schema = batches.schema.empty_table().rename_columns(columns).schema
    with pyarrow.parquet.ParquetWriter(file, schema, compression="zstd") as writer:
        for batch in batches:
            writer.write_batch(batch.rename_columns(columns))
            count += len(batch)
    return count


def write_xlsx(result: Result, file: IO[bytes]) -> int:
    import xlsxwriter  # type: ignore[import-untyped]

    columns, count = column_names(result), 0
    with xlsxwriter.Workbook(file, {"constant_memory": True, "remove_timezone": True}) as book:
        sheet = book.add_worksheet()
        bold = book.add_format({"bold": True})
        day = book.add_format({"num_format": "yyyy-mm-dd"})
        moment = book.add_format({"num_format": "yyyy-mm-dd hh:mm:ss"})
        sheet.freeze_panes(1, 0)
        sheet.set_column(0, len(columns) - 1, 18)
        for index, name in enumerate(columns):
            sheet.write_string(0, index, name, bold)
        for count, row in enumerate(fetch_rows(result), 1):
            if count > MOST_SHEET_ROWS:
                raise PaperhouseError(
                    f"A sheet cannot hold this: there are over {MOST_SHEET_ROWS:,} rows."
                    " Export to CSV or Parquet instead."
                )
            for index, value in enumerate(row):
                if isinstance(value, bool):
                    sheet.write_boolean(count, index, value)
                elif (
                    isinstance(value, int | float | Decimal)
                    and abs(float(value)) < LARGEST_SHEET_INTEGER
                ):
                    sheet.write_number(count, index, float(value))
                elif isinstance(value, date) and value.year >= 1900:
                    style = moment if isinstance(value, datetime) else day
                    sheet.write_datetime(count, index, value, style)
                elif text := as_text(value):
                    sheet.write_string(count, index, _fitting_a_cell(text))
        sheet.autofilter(0, 0, count, len(columns) - 1)
    return count


def write_bibtex(result: Result, file: IO[bytes]) -> int:
    return _write_entries(map(as_bibtex, citations(result)), file)


def write_ris(result: Result, file: IO[bytes]) -> int:
    return _write_entries(map(as_ris, citations(result)), file)


@dataclass(frozen=True)
class ExportFormat:
    """`write` takes a connection that has just executed a query, and returns the rows written."""

    write: Callable[[Result, IO[bytes]], int]
    suffixes: Sequence[str]
    media_type: str
    is_text: bool = True


EXPORT_FORMATS = {
    "csv": ExportFormat(write_csv, [".csv"], "text/csv"),
    "jsonl": ExportFormat(write_jsonl, [".jsonl", ".ndjson"], "application/x-ndjson"),
    "parquet": ExportFormat(write_parquet, [".parquet"], "application/vnd.apache.parquet", False),
    "xlsx": ExportFormat(
        write_xlsx,
        [".xlsx"],
        "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
        False,
    ),
    "bibtex": ExportFormat(write_bibtex, [".bib", ".bibtex"], "application/x-bibtex"),
    "ris": ExportFormat(write_ris, [".ris"], "application/x-research-info-systems"),
}


def _write_entries(entries: Iterator[str], file: IO[bytes]) -> int:
    count = 0
    for entry in entries:
        file.write(f"{entry}\n".encode())
        count += 1
    return count


def _fitting_a_cell(text: str) -> str:
    """One list of 3,000 authors must not cost the whole workbook. Excel counts in UTF-16."""
    units = text.encode("utf-16-le")
    if len(units) <= 2 * LONGEST_SHEET_CELL:
        return text
    note = f"… [cut from {len(text):,} characters; CSV and Parquet have them all]"
    return units[: 2 * (LONGEST_SHEET_CELL - len(note))].decode("utf-16-le", "ignore") + note
