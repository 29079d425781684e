"""Methods and data sets."""

from dataclasses import dataclass
from typing import Literal

from pydantic import BaseModel, Field

from ..snapshots import Row, Snapshot
from .listing import briefs, by_date, docs_of, headings
from .selections import selected

LATEST_PAPERS = 8


class EntitySearch(BaseModel, str_strip_whitespace=True):
    """An empty filter takes all."""

    q: str = Field(
        default="", description="Part of a name in any spelling, or of what it stands for."
    )
    type: Literal["", "method", "dataset"] = ""
    category: Literal["", "model", "technique", "method"] = ""


@dataclass(frozen=True)
class EntityDetails:
    """`latest` are `briefs`."""

    spellings: list[Row]
    relatives: list[Row]
    latest: list[Row]


def find_entities(data: Snapshot, search: EntitySearch, skipped: int, most: int) -> list[Row]:
    """Each row has the whole list's length as `total`."""
    filters = search.model_dump(include=set(EntitySearch.model_fields))
    return data.remembered("entities", skipped=skipped, size=most, **filters)


def look_up_entity(data: Snapshot, written: str, type: str = "") -> Row | None:
    """By its id, else by its name in any spelling. `type` settles a name that both types have."""
    entity = data.row("entity", entity=written)
    if not entity and (named := data.row("entity_named", name=written, type=type)):
        entity = data.row("entity", entity=named["entity_id"])
    if not entity:
        return None
    origins = headings(data, docs_of(data, [entity["introduced_by"] or ""]))
    return entity | {"introduced_in": origins[0]["name"] if origins else None}


def read_entity(data: Snapshot, entity_id: str) -> EntityDetails:
    latest = by_date(data, selected(data, "entity", entity=entity_id))[:LATEST_PAPERS]
    return EntityDetails(
        spellings=data.rows("entity_spellings", entity=entity_id),
        relatives=data.rows("entity_relatives", entity=entity_id),
        latest=briefs(data, latest),
    )
