"""The entities, summed up from their resolved mentions."""

import polars as pl

from ..techniques.spelling import long_key
from .categories import settled_category, voted_category
from .coinages import WELL_KNOWN_USES
from .families import with_families
from .voting import most_common


def list_entities(resolved: pl.DataFrame) -> pl.DataFrame:
    names = most_common(resolved, "label", by="entity_id").select("entity_id", name="label")
    # What "PHI" stands for says nothing of Phi.
    is_lookalike = pl.col("name").str.contains(r"^\p{Lu}\p{Ll}+$") & (
        pl.col("label") == pl.col("name").str.to_uppercase()
    )
    spelt_out = resolved.select("entity_id", "label", "long_form").drop_nulls()
    spelt_out = spelt_out.join(names, on="entity_id").filter(~is_lookalike)
    long_forms = most_common(spelt_out, "long_form", by="entity_id")
    entities = (
        resolved.group_by("entity_id")
        .agg(
            type=pl.col("entity_type").first(),
            category=voted_category(),
            papers=pl.col("doc_id").n_unique(),
            introduced_by=pl.col("origin").min(),
            bare_id=pl.col("bare_id").min(),
            name_group=pl.col("name_group").first(),
        )
        .join(names, on="entity_id", validate="1:1")
        .join(long_forms, on="entity_id", how="left", validate="1:1")
        .with_columns(namesake_key=pl.when(pl.col("bare_id").is_duplicated()).then("bare_id"))
    )
    # If only one of many papers spells a name out, it has probably just glossed it.
    is_attested = (
        pl.col("introduced_by").is_not_null()
        | (pl.col("votes") > 1)
        | (pl.col("papers") < WELL_KNOWN_USES)
    )
    is_attested &= long_key(pl.col("long_form")) != long_key(pl.col("name"))
    return with_families(
        entities.with_columns(
            long_form=pl.when(is_attested).then("long_form"), category=settled_category()
        )
    )
