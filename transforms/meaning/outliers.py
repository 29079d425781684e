"""How far each paper's wording lies from that of its feed.

The measure is a text's surprise under the feed's own word frequencies. Cosine and Mahalanobis
distance between vectors find far fewer strangers, and hardly any that arrive in company.
"""

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy import sparse

from ..lookup import places_among

# A feed's papers are cut into blocks in order of arrival, and each block is judged together with
# the one before. So a new day costs the same in a feed of any age, and a feed may drift.
PAPERS_PER_BLOCK = 4_096
FEWEST_PAPERS = 100
# A shorter text has too few words to judge by.
FEWEST_TERMS = 20
# No word counts as rarer than this share of the papers.
RAREST_SHARE = 0.002
# The most surprising papers are not counted, or strangers would vouch for each other.
TRIMMED_SHARE = 0.1
# The median absolute deviation of a normal distribution, in standard deviations.
NORMAL_DEVIATION = 0.6745
SMALLEST_SPREAD = 0.15


def in_blocks(memberships: pl.LazyFrame, files: pl.LazyFrame, papers: pl.LazyFrame) -> pl.DataFrame:
    """Each paper's first record in each feed, with its doc_id, `block` and `next_block`."""
    number = pl.int_range(pl.len()).over("feed") // PAPERS_PER_BLOCK
    return (
        memberships.join(files.select("arrival", "file_id", "feed"), on="arrival")
        .join(papers.select("paper_id", "doc_id"), on="paper_id")
        .sort("arrival", "position")
        .unique(["feed", "doc_id"], keep="first", maintain_order=True)
        .select(
            *("file_id", "arrival", "position", "doc_id"),
            block=pl.format("{} {}", "feed", number),
            next_block=pl.format("{} {}", "feed", number + 1),
        )
        .collect()
    )


def blocks(placed: pl.DataFrame) -> pl.LazyFrame:
    """Each block, with what changes when its records do. A revised text is not judged again."""
    record = pl.col("arrival").cast(pl.Int64) * 1_000_003 + pl.col("position")
    return placed.lazy().group_by("block").agg(papers=pl.len(), records=record.sum())


def distances(postings: pl.DataFrame) -> pl.DataFrame:
    """doc_id and distance: its surprise above the median paper's, in robust standard deviations."""
    sizes = postings["doc_id"].value_counts()
    doc_ids = sizes.filter(pl.col("count") >= FEWEST_TERMS)["doc_id"].sort()
    if len(doc_ids) < FEWEST_PAPERS:
        return pl.DataFrame(schema={"doc_id": pl.Int32, "distance": pl.Float64})
    rows = places_among(postings["doc_id"], doc_ids)
    judged = postings.with_columns(row=rows).filter(rows >= 0)
    terms = pl.Series(judged["term_id"].rechunk().to_arrow().dictionary_encode().indices)
    places = judged["row"].to_numpy(), terms.to_numpy()
    counts = sparse.coo_array((judged["frequency"].to_numpy().astype(np.float64), places))
    surprise = np.zeros(len(doc_ids))
    for _ in range(3):
        surprise = _surprise(counts, surprise <= np.quantile(surprise, 1 - TRIMMED_SHARE))
    above = surprise - np.median(surprise)
    spread = max(float(np.median(np.abs(above))) / NORMAL_DEVIATION, SMALLEST_SPREAD)
    return pl.DataFrame({"doc_id": doc_ids, "distance": (above / spread).round(1)})


def _surprise(counts: sparse.coo_array, is_usual: NDArray[np.bool_]) -> NDArray[np.float64]:
    """The mean of -ln(share of the usual papers that have the word), the paper itself aside."""
    users = np.bincount(counts.col, weights=is_usual[counts.row])
    total = is_usual.sum()
    floor = max(RAREST_SHARE, 1 / total)
    as_usual, as_other = (
        counts @ -np.log(np.maximum(users - itself, 0) / total + floor) for itself in (1, 0)
    )
    means: NDArray[np.float64] = np.where(is_usual, as_usual, as_other) / counts.sum(axis=1)
    return means
