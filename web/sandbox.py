"""Run a visitor's SQL where it cannot write, read other files, change settings or run for long."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from threading import BoundedSemaphore

import duckdb

from ..home.layout import Home
from ..warehouse.access import Config, open_published
from ..warehouse.statements import statement

# With no folder to spill to, there is none that a query may read or write either.
CONFINED: Config = {
    "temp_directory": "",
    "memory_limit": "1GB",
    "autoload_known_extensions": False,
}
# Each may take its whole memory limit, and a shared server has many visitors.
QUERIES_AT_ONCE = 4
TURNS = BoundedSemaphore(QUERIES_AT_ONCE)
# A PIVOT counts as several statements.
QUERY_TYPES = (duckdb.StatementType.SELECT, duckdb.StatementType.MULTI)
QUOTED_LINE = re.compile(r"^LINE (\d+):", re.MULTILINE)


class QueryError(Exception):
    """Its message is for whoever wrote the query."""


@contextmanager
def confined_result(
    home: Home, text: str, seconds: float, most_rows: int
) -> Iterator[duckdb.DuckDBPyConnection]:
    """Each query gets an instance of its own, so nothing that it does outlasts it."""
    with _in_turn(seconds), open_published(home, CONFINED) as db:
        db.execute(f"set max_execution_time = {round(1000 * seconds)}")
        db.execute(statement("web/console_lock"))
        try:
            # As a subquery, the text can be nothing but a query.
            yield db.execute(f"from (\n{_only_query(db, text)}\n) limit {most_rows:d}")
        except (duckdb.Error, OverflowError, ValueError) as error:
            raise QueryError(_explain(error, seconds)) from error


@contextmanager
def _in_turn(seconds: float) -> Iterator[None]:
    if not TURNS.acquire(timeout=seconds):
        raise QueryError(f"{QUERIES_AT_ONCE} other queries are running. Try again in a moment.")
    try:
        yield
    finally:
        TURNS.release()


def _explain(error: Exception, seconds: float) -> str:
    if "exceeded maximum execution time" in str(error):
        return f"The query was stopped at the limit of {seconds:g} s. `paperhouse sql` has none."
    if isinstance(error, duckdb.OutOfMemoryException):
        return (
            f"The query needs more than the console's {CONFINED['memory_limit']} of memory."
            " `paperhouse sql` may use the machine's memory and its disk."
        )
    return QUOTED_LINE.sub(_as_typed, str(error))


def _as_typed(quoted: re.Match[str]) -> str:
    """The user's first line is the second of what runs. Its width stays, for the caret below."""
    number = f"{int(quoted[1]) - 1:>{len(quoted[1])}}"
    return f"LINE {number}:"


def _only_query(db: duckdb.DuckDBPyConnection, text: str) -> str:
    try:
        statements = db.extract_statements(text)
    except duckdb.Error as error:
        raise QueryError(str(error)) from error
    if len(statements) != 1:
        raise QueryError(f"The console runs one query at a time, and this has {len(statements)}.")
    if statements[0].type not in QUERY_TYPES:
        raise QueryError("The console only reads: it runs SELECT, DESCRIBE, SUMMARIZE and PIVOT.")
    return _without_semicolon(statements[0].query)


def _without_semicolon(query: str) -> str:
    """A comment may follow the semicolon, and a string may hold one."""
    content = query.encode()
    ends = (at for at, _ in duckdb.tokenize(query) if content[at : at + 1] == b";")
    return content[: next(ends, None)].decode()
