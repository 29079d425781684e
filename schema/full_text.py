"""What is read from the body of a paper's PDF."""

import polars as pl

from .declare import Column, Table
from .fields import FILE_ID, WEB_URL

RECORD = Column("record", pl.Int64, "`records.position` of the paper in its file.", required=True)
PAGE = Column("page", pl.Int32, "The page of the PDF, from 1.", required=True, between=(1, None))

FULL_TEXTS = Table(
    "full_texts",
    "One row per PDF of a paper, with what its body says of code.",
    key=["file_id", "record"],
    columns=[
        FILE_ID,
        RECORD,
        Column("member", pl.String, "Its path in an archive; null if it is the file itself."),
        Column("problem", pl.String, "Why its body could not be read; null if it could."),
        Column(
            "code_status",
            pl.String,
            "`available` or `promised`; null if the body says neither of the paper's own code.",
            values=["available", "promised"],
        ),
        Column("code_url", pl.String, "The link to the paper's own code.", pattern=WEB_URL),
        Column(
            "links",
            pl.List(pl.Struct({"url": pl.String, "kind": pl.String})),
            "Each address in its passages, with its kind.",
        ),
    ],
)

PASSAGES = Table(
    "passages",
    "One row per paragraph of a PDF.",
    key=["file_id", "record", "position"],
    columns=[
        FILE_ID,
        RECORD,
        Column("position", pl.Int32, "Place in reading order, from 1.", True, between=(1, None)),
        PAGE,
        Column("section", pl.String, "The heading that it stands under."),
        Column("text", pl.String, "The paragraph.", required=True),
        Column("term_ids", pl.List(pl.Int64), "Its search terms, each as often as it occurs."),
    ],
)
