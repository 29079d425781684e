"""A metric's usual name, direction and range. `Acc.` meets `accuracy`, and Pass@2 does not."""

import polars as pl

from ..wordlists import one_of
from .vocabulary import vocabulary

ACRONYM = r"^[^ ]*[A-Z][^ ]*[A-Z][^ ]*$"
SEPARATORS = r"[-–_: ]"


def name_metrics(wordings: pl.Series) -> pl.DataFrame:
    """Each distinct `wording`, with the other columns of the table `metrics`."""
    words = vocabulary("metrics")
    name = pl.when("is_listed").then(pl.col("metric").str.to_lowercase()).otherwise("plain")

    def holds(subject: str) -> pl.Expr:
        return name.str.contains(rf"(?:^|[^a-z]){one_of(words[subject])}s?(?:$|[^a-z])")

    def bound(side: int) -> pl.Expr:
        ends = {metric: float(ends[side]) for metric, ends in words["ranges"].items()}
        return pl.col("metric").replace_strict(ends, default=None, return_dtype=pl.Float64)

    is_known = pl.col("is_listed") | pl.col("wording").str.contains(ACRONYM)
    is_known |= holds("qualities") | holds("shares") | holds("errors")
    return _short_forms(wordings).select(
        "wording",
        "metric",
        "is_listed",
        is_quality=(pl.col("metric").is_null() | is_known) & ~holds("costs"),
        is_lower_better=(holds("errors") | holds("costs")) & ~holds("higher_is_better"),
        is_share=holds("shares"),
        lowest=bound(0).fill_null(0),
        highest=pl.when(holds("shares")).then(100).otherwise(bound(1)),
    )


def _short_forms(wordings: pl.Series) -> pl.DataFrame:
    words = vocabulary("metrics")
    pairs = [(each, name) for name, others in words["names"].items() for each in (name, *others)]
    usual = pl.DataFrame(pairs, ["wording", "name"], orient="row")
    # A usual name is found as it is written, though "APs" is no plural.
    by_key = dict(usual.select(_key(pl.col("wording").str.to_lowercase()), "name").iter_rows())

    lower = (
        pl.col("wording")
        .str.normalize("NFKC")
        .str.to_lowercase()
        .str.replace_all(r" \([a-z]+\)|\.$", "")
        .str.replace(r" ?@ ?([0-9.k]+)(?: accuracy| rate| scores?)?$", "@$1")
    )
    rewritten = pl.col("lower")
    for pattern, replacement in words["rewrites"].items():
        rewritten = rewritten.str.replace(pattern, replacement)
    plain = (
        pl.col("rewritten")
        .str.split(" ")
        .list.filter(~pl.element().is_in(["", *words["qualifiers"]]))
        .list.join(" ")
    )
    core = pl.col("plain").str.replace(r"(?:^|[- ])score$", "")
    readings = (
        pl.col("lower"),
        pl.col("rewritten").str.replace(r"[- ]score$", ""),
        core,
        core.str.strip_prefix("mean "),
    )
    listed = pl.coalesce(
        _key(each).replace_strict(by_key, default=None, return_dtype=pl.String) for each in readings
    )
    acronym = pl.when(pl.col("wording").str.contains(ACRONYM)).then("wording")
    # One shouted RECALL does not make an acronym of a word that others write in lower case.
    is_word = (pl.col("wording") == pl.col("plain")).any().over("key")
    unlisted = pl.coalesce(
        pl.when(~is_word).then(acronym.min().over("key")),
        pl.col("plain").sort_by(pl.col("plain").str.len_chars(), "plain").first().over("key"),
    )
    return (
        wordings.drop_nulls()
        .unique()
        .to_frame("wording")
        .with_columns(lower=lower)
        .with_columns(rewritten=rewritten)
        .with_columns(plain=plain)
        .with_columns(listed=listed, key=_key(core.str.strip_prefix("mean ")))
        .with_columns(
            metric=pl.coalesce("listed", pl.when(~core.is_in(["", "mean"])).then(unlisted)),
            is_listed=pl.col("listed").is_not_null(),
        )
    )


def _key(wording: pl.Expr) -> pl.Expr:
    return wording.str.replace_all(SEPARATORS, "")
