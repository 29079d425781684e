"""The words of each paper: its search terms, key phrases and duplicate fingerprints."""

import polars as pl

from ...schema.lexicon import (
    BUCKETS,
    DOCUMENT_LENGTHS,
    KEY_PHRASES,
    PHRASE_USES,
    POSTINGS,
    STAND_IN_TITLES,
)
from .fingerprints import buckets
from .phrases import phrases
from .terms import postings
from .titles import stand_in_titles
from .words import Words

TABLES = (POSTINGS, DOCUMENT_LENGTHS, KEY_PHRASES, PHRASE_USES, BUCKETS, STAND_IN_TITLES)


def index(papers: pl.DataFrame) -> dict[str, pl.DataFrame]:
    """The rows of `TABLES` for a frame of doc_id, title and abstract, by table name."""
    words = Words.of(papers)
    terms = postings(words)
    lengths = terms.group_by("doc_id").agg(term_count=pl.col("frequency").sum()).sort("doc_id")
    best, uses = phrases(words)
    frames = (terms, lengths, best, uses, buckets(words), stand_in_titles(papers, best))
    return {table.name: table.conform(rows) for table, rows in zip(TABLES, frames, strict=True)}
