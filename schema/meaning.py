"""Vectors that stand for what papers are about, and what is worked out from them."""

import polars as pl

from .declare import Column, Table
from .fields import DOC_ID
from .lexicon import TERM_ID

DIMENSIONS = 256

VECTOR = Column("vector", pl.List(pl.Int8), "What it is about; only the direction counts.", True)

WORD_VECTORS = Table(
    "word_vectors",
    "One row per term that the shipped table has a vector for.",
    key=["term_id"],
    columns=[
        TERM_ID,
        Column("weight", pl.Float32, "What the direction is multiplied by.", required=True),
        Column("direction", pl.Binary, "A byte for each dimension, 128 being 0.", required=True),
    ],
)

VECTORS = Table(
    "vectors",
    "One row per document that has a term of `word_vectors`, with the sum of its terms' vectors.",
    key=["doc_id"],
    columns=[DOC_ID, VECTOR],
)
