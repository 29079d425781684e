"""Everything that is derived from one paper's text alone, and so can run on any worker."""

import polars as pl

from . import extract, lexicon

TABLES = (*extract.TABLES, *lexicon.TABLES)


def analyse(documents: pl.DataFrame) -> dict[str, pl.DataFrame]:
    """The rows of a shard of documents (doc_id, title, abstract, comment), by table name."""
    return extract.extract(documents) | lexicon.index(documents)
