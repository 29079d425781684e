"""The cookbook's queries, which ship in `sql/cookbook/`. Run this module to print their page.

A recipe's opening comment is its title, then its question, then a blank line and any note.
"""

from dataclasses import dataclass

from ..warehouse.statements import leading_comment, names_in, statement

INTRODUCTION = """\
# Cookbook

An analyst's questions, each in one query. Run them with `paperhouse sql "…"` or in any DuckDB
client from 1.4 on; `paperhouse export "…" -o FILE` saves the answer. All of them run on
`examples/`, where the trends say that there is too little data. Other pages explain how
[names](entities.md), [periods](trends.md#periods) and [scores](leaderboards.md) are read.
`make docs` generates this page from `sql/cookbook/`.\
"""


@dataclass(frozen=True)
class Question:
    title: str
    question: str
    note: str
    sql: str


def recipes() -> list[Question]:
    return [_read(name) for name in names_in("cookbook")]


def as_markdown() -> str:
    blocks = [INTRODUCTION]
    for recipe in recipes():
        blocks += [f"## {recipe.title}", recipe.question, f"```sql\n{recipe.sql}\n```", recipe.note]
    return "\n\n".join(filter(None, blocks))


def _read(name: str) -> Question:
    title, *comment = leading_comment(name)
    question, _, note = "\n".join(comment).partition("\n\n")
    sql = "\n".join(statement(name).splitlines()[1 + len(comment) :])
    return Question(title, question, note, sql)


if __name__ == "__main__":
    print(as_markdown())
