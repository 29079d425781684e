"""Distil the shipped word vectors from all-MiniLM-L6-v2. It needs the extra `encoder`."""

import numpy as np
import polars as pl
from scipy import sparse

from paperhouse.schema.meaning import WORD_VECTORS
from paperhouse.transforms.lexicon.terms import postings
from paperhouse.transforms.lexicon.words import Words
from paperhouse.transforms.meaning.matrices import as_column, steps, unit_rows
from paperhouse.transforms.meaning.static import TABLE_FILE, term_matrix

from ..data import corpus, shards
from . import teacher
from .fitting import Examples, fit

FEWEST_PAPERS = 8
DIMENSIONS = 256


def main() -> None:
    term_ids, examples, directions, weights = prepare()
    save(term_ids, fit(examples, directions, weights))
    print(f"{len(term_ids):,} terms, {TABLE_FILE.stat().st_size / 1e6:.1f} MB")


def prepare() -> tuple[pl.Series, Examples, np.ndarray, np.ndarray]:
    """The terms, what to learn from, and a first guess at each term's direction and weight."""
    papers = corpus()
    texts, vectors = teacher.lessons()
    targets = _principal_components(vectors)
    in_abstracts = _postings(papers.with_columns(title=None))
    spread = in_abstracts["term_id"].value_counts()
    everyday = _postings(teacher.everyday_words().to_frame("abstract").with_columns(title=None))
    common = spread.filter(pl.col("count") >= FEWEST_PAPERS)
    term_ids = pl.concat([common["term_id"], everyday["term_id"]]).unique().sort()

    def matrix(found: pl.DataFrame, rows: int) -> sparse.csr_array:
        return term_matrix(found, pl.int_range(rows, dtype=pl.Int32, eager=True), term_ids)

    lessons = matrix(_postings(texts), len(texts))
    abstracts = matrix(in_abstracts, len(papers))
    terms = np.diff(lessons.indptr)
    is_query = texts["kind"].is_in(["title", "sentence"]) & texts["doc_id"].is_not_null()
    is_query = is_query.to_numpy() & (terms > 1)
    answers = texts["doc_id"].filter(is_query).to_numpy()
    examples = Examples(
        lessons[terms > 0], targets[terms > 0], lessons[is_query], abstracts, answers
    )

    is_word = (texts["kind"] == "word").to_numpy() & (terms > 0)
    # A hyphenated word says little about each of its parts.
    shares = terms[is_word, None].astype(np.float32) ** -4
    directions = unit_rows(lessons[is_word].T @ (targets[is_word] * shares))
    share_of_papers = (abstracts > 0).sum(axis=0) / len(papers)
    weights = (0.05 / (0.05 + share_of_papers)).astype(np.float32)
    return term_ids, examples, directions, weights


def save(term_ids: pl.Series, rows: np.ndarray) -> None:
    # A random rotation gives every dimension the same spread, which suits the rounding.
    rotation, _ = np.linalg.qr(np.random.default_rng(0).normal(size=(DIMENSIONS, DIMENSIONS)))
    rows = rows @ rotation.astype(np.float32)
    table = pl.DataFrame({"term_id": term_ids, "weight": steps(rows), "vector": as_column(rows)})
    WORD_VECTORS.conform(table.filter(pl.col("weight") > 0)).write_parquet(TABLE_FILE)


def _principal_components(vectors: np.ndarray) -> np.ndarray:
    centred = vectors - vectors.mean(axis=0)
    _, axes = np.linalg.eigh(centred.T @ centred)
    return unit_rows(centred @ axes[:, ::-1][:, :DIMENSIONS])


def _postings(texts: pl.DataFrame) -> pl.DataFrame:
    numbered = texts.select("title", "abstract", doc_id=pl.int_range(pl.len(), dtype=pl.Int32))
    return pl.concat(postings(Words.of(shard)) for shard in shards(numbered))
