"""The head of each list that a researcher can open."""

from dataclasses import dataclass

from ..snapshots import Row, Snapshot
from .boards import BoardSearch, find_boards
from .conferences import find_editions
from .movers import clearest
from .search import Search, find_papers
from .tasks import TaskSearch, find_tasks

ROWS_SHOWN, PAPERS_SHOWN = 8, 5
RISING_TYPES = ("method", "dataset", "term")


@dataclass(frozen=True)
class Front:
    """`latest` are `briefs`; `rising` has the terms, methods and data sets by their type."""

    holdings: Row
    tasks: list[Row]
    boards: list[Row]
    editions: list[Row]
    rising: dict[str, list[Row]]
    latest: list[Row]


def read_front(data: Snapshot) -> Front:
    lifts = [*data.remembered("trending_entities"), *data.remembered("trending_terms")]
    tasks = find_tasks(data, TaskSearch())
    return Front(
        holdings=data.rows("holdings")[0] | {"tasks": len(tasks)},
        tasks=[each | {"papers": each["papers_with_subtasks"]} for each in tasks[:ROWS_SHOWN]],
        boards=find_boards(data, BoardSearch(), 0, ROWS_SHOWN),
        editions=[each for each in find_editions(data) if each["papers"]][:ROWS_SHOWN],
        rising={each: clearest(lifts, each, "rising", ROWS_SHOWN) for each in RISING_TYPES},
        latest=find_papers(data, Search()).papers(0, PAPERS_SHOWN),
    )
