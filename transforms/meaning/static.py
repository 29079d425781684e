"""A text's vector as the sum of its terms' vectors, from the table that `training.vectors` makes.

sql/macros/query_vector.sql does the same for a query; a test holds the two together.
"""

from functools import cache
from pathlib import Path

import numpy as np
import polars as pl
from scipy import sparse

from ...schema.meaning import VECTORS, WORD_VECTORS
from ..lexicon.terms import LONGEST_COUNT
from ..lookup import places_among
from .matrices import Matrix, as_column, as_levels

TABLE_FILE = Path(__file__).parent / "data" / "word_vectors.parquet"
REPEAT_WEIGHTS = (1 + np.log(np.arange(LONGEST_COUNT + 1).clip(1))).astype(np.float32)


def sum_vectors(postings: pl.DataFrame) -> dict[str, pl.DataFrame]:
    """The rows of `VECTORS`. A document that has none of the table's terms gets none."""
    doc_ids = postings["doc_id"].unique().sort()
    sums = summed_rows(postings, doc_ids)
    rows = pl.DataFrame({"doc_id": doc_ids, "vector": as_column(sums)})
    return {VECTORS.name: VECTORS.conform(rows.filter(np.count_nonzero(sums, axis=1) > 0))}


def summed_rows(postings: pl.DataFrame, doc_ids: pl.Series) -> Matrix:
    # Only the rows in use are widened to floats; the first is for postings that use none.
    is_used = pl.col("term_id").is_in(postings["term_id"].unique().implode())
    table = word_vectors().filter(is_used | (pl.int_range(pl.len()) == 0))
    rows = as_levels(table["vector"]) * table["weight"].to_numpy()[:, None]
    sums: Matrix = term_matrix(postings, doc_ids, table["term_id"]) @ rows
    return sums


def known_share(postings: pl.DataFrame) -> float:
    known = postings["term_id"].is_in(word_vectors()["term_id"].implode())
    return int(known.sum()) / max(len(known), 1)


def term_matrix(
    postings: pl.DataFrame, doc_ids: pl.Series, term_ids: pl.Series
) -> sparse.csr_array:
    """A row for each document and a column for each term, in which repeats count less and less."""
    # Postings come sorted by term, so each run of a term is looked up once.
    runs = postings["term_id"].rle().struct.unnest()
    columns = places_among(runs["value"], term_ids).repeat(runs["len"].to_numpy())
    rows = places_among(postings["doc_id"], doc_ids)
    kept = (rows >= 0) & (columns >= 0)
    weights = REPEAT_WEIGHTS.take(postings["frequency"].to_numpy()[kept])
    shape = len(doc_ids), len(term_ids)
    return sparse.csr_array((weights, (rows[kept], columns[kept])), shape=shape)


@cache
def word_vectors() -> pl.DataFrame:
    """The rows of `WORD_VECTORS`."""
    return WORD_VECTORS.conform(pl.read_parquet(TABLE_FILE))
