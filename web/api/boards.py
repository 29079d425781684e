"""Leaderboards."""

from functools import partial
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Query
from pydantic import BaseModel, Field, model_validator

from ..queries.boards import BoardSearch, find_boards, read_board
from ..queries.entities import look_up_entity
from ..visit import found
from .paging import Data, Page, Paging
from .papers import PaperName
from .references import entity_id_of, task_id_of

router = APIRouter(tags=["leaderboards"])


class BoardQuery(Paging, BoardSearch):
    task: str = Field(default="", description="A task's id or name. Narrower tasks count too.")
    dataset: str = Field(default="", description="A data set's id, or its name in any spelling.")


class Board(BaseModel):
    board_id: str
    task: str | None
    task_id: str | None
    dataset: str
    dataset_id: str | None
    metric: str | None
    is_lower_better: bool | None


class FirstPlace(BaseModel):
    value: float
    unit: str | None
    method: str | None


class BoardSummary(Board):
    papers: int = Field(description="How many have a place on it.")
    best: FirstPlace | None = Field(description="Null while all its scores are in doubt.")

    @model_validator(mode="before")
    @classmethod
    def _with_first_place(cls, row: Any) -> Any:
        is_flat = isinstance(row, dict) and "best" not in row
        return row | {"best": row if row["papers"] else None} if is_flat else row


class Score(BaseModel):
    place: int | None = Field(description="The best is 1. Null while it is in doubt.")
    value: float = Field(description="As the paper writes it.")
    unit: str | None
    scaled_value: float | None = Field(description="On the board's scale: 91 for 0.91 accuracy.")
    hedge: str | None
    method: str | None
    method_id: str | None
    setting: str | None
    evidence: str | None
    source: Literal["abstract", "table"]
    table_number: int | None
    page: int | None = Field(description="The PDF's page that has the table.")
    doubt: str | None = Field(description="Why it waits for a review.")
    paper: PaperName


class Leaderboard(Page[Score]):
    board: Board


@router.get("/leaderboards")
def search_leaderboards(data: Data, query: Annotated[BoardQuery, Query()]) -> Page[BoardSummary]:
    """Boards, the largest first. A board is a task, a data set and a metric."""
    search = BoardSearch(
        q=query.q,
        task=task_id_of(data, query.task),
        dataset=entity_id_of(data, query.dataset, "dataset"),
    )
    return Page[BoardSummary].fetched(query, partial(find_boards, data, search))


@router.get("/leaderboards/{board_id:path}")
def get_leaderboard(data: Data, board_id: str, paging: Annotated[Paging, Query()]) -> Leaderboard:
    """Each paper's best score, the best first. They are self-reported, and set-ups differ.

    A data set's name in place of the id stands for its largest board.
    """
    scores = data.kept(read_board, board_id)
    if not scores and (dataset := look_up_entity(data, board_id, "dataset")):
        largest = find_boards(data, BoardSearch(dataset=dataset["entity_id"]), 0, 1)
        scores = data.kept(read_board, largest[0]["board_id"]) if largest else []
    board = found(next(iter(scores), None), f"No leaderboard has the id “{board_id}”.")
    return Leaderboard.sliced(paging, scores, board=board)
