"""A query's columns and rows, and its values as text or JSON."""

import json
import math
from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import duckdb

Cells = Sequence[Any]
Row = dict[str, Any]

ROWS_PER_FETCH = 2_000


def column_names(result: "duckdb.DuckDBPyConnection") -> list[str]:
    """A repeated name gets a number, or one column would hide the other."""
    names: list[str] = []
    for name, *_ in result.description or ():
        candidates = (f"{name}_{number}" if number else name for number in range(len(names) + 1))
        names.append(next(each for each in candidates if each not in names))
    return names


def fetch_rows(result: "duckdb.DuckDBPyConnection") -> Iterator[Cells]:
    while rows := result.fetchmany(ROWS_PER_FETCH):
        yield from rows


def fetch_records(result: "duckdb.DuckDBPyConnection") -> Iterator[Row]:
    columns = column_names(result)
    return (dict(zip(columns, row, strict=True)) for row in fetch_rows(result))


def as_text(value: Any) -> str:
    if value is None:
        return ""
    return as_json(value) if isinstance(value, bool | list | dict) else str(value)


def as_json(value: Any) -> str:
    return json.dumps(_plain(value), ensure_ascii=False, default=str)


def _plain(value: Any) -> Any:
    if isinstance(value, dict):
        return {str(key): _plain(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(each) for each in value]
    if isinstance(value, float | Decimal):
        return float(value) if math.isfinite(value) else None
    return value
