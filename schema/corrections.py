"""What the user's corrections make of the extracted rows, which stay as they were extracted."""

import polars as pl

from .claims import CLAIMS
from .declare import Column, Table
from .fields import DOC_ID
from .names import MENTIONS
from .result_tables import TABLE_CELLS
from .tasks import PAPER_TASKS

IS_CORRECTED = Column("is_corrected", pl.Boolean, "Whether a correction of yours made the row.")

CORRECTED_DOCUMENTS = Table(
    "corrected_documents",
    "One row per paper whose extracted rows are those of the tables below.",
    key=["doc_id"],
    columns=[DOC_ID],
)

CORRECTED_MENTIONS = Table(
    "corrected_mentions",
    "One row per mention of a corrected paper.",
    columns=[*MENTIONS.columns, IS_CORRECTED],
)

CORRECTED_CLAIMS = Table(
    "corrected_claims",
    "One row per claim of a corrected paper.",
    columns=[*CLAIMS.columns, IS_CORRECTED],
)

CORRECTED_TASKS = Table(
    "corrected_tasks",
    "One row per task of a corrected paper.",
    columns=[*PAPER_TASKS.columns, IS_CORRECTED],
)

CORRECTED_CELLS = Table(
    "corrected_cells",
    "One row per number in the tables of a corrected paper.",
    columns=[*TABLE_CELLS.columns, IS_CORRECTED],
)

USER_ALIASES = Table(
    "user_aliases",
    "One row per spelling that the user declared to be another name.",
    key=["alias"],
    columns=[
        Column("alias", pl.String, "The spelling.", required=True),
        Column("name", pl.String, "The name that it stands for.", required=True),
    ],
)
