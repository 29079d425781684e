"""What the extractor reads out of an abstract as a whole: sentences, links and its kind."""

import polars as pl

from .declare import Column, Table
from .fields import CHAR_END, CHAR_START, DOC_ID, WEB_URL

SENTENCES = Table(
    "sentences",
    "One row per sentence of an abstract.",
    key=["doc_id", "position"],
    columns=[
        DOC_ID,
        Column("position", pl.Int32, "Place in the abstract, from 1.", True, between=(1, None)),
        Column(
            "role",
            pl.String,
            "`background`, `objective`, `method`, `result` or `other`.",
            required=True,
            values=["background", "objective", "method", "result", "other"],
        ),
        CHAR_START,
        CHAR_END,
    ],
)

LINKS = Table(
    "links",
    "One row per paper and URL in its abstract or comment.",
    key=["doc_id", "url"],
    columns=[
        DOC_ID,
        Column("url", pl.String, "The address.", True, pattern=WEB_URL, max_length=2_000),
        Column(
            "kind",
            pl.String,
            "`code`, `data`, `model`, `project`, `anonymous` (a review copy) or `other`.",
            required=True,
            values=["code", "data", "model", "project", "anonymous", "other"],
        ),
        Column(
            "found_in", pl.String, "`abstract` or `comment`.", True, values=["abstract", "comment"]
        ),
        Column("char_start", pl.Int32, "Where it starts in `papers.abstract`; null in a comment."),
        Column("char_end", pl.Int32, "Where it ends, excluded; null in a comment."),
    ],
)

VERDICTS = Table(
    "verdicts",
    "One row per paper: its kind, and what it says of its code.",
    key=["doc_id"],
    columns=[
        DOC_ID,
        Column(
            "kind",
            pl.String,
            "Main contribution: `method`, `resource`, `theory`, `analysis`, `position` or"
            " `survey`; null without an abstract.",
            values=["method", "resource", "theory", "analysis", "position", "survey"],
        ),
        Column(
            "code_status",
            pl.String,
            "`available`, `promised` or `not_stated`, which does not mean that there is none.",
            required=True,
            values=["available", "promised", "not_stated"],
        ),
        Column("code_url", pl.String, "The link to its code, if it gives one.", pattern=WEB_URL),
    ],
)
