"""Judge candidate pairs of documents by the word trigrams that their abstracts share."""

from collections.abc import Iterator

import numpy as np
import polars as pl
from scipy import sparse

from .fingerprints import title_buckets, trigrams
from .words import Words

LEAST_SIMILARITY = 0.8
# Under one title, an abstract that was cut short or given a publisher's notice is a duplicate too.
# This is the share of the shorter abstract's trigrams that the longer must have.
LEAST_CONTAINMENT = 0.9
DOCUMENTS_PER_BATCH = 10_000
PAIRS_PER_BATCH = 50_000


def near_duplicates(pairs: pl.DataFrame, documents: pl.DataFrame) -> pl.DataFrame:
    """The pairs (doc_id, earlier_doc_id) that pass, with similarity and has_same_title."""
    words = Words.of(documents)
    titles = title_buckets(words)

    def title_of(side: str) -> pl.Expr:
        return pl.col(side).replace_strict(titles["doc_id"], titles["bucket"], default=None)

    measured = pairs.hstack(_overlap(pairs, trigrams(words))).with_columns(
        has_same_title=(title_of("doc_id") == title_of("earlier_doc_id")).fill_null(False),
    )
    return measured.filter(
        (pl.col("similarity") >= LEAST_SIMILARITY)
        | (pl.col("has_same_title") & (pl.col("containment") >= LEAST_CONTAINMENT))
    )


def in_batches(pairs: pl.DataFrame) -> Iterator[pl.DataFrame]:
    """Keep a group of copies together, so that each of its texts is split into words once."""
    first_copy = pl.col("earlier_doc_id").min().over("doc_id")
    ordered = pairs.sort(first_copy, "doc_id", "earlier_doc_id")
    seen = sum(pl.col(side).is_first_distinct().cum_sum() for side in pairs.columns)
    for group in ordered.with_columns(batch=seen // DOCUMENTS_PER_BATCH).partition_by("batch"):
        yield from group.drop("batch").iter_slices(PAIRS_PER_BATCH)


def _overlap(pairs: pl.DataFrame, rows: pl.DataFrame) -> pl.DataFrame:
    doc_ids, row_numbers = np.unique(rows["doc_id"].to_numpy(), return_inverse=True)
    columns = rows["trigram"].rank("dense").to_numpy()
    sets = sparse.csr_array((np.ones(len(rows), dtype=bool), (row_numbers, columns)))
    later, earlier = (
        sets[np.searchsorted(doc_ids, pairs[side].to_numpy())]
        for side in ("doc_id", "earlier_doc_id")
    )
    shared = later.multiply(earlier).sum(axis=1)
    sizes = np.array([later.sum(axis=1), earlier.sum(axis=1)])
    similarity = shared / (sizes.sum(axis=0) - shared)
    return pl.DataFrame(
        {"similarity": similarity.round(4), "containment": shared / sizes.min(axis=0)}
    )
