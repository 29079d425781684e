"""Tasks."""

from typing import Annotated

from fastapi import APIRouter, HTTPException, Query
from pydantic import BaseModel, Field

from ..queries.tasks import TaskSearch, find_tasks, read_task, read_tasks
from .boards import BoardSummary
from .paging import Data, Page, Paging
from .papers import PaperName
from .references import task_called

router = APIRouter(tags=["tasks"])


class TaskQuery(Paging, TaskSearch):
    pass


class Task(BaseModel):
    task_id: str
    name: str
    parent_id: str | None
    field: str | None
    papers: int
    papers_with_subtasks: int = Field(description="`/api/papers?task=ID` lists them.")


class Use(BaseModel):
    entity_id: str
    name: str
    papers: int = Field(description="How many papers on the task name it.")


class TaskProfile(Task):
    broader: list[Task] = Field(description="The broadest first.")
    narrower: list[Task]
    datasets: list[Use] = Field(description="The most used.")
    methods: list[Use] = Field(description="The most used.")
    boards: list[BoardSummary] = Field(description="The largest.")
    latest: list[PaperName]


@router.get("/tasks")
def search_tasks(data: Data, query: Annotated[TaskQuery, Query()]) -> Page[Task]:
    """Tasks that have papers: the one called `q` first, then the largest."""
    fields = {task["field"] for task in data.kept(read_tasks).values() if task["field"]}
    if query.field not in ("", *fields):
        raise HTTPException(400, f"`field` is one of: {'; '.join(sorted(fields))}.")
    return Page[Task].sliced(query, find_tasks(data, query))


@router.get("/tasks/{reference:path}")
def get_task(data: Data, reference: str) -> TaskProfile:
    """A task, by its id or any of its wordings, with what its papers use and report."""
    task = task_called(data, reference)
    return TaskProfile.model_validate(task | vars(data.kept(read_task, task["task_id"])))
