"""New names that hold an existing one, as Flow-GRPO and QLoRA do."""

import polars as pl

from .spelling import name_key

# A parent that the abstract does not name must be this well known, and look like no plain word.
WELL_KNOWN_USES = 10
NOT_A_WORD = r"^.+\p{Lu}"
SHORTEST_PARENT = 3


def find_named_after(resolved: pl.LazyFrame) -> pl.DataFrame:
    """doc_id, entity_id and parent_id, from the meanings of mentions."""
    coined = resolved.filter(pl.col("role") == "introduced", pl.col("origin").is_not_null())
    existing = resolved.filter(
        pl.col("origin").is_null(), pl.col("name").str.len_chars() >= SHORTEST_PARENT
    ).select("doc_id", "entity_type", "key", "bare_id", parent_id="entity_id", parent="name")

    in_abstract = coined.join(existing, on=["doc_id", "entity_type"]).filter(
        pl.col("name").str.contains(pl.col("parent"), literal=True)
    )
    well_known = (
        existing.filter(pl.col("parent_id") == pl.col("bare_id"))
        .group_by("entity_type", "key", "parent_id")
        .len()
        .filter(pl.col("len") >= WELL_KNOWN_USES)
    )
    in_corpus = (
        coined.select(
            "doc_id", "entity_id", "entity_type", part=pl.col("name").str.extract_all(r"[^-_ /+]+")
        )
        .explode("part")
        .filter(pl.col("part").str.contains(NOT_A_WORD))
        .with_columns(key=name_key(pl.col("part")))
        .join(well_known, on=["entity_type", "key"])
    )
    columns = ("doc_id", "entity_id", "parent_id")
    return (
        pl.concat([in_abstract.select(columns), in_corpus.select(columns)])
        .filter(~pl.col("entity_id").str.starts_with(pl.col("parent_id") + ":"))
        .filter(pl.col("entity_id") != pl.col("parent_id"))
        .unique()
        .collect()
    )
