"""Methods and data sets."""

from dataclasses import dataclass
from typing import Literal

import polars as pl
from pydantic import BaseModel, Field

from ...transforms.arrays import Flags
from ..snapshots import Row, Snapshot
from .listing import briefs, by_date, docs_of, headings
from .meanings import IS_USE, all_entities, all_meanings, as_spelling
from .selections import naming

LATEST_PAPERS, MOST_RELATIVES, MOST_NAMESAKES = 8, 40, 4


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
    """Those spelt as `q` first, then the most used. Each has the list's length as `total`."""
    found = all_entities(data)
    for name in ("type", "category"):
        if value := getattr(search, name):
            found = found.filter(pl.col(name) == value)
    if wanted := as_spelling(search.q):
        spelling = pl.col("spelling")
        spelt = all_meanings(data).filter(spelling.str.contains(wanted, literal=True))
        found = found.filter(
            pl.any_horizontal(
                pl.col("spelling", "long_spelling").str.contains(wanted, literal=True)
            )
            | _is_among(spelt)
        ).sort(~_is_among(spelt.filter(spelling == wanted)), maintain_order=True)
    return found.slice(skipped, most).with_columns(total=len(found)).to_dicts()


def entities_called(data: Snapshot, name: str) -> list[Row]:
    """The most used of those that have this name, or stand for it."""
    is_called = pl.any_horizontal(pl.col("spelling", "long_spelling") == as_spelling(name))
    keys = [f"{each}:{as_spelling(name)}" for each in ("method", "dataset")]
    called = all_entities(data).filter(is_called | pl.col("entity_id").is_in(keys))
    return called.head(MOST_NAMESAKES).to_dicts()


def look_up_entity(data: Snapshot, written: str, type: str = "") -> Row | None:
    """By its id, else by its name in any spelling. `type` settles a name that both types have."""
    found = all_entities(data).filter(entity_id=written)
    if found.is_empty() and (named := data.remembered("entity_named", name=written, type=type)):
        found = all_entities(data).filter(entity_id=named[0]["entity_id"])
    if found.is_empty():
        return None
    entity = found.row(0, named=True)
    origins = headings(data, docs_of(data, [entity["introduced_by"] or ""]))
    return entity | {"introduced_in": origins[0]["name"] if origins else None}


def with_entity(data: Snapshot, written: str) -> Flags:
    entity = look_up_entity(data, written)
    return naming(data, entity["entity_id"] if entity else written)


def read_entity(data: Snapshot, entity_id: str) -> EntityDetails:
    uses, entities = all_meanings(data).filter(IS_USE, entity_id=entity_id), all_entities(data)
    spellings = uses.group_by("name").len("papers").sort("papers", "name", descending=[True, False])
    family, namesake = entities.filter(entity_id=entity_id)["family_id", "namesake_key"].row(0)
    is_family = pl.col("family_id") == pl.lit(family, pl.String)
    is_namesake = pl.col("namesake_key") == pl.lit(namesake, pl.String)
    relatives = entities.filter(is_family | is_namesake, pl.col("entity_id") != entity_id)
    return EntityDetails(
        spellings=spellings.to_dicts(),
        relatives=relatives.head(MOST_RELATIVES).with_columns(is_family=is_family).to_dicts(),
        latest=briefs(data, by_date(data, naming(data, entity_id))[:LATEST_PAPERS]),
    )


def most_used_in(data: Snapshot, papers: Flags, most: int) -> list[Row]:
    """So many of each type, with how many of these `papers` name each."""
    meanings = all_meanings(data)
    uses = meanings.filter(IS_USE, papers[meanings["doc_id"]])
    counts = uses.group_by("entity_id").agg(papers=pl.col("doc_id").n_unique())
    names = all_entities(data).select("entity_id", "name", "type")
    used = names.join(counts, on="entity_id", maintain_order="left")
    used = used.sort("papers", descending=True, maintain_order=True)
    return used.filter(pl.int_range(pl.len()).over("type") < most).to_dicts()


def _is_among(meanings: pl.DataFrame) -> pl.Expr:
    return pl.col("entity_id").is_in(meanings["entity_id"].implode())
