"""Vectors that stand for what papers are about, and what is worked out from them."""

import polars as pl

from .declare import Column, Table
from .fields import DOC_ID, FILE_ID
from .intake import POSITION
from .lexicon import TERM_ID

VECTOR = Column("vector", pl.List(pl.Int8), "What it is about; only the direction counts.")

WORD_VECTORS = Table(
    "word_vectors",
    "One row per term that the shipped table has a vector for.",
    key=["term_id"],
    columns=[
        TERM_ID,
        Column("weight", pl.Float32, "What the vector is multiplied by."),
        VECTOR,
    ],
)

VECTORS = Table(
    "vectors",
    "One row per document that has a term of `word_vectors`, with the sum of its terms' vectors.",
    key=["doc_id"],
    columns=[DOC_ID, VECTOR],
)

ENCODED_VECTORS = Table(
    "encoded_vectors",
    "One row per document, with the sentence encoder's vector. Empty unless the settings name one.",
    key=["doc_id"],
    columns=[
        DOC_ID,
        VECTOR,
        Column("encoder", pl.String, "The model's name on the hub, or its folder."),
        Column("model_digest", pl.String, "Hash of the model's files."),
    ],
)

SAME_WORK = Table(
    "same_work",
    "One row per pair of documents that are versions of one work.",
    key=["doc_id", "earlier_doc_id"],
    columns=[
        DOC_ID,
        Column("earlier_doc_id", pl.Int32, "The other document, which may be gone."),
        Column("reason", pl.String, "What the two have in common, in plain words."),
    ],
)

FEED_DISTANCES = Table(
    "feed_distances",
    "One row per paper and feed of 100 papers or more, at the paper's first record there.",
    key=["file_id", "position"],
    columns=[
        Column("block", pl.String, "The feed, and which stretch of its papers this is in."),
        FILE_ID,
        POSITION,
        Column("distance", pl.Float64, "How unusual its words are, in standard deviations."),
        Column("reason", pl.String, "The warning, if the distance is over the check's threshold."),
    ],
)
