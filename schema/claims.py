"""The results that the extractor reads out of an abstract."""

import polars as pl

from .declare import Column, Table
from .fields import CHAR_END, CHAR_START, CONFIDENCE, DOC_ID, NEEDS_REVIEW

CLAIMS = Table(
    "claims",
    "One row per number that reports a measured result.",
    key=["doc_id", "char_start"],
    columns=[
        DOC_ID,
        Column("value", pl.Float64, "The number, unsigned.", required=True, between=(0, None)),
        Column(
            "unit",
            pl.String,
            "`percent`, `times` or `none`.",
            required=True,
            values=["percent", "times", "none"],
        ),
        Column(
            "kind",
            pl.String,
            "`score`, a level reached, or `gain`, a difference or ratio against something else.",
            required=True,
            values=["score", "gain"],
        ),
        Column("metric", pl.String, "What was measured, in the abstract's words.", max_length=200),
        Column("dataset", pl.String, "The data set that the abstract ties the number to."),
        Column("baseline", pl.String, "For a gain, the method that it is measured against."),
        Column("method", pl.String, "The method that the number belongs to."),
        Column(
            "direction",
            pl.String,
            "For a gain, whether the metric went `up` or `down`.",
            values=["up", "down"],
        ),
        Column("hedge", pl.String, "A qualifier such as `up to` or `on average`."),
        Column(
            "is_percentage_points",
            pl.Boolean,
            "True for percentage points, false for a relative percent, null if the text is silent.",
        ),
        CHAR_START,
        CHAR_END,
        CONFIDENCE,
        NEEDS_REVIEW,
    ],
)
