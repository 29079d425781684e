"""What the runs did, and what their checks found."""

import polars as pl

from .declare import Column, Table
from .fields import DOC_ID, RUN_ID
from .intake import CHECK_NAME, REASON, SEVERITY

RUNS = Table(
    "runs",
    "One row per run.",
    key=["run_id"],
    columns=[
        RUN_ID,
        Column(
            "status",
            pl.String,
            "`succeeded`, `failed`, or `interrupted` if its process died.",
            required=True,
            values=["succeeded", "failed", "interrupted"],
        ),
        Column("started_at", pl.Datetime("us"), "When it started, in UTC.", required=True),
        Column("finished_at", pl.Datetime("us"), "When it ended, in UTC."),
        Column("message", pl.String, "Why it failed."),
        Column("files_read", pl.Int64, "Files that it read, refused ones included."),
        Column("files_refused", pl.Int64, "Files that it refused."),
        Column("records_read", pl.Int64, "Records that it read."),
        Column("records_loaded", pl.Int64, "Records that it loaded."),
        Column("records_quarantined", pl.Int64, "Records that it set aside."),
        Column("papers_added", pl.Int64, "Papers that are new to the warehouse."),
        Column("papers_extracted", pl.Int64, "Papers whose text was new, and so was extracted."),
        Column("papers_changed", pl.Int64, "Known papers in which a field changed."),
        Column("papers_removed", pl.Int64, "Papers that went, or were merged into another."),
        Column("first_entry", pl.Int32, "The first journal entry that it published."),
        Column("last_entry", pl.Int32, "The last journal entry that it published."),
    ],
)

RUN_STEPS = Table(
    "run_steps",
    "One row per run and step.",
    key=["run_id", "step"],
    columns=[
        RUN_ID,
        Column("position", pl.Int32, "Place of the step in its run, from 1.", required=True),
        Column("step", pl.String, "Name of the step.", required=True),
        Column("seconds", pl.Float64, "How long it took by the clock.", required=True),
    ],
)

CHANGES = Table(
    "changes",
    "One row per run and paper that it added or removed, and per field that it changed.",
    columns=[
        RUN_ID,
        Column("paper_id", pl.String, "Stable id of a paper, which may have gone since.", True),
        Column("change", pl.String, "`added`, `changed` or `removed`.", required=True),
        Column("field", pl.String, "The column of `papers`; null for a whole paper."),
        Column("before", pl.String, "The old value; for a removed paper, its title or opening."),
        Column("after", pl.String, "The new value; for an added paper, its title or opening."),
    ],
)

TABLE_NAME = Column("table_name", pl.String, "The table that is checked; `audit` for SQL audits.")

CHECK_RESULTS = Table(
    "check_results",
    "One row per run and check.",
    key=["run_id", "check_name"],
    columns=[
        RUN_ID,
        CHECK_NAME,
        SEVERITY,
        Column("passed", pl.Boolean, "Whether no row failed.", required=True),
        Column("rows_checked", pl.Int64, "Rows that the run put through the check.", True),
        Column("rows_failed", pl.Int64, "Rows that failed it.", required=True),
        Column("observed", pl.String, "What a check of yours on a whole table measured."),
    ],
)

CHECKS = Table(
    "checks",
    "One row per check in force.",
    key=["check_name"],
    columns=[
        CHECK_NAME,
        TABLE_NAME,
        SEVERITY,
        Column("description", pl.String, "What the check expects, in plain words.", True),
        Column("is_of_whole_table", pl.Boolean, "It sees all rows at each publish.", True),
    ],
)

EXTRACTION_FINDINGS = Table(
    "extraction_findings",
    "One row per extracted row and check that it failed.",
    columns=[
        DOC_ID,
        TABLE_NAME,
        CHECK_NAME,
        SEVERITY,
        REASON,
        Column("failed_row", pl.String, "The extracted row, as JSON.", required=True),
    ],
)

NOTICES = Table(
    "notices",
    "One row per view, correction or installed asset that the last run could not apply.",
    columns=[
        Column("source", pl.String, "The file, and for a correction its line.", required=True),
        Column("message", pl.String, "What is wrong.", required=True),
        Column("line", pl.Int64, "The line of a correction.", is_published=False),
    ],
)

PROVENANCE = Table(
    "provenance",
    "One row per input that the warehouse was made from.",
    key=["input"],
    columns=[
        Column("input", pl.String, "Name of the input.", required=True),
        Column("fingerprint", pl.String, "What it was at the last publish.", required=True),
    ],
)
