"""The head of each list that a researcher can open."""

from dataclasses import dataclass

from ..snapshots import Row, Snapshot
from .boards import BoardSearch, find_boards
from .conferences import find_editions
from .search import Search, find_papers
from .tasks import TaskSearch, find_tasks

ROWS_SHOWN, PAPERS_SHOWN = 8, 5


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
    movers = [*data.remembered("trending_entities"), *data.remembered("trending_terms")]
    rising: dict[str, list[Row]] = {}
    for mover in movers:
        if mover["trend"] == "rising":
            rising.setdefault(mover["type"], []).append(mover)
    tasks = find_tasks(data, TaskSearch())
    return Front(
        holdings=data.rows("holdings")[0],
        tasks=[each | {"papers": each["papers_with_subtasks"]} for each in tasks[:ROWS_SHOWN]],
        boards=find_boards(data, BoardSearch(), 0, ROWS_SHOWN),
        editions=[each for each in find_editions(data) if each["papers"]][:ROWS_SHOWN],
        rising={kind: rows[:ROWS_SHOWN] for kind, rows in rising.items()},
        latest=find_papers(data, Search()).papers(0, PAPERS_SHOWN),
    )
