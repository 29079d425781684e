"""The usual name of a metric, so that `Acc.` meets `accuracy` and Pass@2 does not."""

import polars as pl

from ..wordlists import one_of
from .vocabulary import vocabulary

ACRONYM = r"^[^ ]*[A-Z][^ ]*[A-Z][^ ]*$"


def name_metrics(wordings: pl.Series) -> pl.DataFrame:
    """Each distinct `wording`, with its `metric`, `is_quality` and `is_lower_better`."""
    words = vocabulary("metrics")
    usual = {wording: name for name, listed in words["names"].items() for wording in listed}
    usual |= {name.lower(): name for name in words["names"]}

    def holds(subject: str) -> pl.Expr:
        pattern = rf"(?:^|[^a-z]){one_of(words[subject])}s?(?:$|[^a-z])"
        return pl.col("plain").str.contains(pattern)

    lower = (
        pl.col("wording")
        .str.normalize("NFKC")
        .str.to_lowercase()
        .str.replace_all(r" \([a-z]+\)|\.$", "")
        .str.replace(r" ?@ ?([0-9.k]+)(?: accuracy| rate| score)?$", "@$1")
        .str.replace(r"ies$", "y")
        .str.replace(r"(rate|score|error|value|result|performance|ion|ient|auc|auroc|dsc)s$", "$1")
    )
    plain = (
        pl.col("lower")
        .str.split(" ")
        .list.filter(~pl.element().is_in(words["qualifiers"]))
        .list.join(" ")
    )
    core = pl.col("plain").str.replace(r"(?:^|[- ])score$", "")
    listed = pl.coalesce(
        each.replace_strict(usual, default=None, return_dtype=pl.String)
        for each in (pl.col("lower"), core, core.str.replace_all("-", " ", literal=True))
    )
    acronym = pl.when(pl.col("wording").str.contains(ACRONYM)).then("wording")
    # One shouted RECALL does not make an acronym of a word that others write in lower case.
    is_word = (pl.col("wording") == pl.col("plain")).any().over("plain")
    unlisted = pl.coalesce(pl.when(~is_word).then(acronym.min().over("plain")), "plain")
    is_known = (
        pl.col("listed").is_not_null()
        | acronym.is_not_null()
        | holds("qualities")
        | holds("errors")
    )
    return (
        wordings.drop_nulls()
        .unique()
        .to_frame("wording")
        .with_columns(lower=lower)
        .with_columns(plain=plain)
        .with_columns(listed=listed)
        .with_columns(metric=pl.coalesce("listed", pl.when(core != "").then(unlisted)))
        .with_columns(
            is_quality=(pl.col("metric").is_null() | is_known) & ~holds("costs"),
            is_lower_better=(holds("errors") | holds("costs")) & ~holds("higher_is_better"),
        )
    )
