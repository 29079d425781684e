"""Methods and data sets."""

from typing import Annotated, Literal

from fastapi import APIRouter, Query
from fastapi.responses import HTMLResponse
from pydantic import Field

from ...transforms.arrays import Flags
from ..charts import Chart, Series, column
from ..paging import LAST_PAGE, ListPage, PageNumber, fetch_page
from ..queries.entities import EntitySearch, find_entities, look_up_entity, read_entity
from ..queries.selections import selected
from ..queries.usage import Grain, Timeline, read_timeline
from ..visit import CurrentVisit, found
from .boards import scores_tab

router = APIRouter()

ROWS_PER_PAGE = 50


class EntityForm(EntitySearch):
    page: int = Field(default=1, ge=1, le=LAST_PAGE)


@router.get("/entities")
def entities(visit: CurrentVisit, search: Annotated[EntityForm, Query()]) -> HTMLResponse:
    rows = find_entities(visit.data, search, (search.page - 1) * ROWS_PER_PAGE, ROWS_PER_PAGE)
    page = ListPage(rows, search.page, ROWS_PER_PAGE, rows[0]["total"] if rows else 0)
    return visit.render("entities", page=page, search=search)


@router.get("/entities/{entity_id:path}")
def entity(
    visit: CurrentVisit,
    entity_id: str,
    view: Literal["", "leaderboard", "lineage"] = "",
    per: Grain | None = None,
    metric: str | None = None,
    page: PageNumber = 1,
) -> HTMLResponse:
    data = visit.data
    entity = found(
        look_up_entity(data, entity_id), f"No method or data set has the id “{entity_id}”."
    )
    entity_id = entity["entity_id"]
    if view == "leaderboard":
        return scores_tab(visit, entity, metric, page)
    if view == "lineage":
        lineage = fetch_page(data, "entity_lineage", page, ROWS_PER_PAGE, entity=entity_id)
        return visit.render("entity_lineage", entity=entity, view=view, page=lineage)
    papers = selected(data, "entity", entity=entity_id)
    per = per or ("month" if any(data.kept(read_timeline, "month").counts(papers)) else "year")
    timeline = data.kept(read_timeline, per)
    return visit.render(
        "entity_usage",
        entity=entity,
        view=view,
        per=per,
        trend=_trend(timeline, papers, per),
        charted=sum(timeline.counts(papers)),
        **vars(data.kept(read_entity, entity_id)),
    )


def _trend(timeline: Timeline, papers: Flags, per: Grain) -> Chart:
    points = list(zip(timeline.values(papers), timeline.periods, strict=True))

    def values(is_unfinished: bool) -> list[float | None]:
        return [value if each["is_unfinished"] == is_unfinished else None for value, each in points]

    return Chart(
        "Papers that name it, per thousand" if timeline.is_rate else "Papers that name it",
        "periods",
        column(timeline.periods, "period"),
        [
            Series(f"Whole {per}", "bar", "blue", values(False)),
            Series(f"Unfinished {per}", "bar", "blue", values(True), is_hatched=True),
        ],
        ",.1~f",
        notes=column(timeline.periods, "caveat"),
    )
