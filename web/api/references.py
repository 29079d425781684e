"""What a name or an id in a request stands for. An unknown one is refused, with similar names."""

from typing import Literal

from fastapi import HTTPException

from ..queries.entities import EntitySearch, find_entities, look_up_entity
from ..queries.tasks import TaskSearch, find_tasks, look_up_task
from ..snapshots import Row, Snapshot

NOUNS = {"": "method or data set", "method": "method", "dataset": "data set"}
MOST_SUGGESTIONS = 5


def entity_called(
    data: Snapshot, reference: str, type: Literal["", "method", "dataset"] = ""
) -> Row:
    if entity := look_up_entity(data, reference, type):
        return entity
    similar = find_entities(data, EntitySearch(q=reference, type=type), 0, MOST_SUGGESTIONS)
    raise _unknown(NOUNS[type], reference, similar)


def task_called(data: Snapshot, reference: str) -> Row:
    if task := look_up_task(data, reference):
        return task
    raise _unknown("task", reference, find_tasks(data, TaskSearch(q=reference)))


def task_id_of(data: Snapshot, reference: str) -> str:
    """For a filter, which stays empty if it is."""
    return reference and task_called(data, reference)["task_id"]


def entity_id_of(
    data: Snapshot, reference: str, type: Literal["", "method", "dataset"] = ""
) -> str:
    return reference and entity_called(data, reference, type)["entity_id"]


def _unknown(noun: str, reference: str, similar: list[Row]) -> HTTPException:
    names = "; ".join(each["name"] for each in similar[:MOST_SUGGESTIONS])
    hint = f" Similar: {names}." if names else ""
    return HTTPException(404, f"No {noun} is called “{reference}”.{hint}")
