"""One name for the metric that a benchmark is scored by, however papers word it or leave it out."""

import polars as pl

from ..entities.voting import most_common
from ..wordlists import one_of
from .vocabulary import vocabulary

# A score with no metric takes the one that this share of its benchmark's other papers use.
LEAST_SHARE, FEWEST_PAPERS = 0.75, 2


def with_customary_metrics(scores: pl.DataFrame) -> pl.DataFrame:
    """Change `metric`, a usual name, and add the `customary_task` of a well-known benchmark."""
    return _by_majority(_by_commoner_name(_by_custom(scores)))


def _by_custom(scores: pl.DataFrame) -> pl.DataFrame:
    metric, metrics, tasks = pl.col("metric"), [], []
    for custom in vocabulary("benchmarks")["customs"]:
        is_meant = metric.is_in([custom["metric"], *custom.get("also", [])])
        applies = pl.col("benchmark").str.contains(f"^{one_of(custom['datasets'])}$")
        applies &= is_meant.fill_null(_could_be_share() & custom.get("is_assumed", True))
        metrics.append(pl.when(applies).then(pl.lit(custom["metric"])))
        tasks.append(pl.when(applies).then(pl.lit(custom.get("task"), pl.String)))
    return scores.with_columns(
        metric=pl.coalesce(*metrics, metric), customary_task=pl.coalesce(tasks)
    )


def _by_commoner_name(scores: pl.DataFrame) -> pl.DataFrame:
    metric = pl.col("metric")
    for first, second in vocabulary("benchmarks")["alike"]:
        lead = ((metric == first).sum() >= (metric == second).sum()).over("benchmark")
        commoner = pl.when(lead).then(pl.lit(first)).otherwise(pl.lit(second))
        is_one = metric.is_in([first, second])
        scores = scores.with_columns(metric=pl.when(is_one).then(commoner).otherwise(metric))
    return scores


def _by_majority(scores: pl.DataFrame) -> pl.DataFrame:
    named = scores.drop_nulls("metric").unique(["benchmark", "metric", "doc_id"])
    usual = (
        most_common(named, "metric", by="benchmark")
        .join(named.group_by("benchmark").len(), on="benchmark")
        .filter(pl.col("votes") >= FEWEST_PAPERS, pl.col("votes") >= LEAST_SHARE * pl.col("len"))
        .join(named.filter("is_share"), on=["benchmark", "metric"], how="semi")
        .select("benchmark", usual_metric="metric")
    )
    # A sentence's one metric is likelier for its bare numbers than another.
    stated = pl.col("metric").min().over("doc_id", "evidence")
    is_open = stated.is_null() | (stated == pl.col("usual_metric"))
    assumed = pl.when(_could_be_share() & is_open).then("usual_metric")
    return scores.join(usual, on="benchmark", how="left").with_columns(
        pl.col("metric").fill_null(assumed)
    )


def _could_be_share() -> pl.Expr:
    """A bare 1.7 on ImageNet is more likely an FID than an accuracy."""
    value = pl.col("value")
    return (value <= 100) & ((pl.col("unit") == "percent") | (value <= 1) | (value >= 10))
