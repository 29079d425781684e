"""Papers, and which records make them up."""

from dataclasses import replace

import polars as pl

from .declare import Column, Table
from .fields import ABSTRACT_HASH, ABSTRACT_IN_LAKE, BIBLIOGRAPHIC, DOC_ID, PAPER_ID
from .intake import ARRIVAL, POSITION

OUTCOME = Column(
    "outcome",
    pl.String,
    "The decision in a standard word: `oral`, `spotlight`, `poster`, `accepted`, `findings`,"
    " `workshop`, `rejected`, `withdrawn` or `pending`.",
    values=[
        *("oral", "spotlight", "poster", "accepted"),
        *("findings", "workshop", "rejected", "withdrawn", "pending"),
    ],
)

PAPERS = Table(
    "papers",
    "One row per paper. Each field has the latest value that any of its records gave.",
    key=["paper_id"],
    columns=[
        PAPER_ID,
        replace(DOC_ID, unique=True),
        ABSTRACT_HASH,
        ABSTRACT_IN_LAKE,
        *BIBLIOGRAPHIC,
        OUTCOME,
        Column("first_seen", pl.Date, "The earliest `arrived_on` of its files.", required=True),
        Column(
            "content_hash",
            pl.UInt64,
            "Hash of the title, abstract and comment.",
            is_published=False,
        ),
    ],
)

SUBMISSIONS = Table(
    "submissions",
    "One row per paper and edition of a venue that gave it a decision.",
    columns=[
        PAPER_ID,
        *map(PAPERS.column, ("venue", "year", "decision", "outcome", "review_scores")),
    ],
)

PAPER_AFFILIATIONS = Table(
    "affiliations",
    "One row per paper, author and institution.",
    columns=[
        PAPER_ID,
        Column("author", pl.String, "The author; null if the source does not say whose it is."),
        Column("institution", pl.String, "The institution, without department or address.", True),
        Column("affiliation", pl.String, "The affiliation as the source words it.", True),
    ],
)

MEMBERSHIPS = Table(
    "memberships",
    "One row per loaded record, with the paper that it belongs to.",
    key=["arrival", "position"],
    columns=[
        ARRIVAL,
        POSITION,
        PAPER_ID,
        Column(
            "has_boilerplate",
            pl.Boolean,
            "Its abstract stands under many different titles, and so is not its paper's.",
        ),
    ],
)

PAPER_ALIASES = Table(
    "paper_aliases",
    "One row per retired paper id.",
    key=["alias_id"],
    columns=[
        Column("alias_id", pl.String, "The id of a paper that turned out to be another.", True),
        PAPER_ID,
    ],
)
