"""Methods and data sets."""

from functools import partial
from typing import Annotated, Literal

from fastapi import APIRouter, Query
from fastapi.responses import HTMLResponse

from ..paging import PageNumber, counted_page, fetch_page
from ..queries.entities import EntitySearch, find_entities, look_up_entity, read_entity
from ..queries.selections import naming
from ..queries.usage import Grain
from ..visit import CurrentVisit, found
from .boards import scores_tab
from .use_over_time import use_over_time
from .wins import Side, ranking_tab, rivals_tab

router = APIRouter()

ROWS_PER_PAGE = 50


class EntityForm(EntitySearch):
    page: PageNumber = 1


@router.get("/entities")
def entities(visit: CurrentVisit, search: Annotated[EntityForm, Query()]) -> HTMLResponse:
    page = counted_page(partial(find_entities, visit.data, search), search.page, ROWS_PER_PAGE)
    return visit.render("entities", page=page, search=search)


@router.get("/entities/{entity_id:path}")
def entity(
    visit: CurrentVisit,
    entity_id: str,
    view: Literal["", "leaderboard", "wins", "lineage"] = "",
    per: Grain | None = None,
    metric: str | None = None,
    side: Side | None = None,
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
    if view == "wins" and entity["type"] == "dataset":
        ranking = ranking_tab(data, entity_id, page)
        return visit.render("entity_ranking", entity=entity, view=view, **ranking)
    if view == "wins":
        rivals = rivals_tab(data, entity_id, side, page)
        return visit.render("entity_rivals", entity=entity, view=view, **rivals)
    use = use_over_time(data, naming(data, entity_id), per, "Papers that name it")
    details = vars(data.kept(read_entity, entity_id))
    return visit.render("entity_usage", entity=entity, view=view, use=use, **details)
