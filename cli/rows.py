"""Run a user's query, and print rows as a table, CSV or JSON."""

import csv
import re
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from decimal import Decimal
from typing import TYPE_CHECKING

import typer
from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from ..home.errors import PaperhouseError
from ..home.layout import Home
from ..reports.cell_values import Cells, as_json, as_text, column_names, fetch_rows
from .options import RowFormat

if TYPE_CHECKING:
    import duckdb

MOST_TABLE_ROWS = 1_000
CONTROL_CHARACTERS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def printable(text: str) -> str:
    """Text from a file must not steer the terminal."""
    return CONTROL_CHARACTERS.sub("\ufffd", text)


@contextmanager
def answering(home: Home, query: str) -> Iterator["duckdb.DuckDBPyConnection"]:
    """The result of a user's query. DuckDB may find its fault only while the rows are read."""
    import duckdb

    from ..warehouse.access import open_published

    with open_published(home) as db:
        try:
            if not db.extract_statements(query):
                raise typer.BadParameter("The query is empty.")
            yield db.execute(query)
        except duckdb.Error as error:
            raise PaperhouseError(str(error)) from error


def print_rows(result: "duckdb.DuckDBPyConnection", row_format: RowFormat) -> None:
    """Print the rows of the statement that the connection last executed."""
    printer = {RowFormat.TABLE: _table, RowFormat.CSV: _csv, RowFormat.JSON: _json}[row_format]
    printer(column_names(result), fetch_rows(result))


def _table(columns: list[str], rows: Iterator[Cells]) -> None:
    shown = [row for _, row in zip(range(MOST_TABLE_ROWS), rows, strict=False)]
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for index, name in enumerate(columns):
        is_number = any(type(row[index]) in (int, float, Decimal) for row in shown)
        table.add_column(Text(name), justify="right" if is_number else "left", overflow="fold")
    for row in shown:
        table.add_row(*(Text(printable(as_text(value))) for value in row))
    # Piped rows stay on one line each, for grep.
    width = shutil.get_terminal_size().columns if sys.stdout.isatty() else 100_000
    Console(width=width, highlight=False).print(table)
    if left := sum(1 for _ in rows):
        print(f"… and {left:,} more rows; --format csv prints all of them.")


def _csv(columns: list[str], rows: Iterator[Cells]) -> None:
    writer = csv.writer(sys.stdout, lineterminator="\n")
    writer.writerow(columns)
    writer.writerows(map(as_text, row) for row in rows)


def _json(columns: list[str], rows: Iterator[Cells]) -> None:
    opening = "["
    for row in rows:
        print(opening + as_json(dict(zip(columns, row, strict=True))), end="")
        opening = ",\n "
    print("[]" if opening == "[" else "]")
