"""Tasks."""

from typing import Annotated, Literal

from fastapi import APIRouter, Query
from fastapi.responses import HTMLResponse

from ..paging import PageNumber, slice_page
from ..queries.selections import on_task
from ..queries.tasks import TaskSearch, find_tasks, look_up_task, read_task, read_tasks
from ..queries.usage import Grain
from ..visit import CurrentVisit, found
from .use_over_time import use_over_time
from .wins import ranking_tab

router = APIRouter()

ROWS_PER_PAGE = 50


class TaskForm(TaskSearch):
    page: PageNumber = 1


@router.get("/tasks")
def tasks(visit: CurrentVisit, search: Annotated[TaskForm, Query()]) -> HTMLResponse:
    known = visit.data.kept(read_tasks)
    fields = {task["field"] for task in known.values() if task["papers"] and task["field"]}
    return visit.render(
        "tasks",
        page=slice_page(find_tasks(visit.data, search), search.page, ROWS_PER_PAGE),
        search=search,
        fields={"": "Any"} | {field: field for field in sorted(fields, key=str.casefold)},
        known=known,
    )


@router.get("/tasks/{task_id:path}")
def task(
    visit: CurrentVisit,
    task_id: str,
    view: Literal["", "wins"] = "",
    per: Grain | None = None,
    page: PageNumber = 1,
) -> HTMLResponse:
    data = visit.data
    task = found(look_up_task(data, task_id), f"No task has the id or the name “{task_id}”.")
    task_id = task["task_id"]
    details = {"task": task, "view": view, **vars(data.kept(read_task, task_id))}
    if view == "wins":
        return visit.render("task_ranking", **details, **ranking_tab(data, task_id, page))
    use = use_over_time(data, on_task(data, task_id), per, "Papers on it")
    return visit.render("task_usage", **details, use=use)
