"""Leaderboards and scores."""

import re

from pydantic import BaseModel, Field

from ..snapshots import Row, Snapshot
from .listing import with_papers


class BoardSearch(BaseModel, str_strip_whitespace=True):
    """An empty filter takes all."""

    q: str = Field(default="", description="Words of a task, a data set or a metric.")
    task: str = Field(default="", description="Id of a task; its narrower tasks count too.")
    dataset: str = Field(default="", description="Entity id of a data set.")


def find_boards(data: Snapshot, search: BoardSearch, skipped: int, most: int) -> list[Row]:
    """The largest first, each with its first place and the whole list's length as `total`."""
    words = tuple(re.sub(r"[\W_]", "", word) for word in search.q.lower().split())
    filters = search.model_dump(include={"task", "dataset"})
    return data.remembered("boards", skipped=skipped, size=most, words=words, **filters)


def read_board(data: Snapshot, board_id: str) -> list[Row]:
    """The best first, each with its `paper`; none if there is no such board."""
    return with_papers(data, data.rows("board_scores", board=board_id))


def read_method_scores(data: Snapshot, entity_id: str) -> list[Row]:
    return with_papers(data, data.rows("method_scores", entity=entity_id))
