"""What abstracts say of who beats whom."""

import polars as pl

from .declare import Column, Table
from .fields import DOC_ID

STATED_WINS = Table(
    "stated_wins",
    "One row per document, method that it says beats another, and data set.",
    columns=[
        DOC_ID,
        Column("position", pl.Int32, "The first sentence that says so."),
        Column("winner", pl.String, "The better method, as the abstract writes it.", True),
        Column("loser", pl.String, "The worse method, as the abstract writes it.", True),
        Column("dataset", pl.String, "The data set, if the sentence ties the two to one."),
        Column("is_about_cost", pl.Boolean, "Whether it wins in speed, memory or cost alone."),
    ],
)
