"""Methods and data sets."""

from functools import partial
from typing import Annotated, Literal

from fastapi import APIRouter, Query
from pydantic import BaseModel, Field

from ..queries.entities import EntitySearch, find_entities, read_entity
from .paging import Data, Page, Paging
from .papers import PaperName
from .references import entity_called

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
    return EntityProfile.model_validate(entity | vars(data.kept(read_entity, entity["entity_id"])))
