"""Give every mention, and every name in a claim, its entity id."""

import polars as pl

from .coinages import find_coinages
from .senses import are_alike, usual_senses, with_bare_ids, with_senses

# There is a row for every mention in the warehouse, so each column costs memory.
KEPT_COLUMNS = (
    *("doc_id", "type", "name", "long_form", "role"),
    *("key", "entity_type", "bare_id", "origin"),
)


def resolve_mentions(
    mentions: pl.DataFrame, keys: pl.DataFrame, authors: pl.DataFrame
) -> pl.DataFrame:
    """`KEPT_COLUMNS`, `entity_id`, and `label`: the entity's name by this mention."""
    mentions = _once_each(mentions).drop("char_start").join(keys, on="name", validate="m:1")
    mentions = with_bare_ids(with_senses(mentions))
    mentions = mentions.join(
        usual_senses(mentions.filter(role="existing")), on="bare_id", how="left", validate="m:1"
    )
    coinages = (
        find_coinages(mentions, authors)
        .with_columns(
            collides=((pl.col("origin").n_unique() > 1) | pl.col("is_second_meaning").any()).over(
                "bare_id"
            )
        )
        .with_columns(
            coined_id=pl.when("collides")
            .then(pl.format("{}:{}", "bare_id", "origin"))
            .otherwise("bare_id")
        )
    )
    by_paper = coinages.select("bare_id", "doc_id", "coined_id", "origin")
    by_sense = coinages.group_by("bare_id", "sense").agg(explained_id=pl.col("coined_id").min())
    mentions = (
        mentions.drop("paper_id", "published_from", "published_by")
        .join(by_paper, on=["bare_id", "doc_id"], how="left", validate="m:1")
        .join(by_sense, on=["bare_id", "sense"], how="left", validate="m:1")
    )
    other_senses = _other_senses(mentions, coinages)
    return mentions.join(other_senses, on=["bare_id", "sense"], how="left", validate="m:1").select(
        *KEPT_COLUMNS,
        entity_id=pl.coalesce("coined_id", "explained_id", "sense_id", "bare_id"),
        label=pl.coalesce(
            "prescribed",
            pl.when(pl.col("coined_id").is_null() & pl.col("sense_id").is_not_null()).then(
                "long_form"
            ),
            "name",
        ),
    )


def _once_each(mentions: pl.DataFrame) -> pl.DataFrame:
    """A paper's first mention of a name speaks for any others."""
    identity = ["doc_id", "type", "name"]
    is_repeated = mentions.select(identity).hash_rows().is_duplicated()
    first = (
        mentions.filter(is_repeated)
        .sort("char_start", "role", "long_form")
        .unique(identity, keep="first")
    )
    return pl.concat([mentions.filter(~is_repeated), first], rechunk=True)


def _other_senses(mentions: pl.DataFrame, coinages: pl.DataFrame) -> pl.DataFrame:
    """Long forms that are not what the bare name means, and so go by an id of their own."""
    owners = (
        coinages.filter(~pl.col("collides"))
        .group_by("bare_id")
        .agg(owners_long_form=pl.col("long_form").min())
    )
    meaning = pl.coalesce("owners_long_form", "usual_long_form")
    return (
        mentions.filter(
            pl.col("sense").is_not_null(),
            pl.col("explained_id").is_null(),
            pl.col("prescribed").is_null(),
        )
        .group_by("bare_id", "sense", "entity_type")
        .agg(pl.col("long_form", "usual_long_form", "usual_sense").min())
        .join(owners, on="bare_id", how="left", validate="m:1")
        .filter(
            (pl.col("sense") != pl.col("usual_sense")) | pl.col("owners_long_form").is_not_null()
        )
        .filter(~are_alike(pl.col("long_form"), meaning))
        .select("bare_id", "sense", sense_id=pl.format("{}:{}", "entity_type", "sense"))
    )


def resolve_claimed(
    names: pl.DataFrame, keys: pl.DataFrame, resolved: pl.DataFrame
) -> pl.DataFrame:
    """A claim's name means what its paper's mention does, else what it means in most papers."""
    names = names.join(resolved, on=["doc_id", "type", "name"], how="anti").join(
        keys, on="name", validate="m:1"
    )
    in_paper = (
        resolved.join(names, on="doc_id", how="semi")
        .select("doc_id", "entity_id", "name", "long_form")
        .unpivot(index=["doc_id", "entity_id"], value_name="spelling")
        .join(keys, left_on="spelling", right_on="name")
        .group_by("doc_id", "key")
        .agg(pl.col("entity_id").min())
    )
    bare_id = pl.format("{}:{}", "type", "key")
    is_known = bare_id.is_in(resolved["entity_id"].implode())
    return (
        names.join(in_paper, on=["doc_id", "key"], how="left", validate="m:1")
        .with_columns(entity_id=pl.coalesce("entity_id", pl.when(is_known).then(bare_id)))
        .drop_nulls("entity_id")
        .with_columns(role=None)
    )
