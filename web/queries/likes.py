"""The papers that the reader has marked, and those that they are likeliest to want."""

from datetime import timedelta
from itertools import zip_longest

import numpy as np
import polars as pl

from ...home.digests import digest_files
from ...reports.taste import Marks, learn
from ...reports.vectors import Matrix, unit
from ..snapshots import Row, Snapshot
from .index import best, has_encoder, vector_index
from .listing import briefs, docs_of, headings, read_papers
from .selections import as_flags


def current_marks(data: Snapshot) -> Marks:
    return data.kept(_marks, digest_files(data.home.corrections))


def recommend(data: Snapshot, days: int | None, most: int) -> list[Row]:
    """Unmarked papers, the best first: each `doc_id`, and that of the liked paper it is `near`.

    `days` keeps to the latest arrivals. Nothing is learnt until a liked paper has a vector.
    """
    return data.kept(_recommend, digest_files(data.home.corrections), days, most)


def suggested_papers(data: Snapshot, rows: list[Row]) -> list[Row]:
    """The `briefs` of these rows' papers, each with the heading of any that it is `near`."""
    papers = briefs(data, np.array([row["doc_id"] for row in rows], int))
    liked = headings(data, np.array([row["near"] for row in rows if "near" in row], int))
    return [paper | {"near": near} for paper, near in zip_longest(papers, liked)]


def _marks(data: Snapshot, _digest: str) -> Marks:
    with data.cursor() as db:
        return Marks.read(db, data.home)


def _recommend(data: Snapshot, digest: str, days: int | None, most: int) -> list[Row]:
    marks, vectors = data.kept(_marks, digest), vector_index(data, has_encoder(data))
    has_vector = vectors.lengths > 0
    liked = docs_of(data, marks.liked)
    liked = liked[has_vector[liked]]
    if not len(liked):
        return []
    is_wanted = ~pl.col("paper_id").is_in([*marks.liked, *marks.disliked])
    if days:
        is_wanted &= pl.col("first_seen") > pl.col("first_seen").max() - timedelta(days)
    scores = vectors.cosines(data.kept(_weights, digest)[:-1])
    wanted = data.kept(read_papers).select(pl.col("doc_id").filter(is_wanted)).to_series()
    docs = best(most, has_vector & as_flags(data, wanted), scores)
    nearest = (vectors.rows[docs] @ unit(vectors.rows[liked].astype(np.float32)).T).argmax(axis=1)
    return [{"doc_id": doc, "near": near} for doc, near in zip(docs, liked[nearest], strict=True)]


def _weights(data: Snapshot, digest: str) -> Matrix:
    with data.cursor() as db:
        return learn(db, data.kept(_marks, digest))
