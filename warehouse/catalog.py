"""The published views and macros, and the comments that describe them.

A file's opening comment describes it, and a line `column_name: text` there describes a column.
Any other column takes the description of the declared column with its name.
"""

import re
from dataclasses import dataclass
from functools import cache
from graphlib import TopologicalSorter

import duckdb

from ..schema import published_tables
from .statements import leading_comment, names_in, statement

COLUMN_NOTE = re.compile(r"([a-z][a-z0-9_]*): (.*)")
CREATES = re.compile(r"^create (?:or replace )?(view|macro) ([\w.]+)", re.MULTILINE)
READS = re.compile(r"\b(?:from|join)\s+(?:main\.)?([\w.]+)")
CALLS = re.compile(r"\b([\w.]+)\(")
OWN_STEPS = re.compile(r"\b(\w+) as (?:materialized )?\(")


@dataclass(frozen=True)
class Definition:
    """A view or a macro. One that is named `core.…` is private."""

    name: str
    kind: str
    sql: str
    description: str
    column_notes: dict[str, str]
    # The tables and views that it selects from, and the functions that it calls, as written.
    reads: frozenset[str]
    calls: frozenset[str]

    @property
    def is_public(self) -> bool:
        return "." not in self.name

    def uses(self, other: "Definition") -> bool:
        return other.name in (self.calls if other.kind == "macro" else self.reads)

    def describe_column(self, column: str) -> str | None:
        if column in self.column_notes:
            return self.column_notes[column]
        # The table that the view is named after goes first, then those it reads, then any.
        read = {name.removeprefix("core.") for name in self.reads}
        tables = sorted(
            published_tables(),
            key=lambda table: (table.name != self.name, table.name not in read),
        )
        declared = (each for table in tables for each in table.columns if each.name == column)
        return next((each.description for each in declared), None)


@cache
def definitions() -> list[Definition]:
    """Every view and macro, each after those that it uses."""
    found = {each.name: each for each in map(_parse, names_in("macros") + names_in("views"))}
    uses = {
        name: [other.name for other in found.values() if other is not each and each.uses(other)]
        for name, each in found.items()
    }
    return [found[name] for name in TopologicalSorter(uses).static_order()]


def definitions_used_by(sql: str) -> list[Definition]:
    """The private views and macros that a query rests on, each after those that it uses."""
    named, used = set(re.findall(r"core\.\w+", sql)), []
    for each in reversed(definitions()):
        if each.name in named:
            named |= each.reads | each.calls
            used.append(each)
    return used[::-1]


def create_catalog(db: duckdb.DuckDBPyConnection) -> None:
    """Replace every view and macro by the shipped ones."""
    drop_catalog(db, keep=set())
    db.execute(";\n".join(each.sql.rstrip().removesuffix(";") + "\n" for each in definitions()))
    public = {each.name: each for each in definitions() if each.is_public}
    comments = []
    for name, kind in db.execute(statement("catalog/objects")).fetchall():
        if name in public:
            comments.append(_comment(kind, name, public[name].description))
    for view, column in db.execute(statement("catalog/view_columns")).fetchall():
        if text := public[view].describe_column(column):
            comments.append(_comment("column", f'{view}."{column}"', text))
    db.execute("\n".join(comments))


def drop_catalog(db: duckdb.DuckDBPyConnection, keep: set[str]) -> None:
    for name, kind in db.execute(statement("catalog/objects")).fetchall():
        if name not in keep:
            schema, bare = ("core", name[5:]) if name.startswith("core.") else ("main", name)
            quoted = bare.replace('"', '""')
            db.execute(f'drop {kind} if exists {schema}."{quoted}"')


def _parse(file: str) -> Definition:
    created = CREATES.search(statement(file))
    if not created:
        raise ValueError(f"sql/{file}.sql creates neither a view nor a macro")
    notes: dict[str, str] = {"": ""}
    subject: str | None = ""
    for line in leading_comment(file):
        if note := COLUMN_NOTE.fullmatch(line):
            subject, notes[note[1]] = note[1], note[2]
        elif not line.strip():
            # Later paragraphs are for whoever reads the SQL.
            subject = None
        elif subject is not None:
            notes[subject] = f"{notes[subject]} {line.strip()}".strip()
    code = re.sub(r"--.*", "", statement(file))
    reads = frozenset(READS.findall(code)) - frozenset(OWN_STEPS.findall(code))
    calls = frozenset(CALLS.findall(code))
    return Definition(created[2], created[1], statement(file), notes.pop(""), notes, reads, calls)


def _comment(kind: str, name: str, text: str) -> str:
    escaped = text.replace("'", "''")
    return f"comment on {kind} {name} is '{escaped}';"
