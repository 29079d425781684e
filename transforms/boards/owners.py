"""The method that reached a score."""

import polars as pl

from ..wordlists import one_of
from .vocabulary import vocabulary

NAME = r"[\pL\pN][\pL\pN.+_/²³-]*[\pL\pN+²³]"
# Two capitals, or a capital and a digit, tell a coined name from a word that opens a sentence.
COINED = r"\p{Lu}[\pL.+_/-]*[\p{Lu}\pN][\pL\pN.+_/²³-]*"
JOINED = r"^(?:,|,? and|,? or| ?/) ?$"


def with_owners(scores: pl.DataFrame) -> pl.DataFrame:
    """Set `method` to what the paper introduces, or to the member of its family that is meant."""
    words = vocabulary("statements")
    method = pl.col("method")
    is_base = pl.col("existing").list.contains(method) & ~pl.col("is_corrected")
    lead = pl.col("abstract").str.split(method).list.first().str.tail(40)
    is_device = lead.str.contains(rf"(?i)\b{one_of(words['devices'])},? (?:called|named) $")
    is_name = (
        ~is_device
        & ~lead.str.contains(r"\.(?:com|io|co)/$")
        & ~method.str.contains(f"(?i)^{one_of(words['no_names'])}$")
    )
    scores = (
        scores.with_columns(
            method=pl.coalesce(pl.when(is_base).then("introduced"), method, "introduced"),
            before=pl.col("evidence").str.head(pl.col("mark_start")),
        )
        .with_columns(method=pl.when(is_name.fill_null(True)).then(method))
        .with_columns(method=pl.coalesce(_subject(), method))
    )
    return scores.with_columns(method=_member(scores).fill_null(scores["method"]))


def _subject() -> pl.Expr:
    """The X of "X achieves 91%", where the sentence does not name the paper's method."""
    verbs = one_of(vocabulary("statements")["achieving"])
    subject = pl.col("before").str.extract(rf"(?:^|, |\bthat |\b[Oo]ur )({COINED}) {verbs} [^;]*$")
    is_unnamed = ~pl.col("evidence").str.contains(pl.col("method"), literal=True).fill_null(False)
    is_known = pl.col("existing").list.contains(subject) | (subject == pl.col("dataset"))
    return pl.when(is_unnamed & ~is_known).then(subject)


def _family(name: pl.Expr) -> pl.Expr:
    """Keel for Keel-7B, Keel-XL/2 and Keel_base."""
    return name.str.replace(rf"(?:[-_/]{one_of(vocabulary('statements')['sizes'])})+$", "")


def _member(scores: pl.DataFrame) -> pl.Series:
    """The last of the family to be named before the number; the family, if several are listed."""
    family, name = pl.col("family"), pl.col("name")
    named = (
        scores.select("before", family=_family(pl.col("method")))
        .with_row_index()
        .with_columns(name=pl.col("before").str.extract_all(NAME))
        .explode("name")
        .filter(name.str.starts_with(family))
        .filter(_family(name) == family)
        .filter((name != family) | (name == family).all().over("index"))
        .with_columns(previous=name.shift().over("index"))
        .unique("index", keep="last")
    )
    lead = pl.col("before").str.split(name).list.get(-2)
    is_listed = lead.str.split(pl.col("previous")).list.last().str.contains(JOINED)
    is_listed |= name.str.contains(r"/\pL")
    members = named.select("index", member=pl.when(is_listed).then(family).otherwise(name))
    rows = scores.select(pl.row_index()).join(
        members, on="index", how="left", maintain_order="left"
    )
    return rows["member"]
