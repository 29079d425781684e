"""What papers say beats what, and the rankings that follow."""

from typing import Annotated, Literal

from fastapi import APIRouter, HTTPException, Query
from pydantic import BaseModel, Field

from ..queries.wins import read_ranking, read_wins
from .entities import Entity
from .paging import Data, Page, Paging
from .papers import PaperName
from .references import entity_called, entity_id_of, task_id_of

router = APIRouter(tags=["comparisons"])


class ComparisonQuery(Paging):
    method: str = Field(min_length=1, description="Its id, or its name in any spelling.")
    side: Literal["", "winner", "loser"] = Field(default="", description="The method's own.")
    rival: str = Field(default="", description="The method on the other side.")
    dataset: str = ""


class RankingQuery(Paging):
    task: str = Field(default="", description="A task's id or name.")
    dataset: str = Field(default="", description="Or a data set's.")


class Comparison(BaseModel):
    winner: str
    winner_id: str | None
    loser: str
    loser_id: str | None
    dataset: str | None
    dataset_id: str | None
    metric: str | None
    is_about_cost: bool = Field(description="A win in speed, size or cost, and not in quality.")
    evidence: str
    source: Literal["abstract", "table"]
    paper: PaperName


class Comparisons(Page[Comparison]):
    method: Entity = Field(description="Of several with one name, that in the most papers.")


class RankedMethod(BaseModel):
    rank: int | None
    method: str
    method_id: str
    strength: float | None = Field(description="Bradley-Terry log-odds.")
    strength_low: float | None = Field(description="The 95% interval.")
    strength_high: float | None
    wins: int
    losses: int
    papers: int
    note: str = Field(description="Why it has no rank, else the caveat on all ranks.")


@router.get("/comparisons")
def list_comparisons(data: Data, query: Annotated[ComparisonQuery, Query()]) -> Comparisons:
    """What a method beat and what beat it, the latest first. Authors report their wins."""
    method = entity_called(data, query.method, "method")
    # By name, since the rival may be any of several namesakes.
    rival = query.rival and entity_called(data, query.rival, "method")["name"]
    dataset = entity_id_of(data, query.dataset, "dataset")
    wins = [
        win
        for win in data.kept(read_wins, method["entity_id"])
        if (not query.side or win[f"{query.side}_id"] == method["entity_id"])
        and rival in ("", win["winner"], win["loser"])
        and dataset in ("", win["dataset_id"])
    ]
    return Comparisons.sliced(query, wins, method=method)


@router.get("/rankings")
def rank_methods(data: Data, query: Annotated[RankingQuery, Query()]) -> Page[RankedMethod]:
    """The methods compared in a task or on a data set, the strongest first."""
    if bool(query.task) == bool(query.dataset):
        raise HTTPException(400, "Name either a `task` or a `dataset`.")
    subject = task_id_of(data, query.task) or entity_id_of(data, query.dataset, "dataset")
    return Page[RankedMethod].sliced(query, read_ranking(data, subject))
