"""Find the paper or the topic that a user's words mean."""

from typing import Any

import duckdb

from ..home.errors import PaperhouseError
from ..warehouse.statements import statement
from .cell_values import Row, fetch_records

MOST_SUGGESTIONS = 10


def records(db: duckdb.DuckDBPyConnection, name: str, /, **parameters: Any) -> list[Row]:
    """The rows of `sql/fronts/<name>.sql`, by column name."""
    return list(fetch_records(db.execute(statement(f"fronts/{name}"), parameters)))


def find_paper(db: duckdb.DuckDBPyConnection, written: str) -> str:
    found = sorted(row[0] for row in db.execute("from papers_named(?)", [written]).fetchall())
    if not found:
        raise PaperhouseError(
            f"No paper has the id, arXiv id or DOI {written!r}."
            " `paperhouse search` finds papers by their words."
        )
    if len(found) > 1:
        listed = ", ".join(found[:MOST_SUGGESTIONS])
        raise PaperhouseError(f"{len(found)} papers share {written}. Name one of them: {listed}.")
    return str(found[0])


def find_topic(db: duckdb.DuckDBPyConnection, written: str) -> str:
    found = records(db, "topics_named", written=written)
    if not found:
        raise PaperhouseError(f"No topic is called {written!r}. `paperhouse topics` lists them.")
    if len(found) > 1:
        listed = "; ".join(
            f"{each['topic_id']} ({each['name']})" for each in found[:MOST_SUGGESTIONS]
        )
        raise PaperhouseError(
            f"{len(found)} topics match {written!r}. Name one by its id: {listed}."
        )
    return str(found[0]["topic_id"])
