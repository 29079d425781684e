"""Leaderboards, and the scores of a method or data set."""

from collections import Counter
from functools import partial
from itertools import accumulate
from typing import Annotated

from fastapi import APIRouter, Query
from fastapi.responses import HTMLResponse

from ..charts import Chart, Series
from ..paging import PageNumber, counted_page, slice_page
from ..queries.boards import BoardSearch, find_boards, read_board, read_method_scores
from ..snapshots import Row
from ..visit import CurrentVisit, Visit, found

router = APIRouter()

BOARDS_PER_PAGE, SCORES_PER_PAGE, BOARDS_OF_A_DATASET = 50, 25, 500
NO_METRIC = "metric not named"


class BoardForm(BoardSearch):
    page: PageNumber = 1


@router.get("/boards")
def boards(visit: CurrentVisit, search: Annotated[BoardForm, Query()]) -> HTMLResponse:
    page = counted_page(partial(find_boards, visit.data, search), search.page, BOARDS_PER_PAGE)
    return visit.render("boards", page=page, search=search)


@router.get("/boards/{board_id:path}")
def board(
    visit: CurrentVisit, board_id: str, setting: str = "", page: PageNumber = 1
) -> HTMLResponse:
    scores = visit.data.kept(read_board, board_id)
    first = found(next(iter(scores), None), f"No leaderboard has the id “{board_id}”.")
    shown = [score for score in scores if not setting or setting in _settings(score)]
    dated = _on_the_time_axis(shown)
    return visit.render(
        "board",
        board=first,
        papers=sum(score["place"] is not None for score in scores),
        doubted=[score for score in shown if score["doubt"]],
        setting=setting,
        settings=Counter(each for score in scores for each in _settings(score)),
        progress=_progress(dated, first),
        uncharted=sum(score["place"] is not None for score in shown) - len(dated),
        page=slice_page(shown, page, SCORES_PER_PAGE),
    )


def scores_tab(visit: Visit, entity: Row, metric: str | None, page: int) -> HTMLResponse:
    """A method's scores; or a data set's boards, with the scores on the largest or `metric`'s."""
    data, entity_id = visit.data, entity["entity_id"]
    if entity["type"] == "method":
        listed, scores = [], data.kept(read_method_scores, entity_id)
    else:
        listed = find_boards(data, BoardSearch(dataset=entity_id), 0, BOARDS_OF_A_DATASET)
        asked = [each for each in listed if (each["metric"] or NO_METRIC) == metric] or listed
        scores = data.kept(read_board, asked[0]["board_id"]) if asked else []
    return visit.render(
        "entity_scores",
        entity=entity,
        view="leaderboard",
        boards=listed,
        page=slice_page(scores, page, SCORES_PER_PAGE),
    )


def _settings(score: Row) -> list[str]:
    setting: str | None = score["setting"]
    return setting.split(", ") if setting else []


def _on_the_time_axis(scores: list[Row]) -> list[Row]:
    """The ranked scores with a month, if most have one; else those with a year."""
    dated = [each for each in scores if each["place"] and each["paper"]["year"]]
    monthly = [each for each in dated if each["paper"]["published_on"]]
    return monthly if 2 * len(monthly) > len(dated) else dated


def _progress(dated: list[Row], board: Row) -> Chart:
    """The best score of each month, or of each year where some papers have no month."""
    has_months = all(each["paper"]["published_on"] for each in dated)

    def period(paper: Row) -> int:
        day = paper["published_on"]
        return int(12 * day.year + day.month - 1 if has_months else paper["year"])

    # The best come first, and so are written last.
    best = {period(each["paper"]): each["scaled_value"] for each in reversed(dated)}
    periods = range(min(best), max(best) + 1) if best else range(0)
    better = min if board["is_lower_better"] else max
    # A period without a score repeats the first period's, which cannot change the record.
    records = accumulate((best.get(at, best[periods.start]) for at in periods), better)
    return Chart(
        "The best score over time",
        "periods",
        [f"{at // 12}-{at % 12 + 1:02}" if has_months else str(at) for at in periods],
        [
            Series("Best so far", "step", "blue", list(records)),
            Series(
                f"Best of the {'month' if has_months else 'year'}",
                "dot",
                "orange",
                [best.get(at) for at in periods],
            ),
        ],
        starts_at_zero=False,
    )
