"""Find papers by meaning, words and filters."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Literal

import numpy as np
from pydantic import BaseModel, Field

from ...transforms.arrays import Flags, Indices
from ..snapshots import Row, Snapshot
from .entities import with_entity
from .index import count_places
from .listing import briefs, by_date, ids_of
from .matching import Matches, match
from .periods import read_period
from .selections import by_author, on_task, selected, with_dataset, with_term

Kind = Literal["", "method", "resource", "theory", "analysis", "position", "survey"]
Outcome = Literal[
    "", "accepted", "oral", "spotlight", "poster", "findings", "workshop", "rejected", "withdrawn",
    "pending", "submitted",
]  # fmt: skip
SQL_FILTERS = ("topic", "kind", "code", "institution")
OTHER_FILTERS: dict[str, Callable[[Snapshot, str], Flags]] = {
    "task": on_task,
    "dataset": with_dataset,
    "entity": with_entity,
    "author": by_author,
    "term": with_term,
}


class Search(BaseModel, str_strip_whitespace=True):
    """An empty filter takes all."""

    q: str = Field(
        default="", description='Words, "phrases", a name, an author, an id or an abstract.'
    )
    full_text: bool = Field(default=False, description="Search the papers' PDFs too.")
    venue: str = ""
    period: str = Field(default="", description="2026, 2026-Q1, 2026-03 or 2025-06..2026-03.")
    outcome: Outcome = Field(default="", description="`accepted` is a venue's main programme.")
    topic: str = Field(default="", description="A topic's id.")
    task: str = Field(default="", description="A task's id. It takes in the narrower tasks.")
    kind: Kind = ""
    dataset: str = Field(default="", description="A data set's name, in any spelling.")
    code: Literal["", "available", "promised", "not_stated"] = ""
    author: str = ""
    institution: str = ""
    entity: str = Field(default="", description="The id of a method or data set.")
    term: str = Field(default="", description="A key phrase, as the trends count it.")
    match: Literal["", "loose"] = Field(
        default="", description="`loose` adds the distant matches of `q`."
    )
    sort: Literal["", "newest", "oldest"] = Field(
        default="", description="Else the best match first."
    )


@dataclass(frozen=True)
class Found:
    """`looser` counts the further papers that `match=loose` would list."""

    data: Snapshot
    docs: Indices
    matches: Matches | None = None
    looser: int = 0

    @property
    def total(self) -> int:
        return len(self.docs)

    def paper_ids(self) -> list[str]:
        return ids_of(self.data, self.docs)

    def papers(self, skipped: int, most: int) -> list[Row]:
        """Their `briefs`; after a query, each with its `score`, `reason` and `passage`."""
        papers = briefs(self.data, self.docs[skipped : skipped + most])
        if not self.matches:
            return papers
        return [paper | self.matches.explain(paper["doc_id"]) for paper in papers]


def find_papers(data: Snapshot, search: Search) -> Found:
    """Raises PeriodError."""
    passes = np.ones(data.kept(count_places), bool)
    for each in _filters(data, search):
        passes &= each
    is_newest_first = search.sort != "oldest"
    if not search.q:
        return Found(data, by_date(data, passes, is_newest_first))
    matches = data.kept(match, search.q, search.full_text)
    passes &= matches.is_match
    docs = by_date(data, passes if search.match else passes & matches.is_close, is_newest_first)
    if not search.sort:
        docs = docs[np.argsort(-matches.score[docs], kind="stable")]
    return Found(data, docs, matches, int(passes.sum()) - len(docs))


def _filters(data: Snapshot, search: Search) -> Iterator[Flags]:
    period = search.period and read_period(search.period)
    if search.outcome:
        yield selected(data, "cohort", cohort=f"{search.venue} {period} {search.outcome}")
    elif search.venue or period:
        first, _, last = period.partition("..")
        yield selected(data, "place", venue=search.venue, first=first, last=last or first)
    for name in SQL_FILTERS:
        if value := getattr(search, name):
            yield selected(data, name, **{name: value})
    for name, keep in OTHER_FILTERS.items():
        if value := getattr(search, name):
            yield data.kept(keep, value)
