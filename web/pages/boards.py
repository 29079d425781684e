"""Leaderboards, and the scores of a method or data set."""

from collections import Counter

from fastapi.responses import HTMLResponse

from ..paging import slice_page
from ..snapshots import Row
from ..visit import Visit

SCORES_PER_PAGE = 15
NO_METRIC = "metric not named"


def scores_tab(visit: Visit, entity: Row, metric: str | None, page: int) -> HTMLResponse:
    scores = visit.data.rows(f"{entity['type']}_scores", entity=entity["entity_id"])
    metrics: Counter[str] = Counter()
    if entity["type"] == "dataset":
        metrics.update(score["metric"] or NO_METRIC for score in scores)
        metric = metric or next(iter(metrics), None)
        scores = [score for score in scores if (score["metric"] or NO_METRIC) == metric]
    return visit.render(
        "entity_scores",
        entity=entity,
        view="leaderboard",
        metrics=metrics,
        metric=metric,
        page=slice_page(scores, page, SCORES_PER_PAGE),
    )
