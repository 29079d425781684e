"""Methods and data sets."""

from typing import Literal

from fastapi import APIRouter
from fastapi.responses import HTMLResponse

from ..charts import Chart, Series, column
from ..paging import PageNumber, fetch_page
from ..visit import CurrentVisit, Visit, found
from .boards import scores_tab

router = APIRouter()

ROWS_PER_PAGE = 50
Grain = Literal["month", "quarter", "year"]


@router.get("/entities")
def entities(
    visit: CurrentVisit,
    q: str = "",
    type: Literal["", "method", "dataset"] = "",
    page: PageNumber = 1,
) -> HTMLResponse:
    rows = fetch_page(visit.data, "entities", page, ROWS_PER_PAGE, q=q.strip(), type=type)
    return visit.render("entities", page=rows, q=q, type=type)


@router.get("/entities/{entity_id:path}")
def entity(
    visit: CurrentVisit,
    entity_id: str,
    view: Literal["", "leaderboard", "lineage"] = "",
    per: Grain = "month",
    metric: str | None = None,
    page: PageNumber = 1,
) -> HTMLResponse:
    data = visit.data
    entity = found(
        data.row("entity", entity=entity_id), f"No method or data set has the id “{entity_id}”."
    )
    if view == "leaderboard":
        return scores_tab(visit, entity, metric, page)
    if view == "lineage":
        lineage = fetch_page(data, "entity_lineage", page, ROWS_PER_PAGE, entity=entity_id)
        return visit.render("entity_lineage", entity=entity, view=view, page=lineage)
    latest = column(data.rows("entity_papers", entity=entity_id), "paper_id")
    return visit.render(
        "entity_usage",
        entity=entity,
        view=view,
        per=per,
        trend=_trend(visit, entity_id, per),
        spellings=data.rows("entity_spellings", entity=entity_id),
        relatives=data.rows("entity_relatives", entity=entity_id),
        papers=data.rows("paper_briefs", papers=latest),
    )


def _trend(visit: Visit, entity_id: str, per: Grain) -> Chart:
    periods = visit.data.remembered("periods", per=per)
    counts = visit.data.rows("entity_periods", entity=entity_id, per=per)
    papers = {row["period"]: row["papers"] for row in counts}
    # A rate over a handful of papers would dwarf the others, so thin periods are left out;
    # where all are thin, plain counts say more than rates.
    solid = [period for period in periods if not period["has_too_little_data"]]
    shown = solid or periods

    def values(is_unfinished: bool) -> list[float | None]:
        return [
            papers.get(each["period"], 0) * (1000 / each["all_papers"] if solid else 1)
            if each["is_unfinished"] == is_unfinished
            else None
            for each in shown
        ]

    return Chart(
        "Papers that name it, per thousand" if solid else "Papers that name it",
        "periods",
        column(shown, "period"),
        [
            Series(f"Whole {per}", "bar", "blue", values(False)),
            Series(f"Unfinished {per}", "bar", "blue", values(True), is_hatched=True),
        ],
        ",.1~f",
        notes=column(shown, "caveat"),
    )
