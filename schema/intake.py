"""What came in: files, their records, and what the checks found."""

from dataclasses import replace

import polars as pl

from .declare import Column, Table
from .fields import ABSTRACT, ABSTRACT_HASH, ABSTRACT_IN_LAKE, AFFILIATIONS, BIBLIOGRAPHIC, FILE_ID

POSITION = Column(
    "position", pl.Int64, "Place of the record in its file, from 1.", True, between=(1, None)
)
LINE = Column("line", pl.Int64, "Line or row on which the record starts, from 1, where known.")
RAW_TEXT = Column("raw_text", pl.String, "The record as it stands in the file.")
SOURCE_ID = Column("source_id", pl.String, "The file's own id for the record, verbatim.")
VERSION = Column("version", pl.Int32, "The source's version number, such as 2 for arXiv's v2.")
EXTRA = Column("extra", pl.String, "The record's other fields, as a JSON object.")
ARRIVAL = Column(
    "arrival",
    pl.Int32,
    "Place of the file's arrival in the journal.",
    required=True,
    references="files.arrival",
)
HAS_MORE_AUTHORS = Column(
    "has_more_authors",
    pl.Boolean,
    "The source cut its list of authors short, as with “et al.”.",
    is_published=False,
)
IS_FROM_PDF = Column("is_from_pdf", pl.Boolean, "True if it was read from a PDF, else null.")
PDF_MEMBER = Column(
    "pdf_member",
    pl.String,
    "For a paper's own PDF, its path in the archive, or empty if it is the file itself.",
    is_published=False,
)
# The optional fields that have a form. A value that is not of it reaches the checks as text, in a
# column of its own, and is stored only in `extra`.
UNREAD = {
    name: f"unread_{name}"
    for name in ("year", "published_on", "doi", "arxiv_id", "openreview_id", "url")
}

# What every reader yields. `error` says why an entry could not be parsed; text is not yet cleaned.
READ_RECORDS = pl.Schema(
    {
        column.name: column.dtype
        for column in (
            POSITION,
            LINE,
            RAW_TEXT,
            SOURCE_ID,
            ABSTRACT,
            *BIBLIOGRAPHIC,
            AFFILIATIONS,
            VERSION,
            EXTRA,
            HAS_MORE_AUTHORS,
            IS_FROM_PDF,
            PDF_MEMBER,
        )
    }
    | dict.fromkeys(UNREAD.values(), pl.String)
    | {"error": pl.String}
)

FILES = Table(
    "files",
    "One row per arrival of a file.",
    key=["file_id"],
    columns=[
        FILE_ID,
        replace(ARRIVAL, unique=True),
        Column("reading", pl.Int32, "The journal entry that it was last read by.", required=True),
        Column("file_name", pl.String, "Base name of the file.", required=True),
        Column("feed", pl.String, "The feed: `--feed`, else the file's folder.", required=True),
        Column(
            "sha256",
            pl.String,
            "SHA-256 of the bytes, and their name in the archive; null if they could not be read.",
            pattern=r"^[0-9a-f]{64}$",
        ),
        Column("size_bytes", pl.Int64, "Size of the file.", between=(0, None)),
        Column(
            "arrived_on",
            pl.Date,
            "The date in the file's name, else its modification date.",
            required=True,
        ),
        Column("may_overwrite", pl.Boolean, "It was loaded with --accept.", is_published=False),
        Column("is_undone", pl.Boolean, "Its run was undone.", is_published=False),
    ],
)

READINGS = Table(
    "readings",
    "One row per arrival of a file, with what the reader made of it.",
    key=["file_id"],
    columns=[
        FILE_ID,
        Column("format", pl.String, "The format, told from the content."),
        Column("encoding", pl.String, "The text encoding; null for binary formats."),
        Column(
            "status",
            pl.String,
            "`loaded`, `refused`, `held` by the guard on overwrites, or `undone`.",
            required=True,
            values=["loaded", "refused", "held", "undone"],
        ),
        Column("message", pl.String, "Why it did not load, or what the reader had to assume."),
        Column("fields", pl.List(pl.String), "The field names that the source uses."),
        Column("records_read", pl.Int64, "Records found in the file.", True, between=(0, None)),
    ],
)

RECORDS = Table(
    "records",
    "One row per record read from a file.",
    key=["file_id", "position"],
    columns=[
        FILE_ID,
        ARRIVAL,
        POSITION,
        LINE,
        Column(
            "status",
            pl.String,
            "`loaded` or `quarantined`.",
            True,
            values=["loaded", "quarantined"],
        ),
        SOURCE_ID,
        ABSTRACT_HASH,
        ABSTRACT_IN_LAKE,
        Column("text_key", pl.UInt64, "Hash of the text, ignoring case, spacing and mark-up."),
        Column("body_key", pl.UInt64, "The same without its copyright line; null if it has none."),
        Column("text_length", pl.Int32, "Characters in the abstract, else in the title."),
        *BIBLIOGRAPHIC,
        AFFILIATIONS,
        VERSION,
        EXTRA,
        HAS_MORE_AUTHORS,
        IS_FROM_PDF,
        PDF_MEMBER,
    ],
)

ABSTRACTS = Table(
    "abstracts",
    "One row per distinct abstract, so that repeats cost no space.",
    key=["abstract_hash"],
    columns=[ABSTRACT_HASH, ABSTRACT],
)

CHECK_NAME = Column("check_name", pl.String, "Name of the check, as used in the settings.", True)
SEVERITY = Column(
    "severity",
    pl.String,
    "`error` sets a row aside; `warning` lets it load.",
    required=True,
    values=["error", "warning"],
)
REASON = Column("reason", pl.String, "What is wrong, in plain words.", required=True)

FINDINGS = Table(
    "findings",
    "One row per record and check that it failed.",
    key=["file_id", "position", "check_name"],
    columns=[FILE_ID, POSITION, LINE, CHECK_NAME, SEVERITY, REASON, RAW_TEXT],
)
