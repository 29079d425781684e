"""The columns that several tables share, so that a name means one thing everywhere."""

from dataclasses import replace

import polars as pl

from .declare import Column

WEB_URL = r"^https?://\S+$"

FILE_ID = Column("file_id", pl.String, "Id of a file's arrival.", True, references="files.file_id")
PAPER_ID = Column(
    "paper_id",
    pl.String,
    "Stable id of a paper.",
    required=True,
    pattern=r"^p[0-9a-f]{12}$",
    references="papers.paper_id",
)
RUN_ID = Column("run_id", pl.String, "Id of a run; Dagster uses the same.", required=True)
DOC_ID = Column(
    "doc_id",
    pl.Int32,
    "Private number of a paper's current title, abstract and comment. New text gets a higher one.",
    required=True,
    references="papers.doc_id",
)
ABSTRACT_HASH = Column(
    "abstract_hash",
    pl.UInt64,
    "Key of the abstract in `core.abstracts`.",
    references="abstracts.abstract_hash",
)
ABSTRACT = Column("abstract", pl.String, "The abstract as a reader would see it; null if none.")
# The warehouse holds each distinct abstract once, in a table of its own.
ABSTRACT_IN_LAKE = replace(ABSTRACT, is_published=False)

# What a source says about a paper. A record has these, and a paper takes the latest of each.
BIBLIOGRAPHIC = (
    Column("title", pl.String, "The title, without mark-up; null if none.", max_length=2_000),
    Column("authors", pl.List(pl.String), "Authors' names, in the source's order."),
    Column("categories", pl.List(pl.String), "Subject categories, the primary one first."),
    Column("keywords", pl.List(pl.String), "Keywords given by the source."),
    Column("comment", pl.String, "The source's free comment, such as arXiv's comment field."),
    Column("venue", pl.String, "Conference or journal."),
    Column("year", pl.Int32, "Year of publication.", between=(1450, 2100)),
    Column("published_on", pl.Date, "Date of publication, where the source gives a month or day."),
    Column(
        "doi", pl.String, "DOI in lower case, with no URL.", pattern=r"^10\.\d{3,9}(?:\.\d+)*/\S+$"
    ),
    Column(
        "arxiv_id",
        pl.String,
        "arXiv id, without its version.",
        pattern=r"^(?:\d{2}(?:0[1-9]|1[0-2])\.\d{4,5}|[a-z-]+(?:\.[A-Z]{2})?/\d{7})$",
    ),
    Column("openreview_id", pl.String, "OpenReview forum id.", pattern=r"^[\w-]{5,40}$"),
    Column("url", pl.String, "The paper's own page, as the source gives it.", pattern=WEB_URL),
    Column("decision", pl.String, "Review decision, as the source words it."),
    Column("review_scores", pl.List(pl.Float64), "Reviewers' overall scores."),
    Column("code_url", pl.String, "The link to its code in a field of the source."),
)
AFFILIATIONS = Column(
    "affiliations",
    pl.List(pl.Struct({"author": pl.String, "affiliation": pl.String})),
    "The authors' affiliations, as the source words them.",
    is_published=False,
)

CHAR_START = Column(
    "char_start",
    pl.Int32,
    "Where the evidence starts in `papers.abstract`, in code points from 0.",
    required=True,
    between=(0, None),
)
CHAR_END = Column(
    "char_end", pl.Int32, "Where the evidence ends, excluded.", required=True, between=(1, None)
)
CONFIDENCE = Column(
    "confidence",
    pl.Float64,
    "Calibrated probability that the row is right.",
    required=True,
    between=(0, 1),
)
NEEDS_REVIEW = Column(
    "needs_review", pl.Boolean, "The extractor abstained: the row waits for a review.", True
)
