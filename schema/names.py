"""The names that the extractor reads out of an abstract."""

import polars as pl

from .declare import Column, Table
from .fields import CHAR_END, CHAR_START, CONFIDENCE, DOC_ID, NEEDS_REVIEW

MENTIONS = Table(
    "mentions",
    "One row per paper and named method or data set.",
    key=["doc_id", "char_start", "char_end"],
    columns=[
        DOC_ID,
        Column("name", pl.String, "The name as the abstract writes it.", True, max_length=200),
        Column("long_form", pl.String, "What the name stands for, where the abstract says."),
        Column("type", pl.String, "`method` or `dataset`.", True, values=["method", "dataset"]),
        Column(
            "role",
            pl.String,
            "`introduced` by this paper, a `component` of its headline method, or `existing`.",
            required=True,
            values=["introduced", "component", "existing"],
        ),
        CHAR_START,
        CHAR_END,
        CONFIDENCE,
        NEEDS_REVIEW,
    ],
)

ACRONYMS = Table(
    "acronyms",
    "One row per paper and short form that its abstract spells out. The offsets slice the short"
    " form, where it is defined.",
    key=["doc_id", "short_form"],
    columns=[
        DOC_ID,
        Column("short_form", pl.String, "The acronym.", required=True, max_length=100),
        Column("long_form", pl.String, "What it stands for.", required=True, max_length=400),
        CHAR_START,
        CHAR_END,
        Column(
            "is_applied",
            pl.Boolean,
            "Whether the words round it say that the paper uses it.",
            is_published=False,
        ),
    ],
)

TECHNIQUES = Table(
    "techniques",
    "One row per wording of a technique that the home's acronyms add to the shipped glossary, or"
    " whose short form they give another meaning.",
    key=["wording"],
    is_published=False,
    columns=[
        Column("short_form", pl.String, "The acronym."),
        Column("long_form", pl.String, "What it usually stands for."),
        Column("wording", pl.String, "The long form, or another wording of it."),
        Column("category", pl.String, "`technique`, or `method` for a specific algorithm."),
        Column("is_usual", pl.Boolean, "Whether the short form means this where it is undefined."),
    ],
)
