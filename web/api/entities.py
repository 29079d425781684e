"""Methods and data sets."""

from functools import partial
from typing import Annotated, Literal

from fastapi import APIRouter, Query
from pydantic import BaseModel, Field

from ..queries.entities import EntitySearch, find_entities, look_up_entity, read_entity
from ..snapshots import Row, Snapshot
from ..visit import found
from .paging import Data, Page, Paging
from .papers import PaperName

router = APIRouter(tags=["entities"])


class EntityQuery(Paging, EntitySearch):
    pass


class Spelling(BaseModel):
    name: str
    papers: int


class Relative(Spelling):
    entity_id: str
    is_family: bool | None = Field(description="An edition or size of it, and no mere namesake.")


class Entity(BaseModel):
    entity_id: str
    name: str
    long_form: str | None
    type: Literal["method", "dataset"]
    category: Literal["model", "technique", "method"] | None
    family: str | None
    papers: int = Field(description="How many name it. `/api/papers?entity=ID` lists them.")
    introduced_by: str | None = Field(description="A paper's id.")


class EntityProfile(Entity):
    spellings: list[Spelling]
    relatives: list[Relative]
    latest: list[PaperName]


@router.get("/entities")
def search_entities(data: Data, query: Annotated[EntityQuery, Query()]) -> Page[Entity]:
    """Methods and data sets: those spelt as `q` first, then the most used."""
    return Page[Entity].fetched(query, partial(find_entities, data, query))


@router.get("/entities/{reference:path}")
def get_entity(data: Data, reference: str) -> EntityProfile:
    """A method or data set, by its id or by its name in any spelling."""
    entity = entity_called(data, reference)
    return EntityProfile.model_validate(entity | vars(read_entity(data, entity["entity_id"])))


def entity_called(data: Snapshot, reference: str) -> Row:
    return found(look_up_entity(data, reference), f"No method or data set is called “{reference}”.")
