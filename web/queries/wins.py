"""Who beats whom."""

from collections import defaultdict

from ..snapshots import Row, Snapshot
from .listing import with_papers


def read_ranking(data: Snapshot, subject_id: str) -> list[Row]:
    """The rows of `method_ranking` for a task or a data set."""
    return data.remembered("method_ranking", subject=subject_id)


def read_wins(data: Snapshot, entity_id: str) -> list[Row]:
    """The `comparisons` that a method wins or loses, the latest first, each with its `paper`."""
    return with_papers(data, data.rows("wins", entity=entity_id))


def rivals_among(wins: list[Row], side: str) -> list[Row]:
    """The methods on one `side` of the wins, `winner` or `loser`: that of most papers first.

    Each has its `statements`, one for each paper and sentence, with the `datasets` that it names.
    """
    stated: dict[tuple[str | None, str], dict[tuple[int, str], Row]] = defaultdict(dict)
    for win in wins:
        statement = stated[win[f"{side}_id"], win[side]].setdefault(
            (win["doc_id"], win["evidence"]), win | {"datasets": []}
        )
        statement["datasets"] += filter(None, [win["dataset"]])
    rivals: list[Row] = [
        {
            "entity_id": entity_id,
            "name": name,
            "papers": len({doc for doc, _ in statements}),
            "statements": list(statements.values()),
        }
        for (entity_id, name), statements in stated.items()
    ]
    return sorted(rivals, key=lambda rival: -rival["papers"])
