"""Print a query's rows as a table, CSV or JSON."""

import csv
import json
import math
import re
import shutil
import sys
from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import TYPE_CHECKING, Any

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from .options import RowFormat

if TYPE_CHECKING:
    import duckdb

Row = Sequence[Any]

ROWS_PER_FETCH = 2_000
MOST_TABLE_ROWS = 1_000
CONTROL_CHARACTERS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def printable(text: str) -> str:
    """Text from a file must not steer the terminal."""
    return CONTROL_CHARACTERS.sub("\ufffd", text)


def print_rows(result: "duckdb.DuckDBPyConnection", row_format: RowFormat) -> None:
    """Print the rows of the statement that the connection last executed."""
    columns = [column[0] for column in result.description or ()]
    printer = {RowFormat.TABLE: _table, RowFormat.CSV: _csv, RowFormat.JSON: _json}[row_format]
    printer(columns, _fetch(result))


def _fetch(result: "duckdb.DuckDBPyConnection") -> Iterator[Row]:
    while rows := result.fetchmany(ROWS_PER_FETCH):
        yield from rows


def _table(columns: list[str], rows: Iterator[Row]) -> None:
    shown = [row for _, row in zip(range(MOST_TABLE_ROWS), rows, strict=False)]
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for index, name in enumerate(columns):
        is_number = any(type(row[index]) in (int, float, Decimal) for row in shown)
        table.add_column(Text(name), justify="right" if is_number else "left", overflow="fold")
    for row in shown:
        table.add_row(*(Text(printable(_text(value))) for value in row))
    # Piped rows stay on one line each, for grep.
    width = shutil.get_terminal_size().columns if sys.stdout.isatty() else 100_000
    Console(width=width, highlight=False).print(table)
    if left := sum(1 for _ in rows):
        print(f"… and {left:,} more rows; --format csv prints all of them.")


def _csv(columns: list[str], rows: Iterator[Row]) -> None:
    writer = csv.writer(sys.stdout, lineterminator="\n")
    writer.writerow(columns)
    writer.writerows(map(_text, row) for row in rows)


def _json(columns: list[str], rows: Iterator[Row]) -> None:
    # Two columns of one name would hide each other in an object.
    keys = [
        f"{name}_{n}" if (n := columns[:at].count(name)) else name
        for at, name in enumerate(columns)
    ]
    opening = "["
    for row in rows:
        print(opening + _dumps(dict(zip(keys, row, strict=True))), end="")
        opening = ",\n "
    print("[]" if opening == "[" else "]")


def _text(value: Any) -> str:
    if value is None:
        return ""
    return _dumps(value) if isinstance(value, bool | list | dict) else str(value)


def _dumps(value: Any) -> str:
    return json.dumps(_plain(value), ensure_ascii=False, default=str)


def _plain(value: Any) -> Any:
    if isinstance(value, dict):
        return {str(key): _plain(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(each) for each in value]
    if isinstance(value, float | Decimal):
        return float(value) if math.isfinite(value) else None
    return value
