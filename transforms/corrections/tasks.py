"""Apply a correction to one paper's tasks."""

import polars as pl

from ..tasks.found import broader_tasks
from ..tasks.occurrences import find_wordings
from ..tasks.taxonomy import named_tasks, task_id, taxonomy
from .correction import Correction, NoMatchError
from .quotes import find_quote
from .rows import BY_THE_USER, Row, apply_to


def correct_tasks(rows: list[Row], abstract: str, correction: Correction) -> list[Row]:
    task = _task_called(correction.name or "")
    matching = [row for row in rows if row["task_id"] == task["task_id"]]
    if not matching:
        if correction.action != "add":
            raise NoMatchError(f"The paper does not have the task {task['name']}.")
        return [*rows, task | _evidence(task, abstract, correction.quote) | BY_THE_USER]
    changes: Row = {}
    if correction.to:
        changes = _task_called(correction.to)
        # The new task takes the place of any row that already has it.
        rows = [row for row in rows if row in matching or row["task_id"] != changes["task_id"]]
    if correction.to or correction.quote:
        changes |= _evidence(task | changes, abstract, correction.quote)
    return apply_to(rows, matching, correction, changes)


def naming_task(row: Row, _rows: list[Row], _abstract: str) -> Row:
    return {"name": row["name"]}


def _task_called(written: str) -> Row:
    """The shipped task with this id or wording, else a new one."""
    name = pl.Series([" ".join(written.removeprefix("task:").split())])
    own_id = pl.select(task_id(pl.lit(name))).item()
    if own_id == "task:":
        raise NoMatchError(f"A task's name needs a letter or a digit, and {written} has none.")
    for wanted in (own_id, *named_tasks(name)["task_id"]):
        if shipped := taxonomy().filter(task_id=wanted).to_dicts():
            return {column: shipped[0][column] for column in ("task_id", "name", "parent_id")}
    return {"task_id": own_id, "name": name[0], "parent_id": broader_tasks(name)["broader"].first()}


def _evidence(task: Row, abstract: str, quote: str | None) -> Row:
    """The quote, else a wording of the task. A paper may work on one that it never names."""
    places = find_wordings(pl.DataFrame({"doc_id": 0, "text": [abstract]})).filter(
        task_id=task["task_id"]
    )
    spans = [find_quote(abstract, quote)] if quote else places["char_start", "char_end"].rows()
    start, end = spans[0] if spans else (None, None)
    return {"found_by": "correction", "char_start": start, "char_end": end}
