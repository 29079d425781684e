"""Search, and one paper with its evidence."""

from bisect import bisect_right
from datetime import date
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Query
from pydantic import BaseModel, Field, model_validator

from ..pages.paper import UNKNOWN
from ..queries.papers import PaperDetails, read_paper
from ..queries.search import Search, find_papers
from ..snapshots import Row
from ..visit import found
from .paging import Data, Page, Paging
from .references import entity_id_of, task_id_of

router = APIRouter(tags=["papers"])


class PaperQuery(Paging, Search):
    task: str = Field(default="", description="A task's id or name. Narrower tasks count too.")
    entity: str = Field(default="", description="The id or name of a method or data set.")


class PaperName(BaseModel):
    paper_id: str
    title: str
    title_source: str | None = Field(description="`title`, or what stands in for a missing one.")
    year: int | None

    @model_validator(mode="before")
    @classmethod
    def _titled_as_on_the_pages(cls, row: Any) -> Any:
        is_heading = isinstance(row, dict) and "name_source" in row
        return (
            row | {"title": row["name"], "title_source": row["name_source"]} if is_heading else row
        )


class PaperSummary(PaperName):
    authors: list[str] | None
    venue: str | None
    standing: str | None = Field(description="Such as `workshop` or `rejected`, at its venue.")
    published_on: date | None = Field(description="The first, if only the month is known.")
    abstract: str | None
    kind: str | None
    code_status: str | None
    code_url: str | None


class Passage(BaseModel):
    page: int | None
    section: str | None
    text: str


class Match(PaperSummary):
    score: float | None = None
    reason: str | None = Field(default=None, description="Why it matches `q`.")
    passage: Passage | None = Field(default=None, description="Its PDF's best, with `full_text`.")


class Matches(Page[Match]):
    looser: int = Field(description="Further papers that `match=loose` would list.")


class Evidence(BaseModel):
    char_start: int | None = Field(description="In the abstract, in code points from 0.")
    char_end: int | None
    evidence: str | None = Field(description="The sentence that it stands in.")


class PaperTask(Evidence):
    task_id: str
    name: str
    found_by: Literal["wording", "title", "meaning", "correction"]
    confidence: float


class Mention(Evidence):
    name: str
    long_form: str | None
    type: Literal["method", "dataset"]
    role: Literal["introduced", "component", "existing"]
    entity_id: str | None
    confidence: float
    is_corrected: bool


class Claim(Evidence):
    summary: str
    value: float
    unit: Literal["percent", "times", "none"]
    kind: Literal["score", "gain"]
    metric: str | None
    dataset: str | None
    dataset_id: str | None
    method: str | None
    baseline: str | None
    hedge: str | None
    confidence: float
    is_corrected: bool


class TableResult(BaseModel):
    table_number: int | None
    page: int
    method: str | None
    dataset: str | None
    metric: str | None
    setting: str | None
    value: float
    evidence: str
    doubt: str | None = Field(description="Why its reading is not sure.")


class Link(Evidence):
    url: str
    kind: str


class Paper(PaperSummary):
    arxiv_id: str | None
    doi: str | None
    url: str | None
    key_phrases: list[str]
    tasks: list[PaperTask]
    mentions: list[Mention]
    claims: list[Claim]
    table_results: list[TableResult] = Field(
        description="Those of its own method, outside ablations, if its PDF is loaded."
    )
    links: list[Link]
    similar: list[PaperName]


@router.get("/papers")
def search_papers(data: Data, query: Annotated[PaperQuery, Query()]) -> Matches:
    """Search by meaning and words, with filters. Without `q`, the newest come first."""
    ids = {"task": task_id_of(data, query.task), "entity": entity_id_of(data, query.entity)}
    # The filter itself takes in the namesakes, so this only refuses an unknown name.
    entity_id_of(data, query.dataset, "dataset")
    matches = find_papers(data, query.model_copy(update=ids))
    rows = matches.papers(query.skipped, query.size)
    return Matches.of(query, rows, matches.total, looser=matches.looser)


@router.get("/papers/{reference:path}")
def get_paper(data: Data, reference: str) -> Paper:
    """A paper by its id, arXiv id or DOI, with what was extracted and where that stands."""
    details = found(data.kept(read_paper, reference), UNKNOWN.format(reference))
    parts = vars(details) | details.about
    extracted = {
        name: [row | {"evidence": _sentence_of(row, details)} for row in parts[name]]
        for name in ("tasks", "mentions", "claims", "links")
    }
    cells = (cell for panel in details.panels for each in panel.results.values() for cell in each)
    own = [
        cell
        for cell in cells
        if cell["whose"] == "own" and not (cell["is_ablation"] or cell["needs_review"])
    ]
    more = {"key_phrases": parts["phrases"], "similar": details.similar, "table_results": own}
    return Paper.model_validate(details.paper | extracted | more)


def _sentence_of(row: Row, details: PaperDetails) -> str | None:
    if row["char_start"] is None:
        return None
    abstract: str = details.paper["abstract"]
    cuts = sorted({0, len(abstract), *(each["char_start"] for each in details.sentences)})
    after = bisect_right(cuts, row["char_start"])
    return abstract[cuts[after - 1] : cuts[after]].strip()
