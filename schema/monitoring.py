"""What each feed usually brings, and when it did not."""

import polars as pl

from .declare import Column, Table
from .fields import FILE_ID

SEVERITIES = ("info", "warning", "error")

FEED = Column("feed", pl.String, "The feed: `--feed`, else the file's folder.", required=True)
INCIDENT_ID = Column("incident_id", pl.String, "Stable id of an incident.", required=True)

FILE_TALLIES = Table(
    "file_tallies",
    "One row per loaded file and thing counted in it. A file is counted once, when it is read.",
    key=["file_id", "kind", "label"],
    columns=[
        FILE_ID,
        Column(
            "kind",
            pl.String,
            "A `total`, records `missing` a field, records in a primary `category`, or sampled"
            " abstracts with a `word`.",
            required=True,
            values=["total", "missing", "category", "word"],
        ),
        Column("label", pl.String, "Which total, field, category or word.", required=True),
        Column("tally", pl.Int64, "The count.", required=True),
    ],
)

FEED_PROFILES = Table(
    "feed_profiles",
    "One row per feed, day on which a file arrived, and figure.",
    key=["feed", "day", "figure"],
    columns=[
        FEED,
        Column("day", pl.Date, "The `arrived_on` of the files.", required=True),
        Column(
            "figure",
            pl.String,
            "What is measured, such as `new_papers`, `text_length` or `category:cs.CL`.",
            required=True,
        ),
        Column("value", pl.Float64, "The figure on that day; a share is from 0 to 1.", True),
        Column(
            "expected_low",
            pl.Float64,
            "Low end of what the earlier days led one to expect; null if the day was not judged.",
        ),
        Column("expected_high", pl.Float64, "High end of what was expected."),
    ],
)

INCIDENTS = Table(
    "incidents",
    "One row per anomaly in a feed.",
    key=["incident_id"],
    columns=[
        INCIDENT_ID,
        FEED,
        Column(
            "monitor",
            pl.String,
            "What noticed it: `missing`, `volume`, `replay`, `fields` or `drift`.",
            required=True,
            values=["missing", "volume", "replay", "fields", "drift"],
        ),
        Column("first_day", pl.Date, "The first day that it affects.", required=True),
        Column("last_day", pl.Date, "The last day that it affects, so far.", required=True),
        Column("message", pl.String, "What was expected, and what was seen.", required=True),
        Column(
            "severity",
            pl.String,
            "`error` if papers are lacking, `warning` if they differ, `info` for added fields.",
            required=True,
            values=SEVERITIES,
        ),
        Column("is_open", pl.Boolean, "The feed has not yet recovered or settled.", required=True),
    ],
)

ACKNOWLEDGEMENTS = Table(
    "acknowledgements",
    "One row per incident that somebody has acknowledged.",
    key=["incident_id"],
    columns=[
        INCIDENT_ID,
        Column(
            "acknowledged_at", pl.Datetime("us"), "When it was acknowledged, in UTC; null if not."
        ),
        Column("note", pl.String, "What was noted with the acknowledgement."),
    ],
)

FEEDS = Table(
    "feeds",
    "One row per feed that has a loaded file or is declared in the settings.",
    key=["feed"],
    columns=[
        FEED,
        Column("is_declared", pl.Boolean, "It is in the settings, so the clock watches it.", True),
        Column("rhythm", pl.String, "When it brings new papers; null until that is known."),
        Column("files", pl.Int64, "Its loaded files.", required=True),
        Column("papers", pl.Int64, "The distinct papers that it has brought.", required=True),
        Column("first_arrived_on", pl.Date, "The day of its first file."),
        Column("last_arrived_on", pl.Date, "The day of its latest file."),
        Column("last_new_paper_on", pl.Date, "The latest day on which it brought a new paper."),
        Column(
            "next_due_at", pl.Datetime("us"), "When a declared feed's next file is due, in UTC."
        ),
    ],
)
