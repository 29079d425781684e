"""Editions and sizes roll up to a family: AIME24 to AIME, Qwen2.5-7B to Qwen."""

import polars as pl

from ..wordlists import one_of
from .spelling import name_key
from .vocabulary import vocabulary
from .voting import most_common


def family_name(name: pl.Expr) -> pl.Expr:
    """The name up to its edition or size; null if it has neither."""
    words = vocabulary("names")
    listed = (
        pl.when(name.str.contains(f"(?i)^{start}")).then(pl.lit(family))
        for family, start in words["families"].items()
    )
    # Fewer than three characters are no name: T5 is not an edition of T.
    stem = name.str.extract(rf"^(.{{2,}}?[\pL+]){one_of(words['editions'])}")
    return pl.coalesce(*listed, stem)


def with_families(entities: pl.DataFrame) -> pl.DataFrame:
    """Add `family_id` and `family`. Something that only shares a name is a family of its own."""
    is_namesake = pl.col("entity_id") != pl.col("bare_id")
    editions = (
        entities.filter(~is_namesake)
        .select("entity_id", "type", family=family_name(pl.col("name")))
        .drop_nulls("family")
        .with_columns(family_id=pl.format("{}:{}", "type", name_key(pl.col("family"))))
    )
    names = most_common(editions, "family", by="family_id").select("family_id", "family")
    founders = entities.select(family_id="entity_id", founder="name")
    return (
        entities.join(editions.select("entity_id", "family_id"), on="entity_id", how="left")
        .with_columns(pl.col("family_id").fill_null(pl.col("entity_id")))
        .join(names, on="family_id", how="left", validate="m:1")
        .join(founders, on="family_id", how="left", validate="m:1")
        .with_columns(family=pl.coalesce("founder", "family"))
    )
