"""The editions of conferences and journals."""

from collections import defaultdict
from collections.abc import Iterator

import polars as pl

from ...reports.briefing import brief_on_papers
from ...reports.prior_work import PAPERS_PER_BATCH, Dated
from ...reports.vectors import Vectors
from ..snapshots import Row, Snapshot
from .index import has_encoder, vector_index
from .listing import by_date, ids_of, read_papers
from .selections import selected


def find_editions(data: Snapshot, words: str = "") -> list[Row]:
    wanted = words.casefold().split()
    editions = data.remembered("editions")
    return [each for each in editions if all(word in each["edition"].casefold() for word in wanted)]


def look_up_edition(data: Snapshot, written: str) -> Row | None:
    editions = data.remembered("editions")
    return next((each for each in editions if each["edition"].lower() == written.lower()), None)


def read_profile(data: Snapshot, edition: str) -> dict[str, list[Row]]:
    """The rows of `edition_profile`, by their facet."""
    facets = defaultdict(list)
    for row in data.rows("edition_profile", edition=edition):
        facets[row["facet"]].append(row)
    return dict(facets)


def write_edition_briefing(data: Snapshot, edition: str) -> str | None:
    """In Markdown, on its main programme, if that has a paper."""
    docs = by_date(data, selected(data, "cohort", cohort=f"{edition} accepted"))
    if not len(docs):
        return None
    with data.cursor() as db:
        return brief_on_papers(db, ids_of(data, docs), edition, dated_rows(data))


def dated_rows(data: Snapshot) -> Iterator[Dated]:
    """What `dated_vectors` would read, from the index that the server holds anyway."""
    index, papers = vector_index(data, has_encoder(data)), data.kept(read_papers)
    papers = papers.filter(index.lengths[papers["doc_id"]] > 0)
    published_by = pl.coalesce("published_on", pl.date("year", 12, 31))
    dated = papers.select("doc_id", "paper_id", day=pl.min_horizontal(published_by, "first_seen"))
    for some in dated.iter_slices(PAPERS_PER_BATCH):
        docs = some["doc_id"].to_numpy()
        rows = index.rows.take(docs, axis=0) / index.lengths[docs, None]
        yield Vectors(some["paper_id"].to_list(), rows), some["day"].to_numpy()
