"""Find the paper, topic or files that a user's words mean."""

from pathlib import Path
from typing import Any

import duckdb

from ..home.errors import PaperhouseError
from ..warehouse.statements import statement
from .cell_values import Row, fetch_records

MOST_SUGGESTIONS = 10


def records(db: duckdb.DuckDBPyConnection, name: str, /, **parameters: Any) -> list[Row]:
    """The rows of `sql/fronts/<name>.sql`, by column name."""
    return list(fetch_records(db.execute(statement(f"fronts/{name}"), parameters)))


def cards(db: duckdb.DuckDBPyConnection, paper_ids: list[str]) -> dict[str, Row]:
    return {each["paper_id"]: each for each in records(db, "cards", papers=" ".join(paper_ids))}


def find_files(db: duckdb.DuckDBPyConnection, written: list[str]) -> dict[str, str]:
    """The names of the loaded files that these ids, names, paths or feeds mean, by file id."""
    files: dict[str, str] = {}
    for each in written:
        path = Path(each)
        found = records(db, "files_named", written=each, name=path.name, folder=path.parent.name)
        if not found:
            raise PaperhouseError(
                f"No file or feed named {path.name or each} has arrived. Load it with"
                ' `paperhouse run`; `paperhouse sql "select file_name, feed from files"` lists'
                " those that have."
            )
        files |= {file["file_id"]: file["file_name"] for file in found}
    return files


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
