"""Tasks, and what the papers on one use."""

import re
from dataclasses import dataclass

from pydantic import BaseModel, Field

from ..snapshots import Row, Snapshot
from .boards import BoardSearch, find_boards
from .entities import most_used_in
from .listing import briefs, by_date
from .selections import on_task

LATEST_PAPERS, MOST_USED, LARGEST_BOARDS = 8, 15, 8
# A task that the taxonomy lacks is listed from so many papers, and else only to a search.
FREQUENT = 3


class TaskSearch(BaseModel, str_strip_whitespace=True):
    """An empty filter takes all."""

    q: str = Field(default="", description="Part of a task's name, or another wording of it.")
    field: str = Field(default="", description="A field of research, such as `robotics`.")


@dataclass(frozen=True)
class TaskDetails:
    """`broader` starts with the broadest, and `latest` are `briefs`."""

    broader: list[Row]
    narrower: list[Row]
    datasets: list[Row]
    methods: list[Row]
    boards: list[Row]
    latest: list[Row]


def read_tasks(data: Snapshot) -> dict[str, Row]:
    """The rows of the view `tasks` by id, the largest first, with their other `wordings`."""
    return {task["task_id"]: task for task in data.rows("index/tasks")}


def find_tasks(data: Snapshot, search: TaskSearch) -> list[Row]:
    """Those that have a paper: the one that is called just so, then the largest."""
    wanted = _squeezed(search.q)
    exact = look_up_task(data, search.q) if wanted else None

    def matches(task: Row) -> bool:
        if not search.q:
            return is_listed(task)
        return task is exact or bool(wanted and wanted in _squeezed(task["name"]))

    tasks = [
        task
        for task in data.kept(read_tasks).values()
        if task["papers_with_subtasks"] and search.field in ("", task["field"]) and matches(task)
    ]
    return sorted(tasks, key=lambda task: task is not exact)


def is_listed(task: Row) -> bool:
    return bool(task["papers_with_subtasks"] >= (1 if task["is_shipped"] else FREQUENT))


def look_up_task(data: Snapshot, written: str) -> Row | None:
    """By its id, else by its name or another wording."""
    tasks = data.kept(read_tasks)
    if written in tasks:
        return tasks[written]
    named = data.remembered("task_named", name=written)
    return tasks[named[0]["task_id"]] if named else None


def tasks_called(data: Snapshot, name: str) -> list[Row]:
    """Those with a paper that have this name or wording. Every search asks, so no query runs."""
    return data.kept(_by_wording).get(_squeezed(name), [])


def read_task(data: Snapshot, task_id: str) -> TaskDetails:
    """The papers of narrower tasks count too."""
    tasks, broader = data.kept(read_tasks), list[Row]()
    above = tasks[task_id]
    while above["parent_id"]:
        broader.insert(0, above := tasks[above["parent_id"]])
    papers = on_task(data, task_id)
    used = most_used_in(data, papers, MOST_USED)
    return TaskDetails(
        broader=broader,
        narrower=[
            each for each in tasks.values() if each["parent_id"] == task_id and is_listed(each)
        ],
        datasets=[each for each in used if each["type"] == "dataset"],
        methods=[each for each in used if each["type"] == "method"],
        boards=find_boards(data, BoardSearch(task=task_id), 0, LARGEST_BOARDS),
        latest=briefs(data, by_date(data, papers)[:LATEST_PAPERS]),
    )


def _by_wording(data: Snapshot) -> dict[str, list[Row]]:
    tasks: dict[str, list[Row]] = {}
    for task in filter(is_listed, data.kept(read_tasks).values()):
        for wording in set(map(_squeezed, [task["name"], *task["wordings"]])):
            tasks.setdefault(wording, []).append(task)
    return tasks


def _squeezed(name: str) -> str:
    return re.sub(r"[\W_]", "", name.casefold())
