"""The words of each paper: its search terms, key phrases and duplicate fingerprints."""

import polars as pl

from ...schema.lexicon import BUCKETS, DOCUMENT_LENGTHS, KEY_PHRASES, PHRASE_USES, POSTINGS
from .fingerprints import buckets
from .phrases import phrases
from .terms import postings
from .words import Words

TABLES = (POSTINGS, DOCUMENT_LENGTHS, KEY_PHRASES, PHRASE_USES, BUCKETS)


def index(papers: pl.DataFrame) -> dict[str, pl.DataFrame]:
    """The rows of `TABLES` for a frame of doc_id, title and abstract, by table name."""
    words = Words.of(papers)
    terms = postings(words)
    lengths = terms.group_by("doc_id").agg(term_count=pl.col("frequency").sum()).sort("doc_id")
    frames = (terms, lengths, *phrases(words), buckets(words))
    return {table.name: table.conform(rows) for table, rows in zip(TABLES, frames, strict=True)}
