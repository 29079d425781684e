"""The head of each list that a researcher can open."""

from dataclasses import dataclass

from ..snapshots import Row, Snapshot
from .boards import BoardSearch, find_boards
from .conferences import find_editions
from .search import Search, find_papers

ROWS_SHOWN, PAPERS_SHOWN = 8, 5


@dataclass(frozen=True)
class Front:
    """`latest` are `briefs`; `rising` has the terms, methods and data sets by their type."""

    holdings: Row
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
    return Front(
        holdings=data.rows("holdings", most=ROWS_SHOWN)[0],
        boards=find_boards(data, BoardSearch(), 0, ROWS_SHOWN),
        editions=[each for each in find_editions(data) if each["papers"]][:ROWS_SHOWN],
        rising={kind: rows[:ROWS_SHOWN] for kind, rows in rising.items()},
        latest=find_papers(data, Search()).papers(0, PAPERS_SHOWN),
    )
