"""The data dictionary, read from a warehouse's own comments. Run this module to print it."""

import re
from dataclasses import dataclass
from itertools import groupby

import duckdb

from ..warehouse.access import OFFLINE
from ..warehouse.catalog import create_catalog, definitions
from ..warehouse.ddl import create_tables
from ..warehouse.statements import statement

INTRODUCTION = """\
# Data dictionary

The views and macros of schema `main`. Other schemas are private. `make docs` generates this page
from the descriptions that the warehouse carries as `comment on`.
"""


@dataclass(frozen=True)
class Field:
    name: str
    type: str
    description: str


@dataclass(frozen=True)
class DictionaryEntry:
    """A view, or a macro, whose name then has its parameters."""

    name: str
    description: str
    columns: list[Field]


def view_entries(db: duckdb.DuckDBPyConnection) -> list[DictionaryEntry]:
    """The views of an open warehouse, the user's own among them."""
    rows = db.execute(statement("catalog/dictionary")).fetchall()
    return [
        DictionaryEntry(name, about or "", [Field(row[2], row[3], row[4] or "") for row in columns])
        for (name, about), columns in groupby(rows, key=lambda row: row[:2])
    ]


def macro_entries() -> list[DictionaryEntry]:
    entries = []
    for macro in sorted(definitions(), key=lambda each: each.name):
        call = re.search(rf"macro ({macro.name}\(.*?\))\s+as\b", macro.sql, re.DOTALL)
        if macro.is_public and call:
            signature = " ".join(call[1].split()).replace("( ", "(").replace(" )", ")")
            notes = [Field(name, "", text) for name, text in macro.column_notes.items()]
            entries.append(DictionaryEntry(signature, macro.description, notes))
    return entries


def as_markdown() -> str:
    with duckdb.connect(config=OFFLINE) as db:
        db.execute(create_tables())
        create_catalog(db)
        views = view_entries(db)
    index = " · ".join(f"[{view.name}](#{view.name})" for view in views)
    lines = [INTRODUCTION, index, "", "## Views"]
    for view in views:
        rows = [[f"`{column.name}`", column.type, column.description] for column in view.columns]
        lines += ["", f"### {view.name}", "", view.description, ""]
        lines += _table(["column", "type", "meaning"], rows)
    lines += ["", "## Macros"]
    for macro in macro_entries():
        lines += ["", f"### `{macro.name}`", "", macro.description]
        if rows := [[f"`{column.name}`", column.description] for column in macro.columns]:
            lines += ["", *_table(["name", "meaning"], rows)]
    return "\n".join(lines)


def _table(header: list[str], rows: list[list[str]]) -> list[str]:
    cells = [header, ["---"] * len(header), *rows]
    return [f"| {' | '.join(cell.replace('|', '&#124;') for cell in row)} |" for row in cells]


if __name__ == "__main__":
    print(as_markdown())
