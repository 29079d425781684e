"""The method that reached a score."""

import polars as pl

from ..wordlists import one_of
from .vocabulary import vocabulary

NAME = r"[\pL\pN][\pL\pN.+_/²³-]*[\pL\pN+²³]"
# "Keel-7B" and "KeelNet_base" are members of the families "Keel" and "KeelNet".
MEMBER = r"[-_/].*$"
JOINED = r"^(?:,|,? and|,? or| ?/) ?$"


def with_owners(scores: pl.DataFrame) -> pl.DataFrame:
    """Set `method` to what the paper introduces, or to the member of its family that is meant."""
    words = vocabulary("statements")
    method = pl.col("method")
    is_base = pl.col("existing").list.contains(method) & ~pl.col("is_corrected")
    own = pl.coalesce(pl.when(is_base).then("introduced"), method, "introduced")
    leads = pl.col("abstract").str.split(method).list.first().str.tail(40)
    is_device = leads.str.contains(rf"(?i)\b{one_of(words['devices'])},? (?:called|named) $")
    is_name = ~is_device & ~method.str.to_lowercase().is_in(words["placeholders"])
    scores = scores.with_columns(method=own).with_columns(method=pl.when(is_name).then(method))
    return scores.with_columns(method=_member(scores).fill_null(scores["method"]))


def _member(scores: pl.DataFrame) -> pl.Series:
    """The last of the family to be named before the number; the family, if several are listed."""
    family, name = pl.col("family"), pl.col("name")
    named = (
        scores.select(
            family=pl.col("method").str.replace(MEMBER, ""),
            before=pl.col("evidence").str.head(pl.col("mark_start")),
        )
        .with_row_index()
        .with_columns(name=pl.col("before").str.extract_all(NAME))
        .explode("name")
        .filter(name.str.replace(MEMBER, "") == family, family.str.len_chars() > 2)
        # "Keel-based" and "Keel-trained" name no member.
        .filter(~name.str.contains(r"-\p{Ll}+ed$"))
        .with_columns(previous=name.shift().over("index"))
        .unique("index", keep="last")
    )
    lead = pl.col("before").str.split(name).list.get(-2)
    is_listed = lead.str.split(pl.col("previous")).list.last().str.contains(JOINED)
    members = named.select("index", member=pl.when(is_listed).then(family).otherwise(name))
    rows = scores.with_row_index().join(members, on="index", how="left", maintain_order="left")
    # A bare family name says less than the extractor's answer only where that is of several words.
    is_shorter = pl.col("method").str.starts_with(pl.col("member") + " ")
    return rows.select(pl.when(~is_shorter).then("member")).to_series()
