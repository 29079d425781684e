"""Leaderboards: a board is a task, a data set and a metric."""

import polars as pl

from ...schema.boards import SCORES
from ..entities.metrics import name_metrics
from .customs import with_customary_metrics
from .datasets import with_benchmarks
from .ranking import rank
from .tasks import with_tasks


def place_scores(
    candidates: pl.DataFrame,
    metrics: pl.DataFrame,
    meanings: pl.DataFrame,
    entities: pl.DataFrame,
    paper_tasks: pl.DataFrame,
) -> pl.DataFrame:
    """The rows of `scores`, from those of `derive/candidate_scores.sql` and of `name_metrics`."""
    is_tabled = pl.col("source") == "table"
    named = (
        candidates.rename({"metric": "wording"})
        .join(
            metrics.select("wording", "metric", "is_quality", "is_share"), on="wording", how="left"
        )
        # A table's header names a metric, where a sentence may only seem to.
        .filter(pl.col("is_quality").fill_null(True) | pl.col("is_corrected") | is_tabled)
    )
    scores = with_customary_metrics(with_benchmarks(named, meanings, entities))
    scores = with_tasks(_with_scales(scores), paper_tasks)
    return SCORES.conform(rank(_with_boards(scores))).sort(
        "board_id", "place", "doc_id", "char_start", "cell"
    )


def _with_scales(scores: pl.DataFrame) -> pl.DataFrame:
    """Add the direction and range of the metric that each score has come to."""
    scales = name_metrics(scores["metric"]).drop("metric", "is_quality")
    return (
        scores.drop("is_share")
        .join(scales, left_on="metric", right_on="wording", how="left")
        .with_columns(pl.col("is_lower_better", "is_share", "is_listed").fill_null(False))
    )


def _with_boards(scores: pl.DataFrame) -> pl.DataFrame:
    metric = pl.col("metric").str.to_lowercase().str.replace_all(r"[^\w@.+&]+", "-")
    # The id leaves out an elected task, so that it outlasts a change of the vote.
    parts = ("benchmark", metric.fill_null("unnamed"), pl.col("branch").str.strip_prefix("task:"))
    board_id = pl.concat_str(parts, separator=":", ignore_nulls=True)
    # What the word lists do not know of a metric, its papers may say: "we cut the flip rate to 2%".
    is_told = (pl.col("is_lowered").mean().over("board_id") >= 0.5) & ~pl.col("is_listed")
    return (
        scores.with_columns(board_id=board_id)
        .with_columns(
            is_lower_better=pl.col("is_lower_better") | (is_told & pl.col("metric").is_not_null())
        )
        .filter(
            # An accuracy that an attack has brought down is no result to rank.
            pl.col("is_lower_better") | ~pl.col("is_lowered") | pl.col("is_corrected")
        )
    )
