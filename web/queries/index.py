"""The postings and vectors of one publish, held in memory.

`core.blend` reads them anew for each query, at half a second of CPU on 68,000 papers, which twenty
readers cannot share. This mirrors it and `core.bm25`, which explain the scores; a test holds the
two together. Every array here has a place for each doc_id.
"""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import polars as pl
from numpy.typing import NDArray

from ...reports.vectors import Matrix, unit
from ...transforms.arrays import Flags, Floats, Indices
from ..snapshots import Snapshot

K1, B = 1.2, 0.75
LEADERS, MOST_EXAMPLES = 10, 20
MOST_TERMS_OF_A_PAPER = 200

# The frequency of each term_id.
Terms = dict[int, int]


@dataclass(frozen=True)
class WordIndex:
    """Postings are stored in runs of one term, so they need no sorting."""

    run_terms: Indices
    run_bounds: Indices
    docs: NDArray[np.int32]
    frequencies: NDArray[np.uint8]
    dampings: Matrix
    documents: int

    @classmethod
    def read(cls, data: Snapshot) -> Self:
        postings, lengths = data.frame("index/postings"), data.frame("index/lengths")
        runs = postings["term_id"].rle().struct.unnest()
        counts = np.zeros(data.kept(count_places))
        counts[lengths["doc_id"]] = lengths["term_count"]
        return cls(
            runs["value"].to_numpy(),
            np.append(0, runs["len"].cum_sum()).astype(np.int64),
            postings["doc_id"].to_numpy(),
            postings["frequency"].to_numpy(),
            (K1 * (1 - B + B * counts * len(lengths) / max(counts.sum(), 1))).astype(np.float32),
            len(lengths),
        )

    def match(self, terms: Terms) -> tuple[Floats, Indices]:
        """Each document's share of the best possible BM25 score, and how many terms it has."""
        ids = np.array(sorted(terms), np.int64)
        runs = pl.Series(self.run_terms).is_in(ids.tolist()).arg_true().to_numpy()
        starts, ends = self.run_bounds[runs], self.run_bounds[runs + 1]
        term = np.searchsorted(ids, self.run_terms[runs])
        spread = np.bincount(term, ends - starts, len(ids))
        rarity = np.log((self.documents + 1) / (spread + 0.5)) * (spread > 0)
        weights = rarity * [terms[each] for each in ids.tolist()]
        stretches = [slice(0), *map(slice, starts.tolist(), ends.tolist())]
        docs = np.concatenate([self.docs[each] for each in stretches], dtype=np.intp)
        parts = np.concatenate([self.frequencies[each] for each in stretches], dtype=np.float32)
        parts /= parts + self.dampings.take(docs)
        parts *= np.repeat(weights[term].astype(np.float32), ends - starts)
        coverage = np.bincount(docs, parts, len(self.dampings)) / (weights.sum() or 1)
        return coverage.round(6), np.bincount(docs, minlength=len(self.dampings))

    def terms_of(self, doc: int) -> Terms:
        at = np.flatnonzero(self.docs == doc)
        ids = self.run_terms[np.searchsorted(self.run_bounds, at, "right") - 1]
        counted = zip(ids.tolist(), self.frequencies[at].tolist(), strict=True)
        return dict(sorted(counted, key=lambda term: (-term[1], term[0]))[:MOST_TERMS_OF_A_PAPER])


@dataclass(frozen=True)
class VectorIndex:
    """A byte for each number, as they are stored. A document without a vector has zeros."""

    rows: NDArray[Any]
    lengths: Matrix

    @classmethod
    def read(cls, data: Snapshot, is_encoded: bool) -> Self:
        stored = data.frame("index/vectors", is_encoded=is_encoded)
        numbers = stored["vector"].explode().to_numpy()
        width = len(numbers) // max(len(stored), 1)
        rows = np.zeros((data.kept(count_places), width), numbers.dtype)
        rows[stored["doc_id"]] = numbers.reshape(len(stored), width)
        return cls(rows, np.sqrt(np.einsum("ij,ij->i", rows, rows, dtype=np.float32)))

    def cosines(self, vector: Matrix | None) -> Floats:
        if vector is None or not self.rows.size:
            return np.zeros(len(self.rows))
        # Unlike `@`, this widens a few numbers at a time.
        products = np.einsum("ij,j->i", self.rows, unit(vector))
        cosines: Floats = (products / self.lengths.clip(min=1e-9)).astype(float)
        return cosines

    def direction_of(self, docs: Indices | list[int]) -> Matrix | None:
        total = unit(self.rows[docs].astype(np.float32)).sum(axis=0)
        return unit(total) if total.any() else None


@dataclass(frozen=True)
class Scores:
    score: Floats
    closeness: Floats
    terms_found: Indices
    is_scored: Flags


def blend(data: Snapshot, terms: Terms, vector: Matrix | None, is_encoded: bool) -> Scores:
    vectors = vector_index(data, is_encoded)
    coverage, terms_found = data.kept(WordIndex.read).match(terms)
    closeness, has_word = vectors.cosines(vector), terms_found > 0
    is_evidence = has_word | (vectors.lengths > 0) & (vector is not None)

    by_words = closeness[best(LEADERS, has_word, coverage, closeness)]
    by_meaning = closeness[best(len(by_words), is_evidence, closeness)]
    agreement = by_words.sum() / by_meaning.sum() if by_meaning.sum() else 1
    known_share = len(_with_vectors(data, terms)) / max(len(terms), 1)
    word_score = coverage * 2.5 * (1 - (1 - max(agreement, 0)) * known_share**2) ** 4

    examples = min(int(is_evidence.sum()) // 25 + 1, MOST_EXAMPLES)
    pull = vectors.direction_of(best(examples, is_evidence, closeness + word_score))
    parts = [unit(part) for part in (vector, pull) if part is not None]
    score = vectors.cosines(np.sum(parts, axis=0) if parts else None) + word_score
    is_scored = is_evidence | (vectors.lengths > 0) & bool(parts)
    return Scores(score.round(5), closeness, terms_found, is_scored)


def query_vector(data: Snapshot, terms: Terms) -> Matrix | None:
    """As the macro of this name."""
    known = _with_vectors(data, terms)
    if known.is_empty():
        return None
    weights = known["weight"].to_numpy() * (1 + np.log([terms[each] for each in known["term_id"]]))
    vector: Matrix = (weights @ np.array(known["vector"].to_list())).astype(np.float32)
    return vector


def best(most: int, among: Flags, *keys: Floats) -> Indices:
    """The documents with the highest keys, in order; the lower doc_id where all tie."""
    docs = np.flatnonzero(among)
    if 0 < most < len(docs):
        docs = docs[keys[0][docs] >= np.partition(keys[0][docs], -most)[-most]]
    chosen: Indices = docs[np.lexsort([-key[docs] for key in reversed(keys)])[:most]]
    return chosen


def vector_index(data: Snapshot, is_encoded: bool) -> VectorIndex:
    return data.kept(VectorIndex.read, is_encoded)


def has_encoder(data: Snapshot) -> bool:
    return bool(data.remembered("index/extent")[0]["has_encoder"])


def count_places(data: Snapshot) -> int:
    return int(data.remembered("index/extent")[0]["places"])


def _with_vectors(data: Snapshot, terms: Terms) -> pl.DataFrame:
    return data.whole("index/word_vectors").filter(pl.col("term_id").is_in(list(terms)))
