"""The tasks that papers work on."""

from dataclasses import replace

import polars as pl

from .declare import Column, Table
from .fields import CHAR_END, CHAR_START, CONFIDENCE, DOC_ID, NEEDS_REVIEW

TASK_ID = Column("task_id", pl.String, "Id of a task: `task:` and its name.", required=True)
PARENT_ID = Column("parent_id", pl.String, "Id of the broader task, if there is one.")

TAXONOMY = Table(
    "taxonomy",
    "One row per shipped task.",
    key=["task_id"],
    columns=[
        TASK_ID,
        Column("name", pl.String, "Its usual name.", required=True),
        PARENT_ID,
        Column("field", pl.String, "The field of research that it belongs to."),
        Column("wordings", pl.List(pl.String), "Its name, and other words that point to it."),
        Column("ancestors", pl.List(pl.String), "Ids of all broader tasks, the broadest first."),
    ],
)

PAPER_TASKS = Table(
    "paper_tasks",
    "One row per paper and task that it works on.",
    key=["doc_id", "task_id"],
    columns=[
        DOC_ID,
        TASK_ID,
        Column("name", pl.String, "The task's usual name.", required=True),
        PARENT_ID,
        Column(
            "found_by",
            pl.String,
            "`wording` if the offsets slice words that name the task; else `title` or `meaning`,"
            " and they slice the sentence on the paper's aim; or `correction`.",
            values=["wording", "title", "meaning", "correction"],
        ),
        replace(CHAR_START, required=False),
        replace(CHAR_END, required=False),
        CONFIDENCE,
        NEEDS_REVIEW,
    ],
)
