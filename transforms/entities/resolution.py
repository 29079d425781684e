"""Give every mention, and every name in a claim, its entity id."""

from collections.abc import Mapping

import polars as pl

from .coinages import find_coinages
from .listing import list_entities
from .senses import are_alike, usual_senses, with_bare_ids, with_senses
from .spelling import keys_of

# There is a row for every mention, so each column costs memory.
KEPT_COLUMNS = (
    *("doc_id", "type", "name", "long_form", "role", "category"),
    *("key", "entity_type", "bare_id", "origin", "name_group"),
)


def resolve(names: pl.DataFrame, aliases: Mapping[str, str]) -> dict[str, pl.DataFrame]:
    """The entities and meanings of whole name groups, from their rows of `NAMES`."""
    is_mention = pl.col("role").is_not_null()
    mentions = names.filter(is_mention).drop("authors", "stem", "tied_stems")
    claimed = names.filter(~is_mention).select("doc_id", "type", "name", "name_group")
    explained = mentions.join(claimed, on="doc_id", how="semi")["long_form"]
    keys = keys_of(pl.concat([names["name"], names["short_form"], explained]), aliases)
    authors = (
        names.select("doc_id", author="authors")
        .drop_nulls()
        .unique("doc_id")
        .with_columns(position=pl.int_ranges(1, pl.col("author").list.len() + 1))
        .explode("author", "position")
    )
    resolved = resolve_mentions(mentions, keys, authors)
    meanings = pl.concat([resolved, resolve_claimed(claimed, keys, resolved)], how="diagonal")
    return {"entities": list_entities(resolved), "meanings": meanings.sort("doc_id")}


def resolve_mentions(
    mentions: pl.DataFrame, keys: pl.DataFrame, authors: pl.DataFrame
) -> pl.DataFrame:
    """`KEPT_COLUMNS`, `entity_id`, and `label`: the entity's name by this mention."""
    mentions = _with_keys(mentions, keys)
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
            pl.when(pl.col("name") == pl.col("short_form") + "s").then("short_form"),
            "name",
        ),
    )


def _with_keys(mentions: pl.DataFrame, keys: pl.DataFrame) -> pl.DataFrame:
    """A name that the glossary knows has the key of its short form, unless it has an alias."""
    aliased = keys.drop_nulls("prescribed")["name"].implode()
    short_form = pl.when(~pl.col("name").is_in(aliased)).then("short_form")
    return mentions.with_columns(keyed_as=pl.coalesce(short_form, "name")).join(
        keys.rename({"name": "keyed_as"}), on="keyed_as", validate="m:1"
    )


def _other_senses(mentions: pl.DataFrame, coinages: pl.DataFrame) -> pl.DataFrame:
    """Long forms that are not what the bare name means, and so go by an id of their own."""
    owners = (
        coinages.filter(~pl.col("collides"))
        .group_by("bare_id")
        .agg(owners_long_form=pl.col("long_form").min())
    )
    meaning = pl.coalesce("owners_long_form", "usual_long_form")
    # The glossary knows test-time augmentation to be no slip for test-time adaptation.
    is_other_entry = pl.col("short_form").is_not_null() & (pl.col("sense") != pl.col("usual_sense"))
    return (
        mentions.filter(
            pl.col("sense").is_not_null(),
            pl.col("explained_id").is_null(),
            pl.col("prescribed").is_null() | pl.col("short_form").is_not_null(),
        )
        .group_by("bare_id", "sense", "entity_type")
        .agg(pl.col("long_form", "usual_long_form", "usual_sense", "short_form").min())
        .join(owners, on="bare_id", how="left", validate="m:1")
        .filter(
            (pl.col("sense") != pl.col("usual_sense")) | pl.col("owners_long_form").is_not_null()
        )
        .filter(~are_alike(pl.col("long_form"), meaning) | is_other_entry)
        .select("bare_id", "sense", sense_id=pl.format("{}:{}", "entity_type", "sense"))
    )


def resolve_claimed(
    names: pl.DataFrame, keys: pl.DataFrame, resolved: pl.DataFrame
) -> pl.DataFrame:
    """A claim's name means what its paper's mention does, else what it means in most papers."""
    names = names.join(keys, on="name", validate="m:1")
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
    )
