"""The editions of conferences and journals."""

from collections import defaultdict

from ...reports.briefing import brief_on_papers
from ...reports.prior_work import Dated, dated_vectors
from ..snapshots import Row, Snapshot
from .listing import by_date, ids_of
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
        return brief_on_papers(db, ids_of(data, docs), edition, data.kept(_all_vectors))


def _all_vectors(data: Snapshot) -> list[Dated]:
    with data.cursor() as db:
        return list(dated_vectors(db))
