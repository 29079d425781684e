"""What the labelled papers that are nearest to a paper say of each of its candidates."""

from functools import cache

import numpy as np
import polars as pl
from scipy import sparse

from ..meaning.matrices import as_matrix
from .subjects import BATCH
from .taxonomy import DATA

VOTERS_FILE = DATA / "voters.parquet"
# A vote counts e times as much for each 1/15 of cosine.
SHARPNESS = 15
BALLOTS = ["main_votes", "side_votes"]


@cache
def shipped_voters() -> pl.DataFrame:
    """Each labelled paper's `vector`, and the ids of its tasks and of its optional tasks."""
    return pl.read_parquet(VOTERS_FILE)


def with_votes(
    candidates: pl.DataFrame, vectors: pl.DataFrame, voters: pl.DataFrame
) -> pl.DataFrame:
    """Add the shares of the votes that call a task a main one, and an optional one."""
    cast = pl.concat(
        voters.select(task_id=ballot, ballot=number).with_row_index("voter").explode("task_id")
        for number, ballot in enumerate(BALLOTS)
    )
    choices = cast.select("task_id", "ballot").drop_nulls().unique().with_row_index("choice")
    marks = cast.join(choices, on=["task_id", "ballot"]).select("choice", "voter").to_numpy()
    tally = sparse.csr_array(
        (np.ones(len(marks), np.float32), marks.T), (len(choices), len(voters))
    )
    cells = (
        candidates.select("doc_id", "task_id")
        .with_row_index("candidate")
        .join(vectors.select("doc_id").with_row_index("row"), on="doc_id")
        .join(choices, on="task_id")
        .sort("row")
    )
    row, choice, candidate, ballot = cells["row", "choice", "candidate", "ballot"].to_numpy().T
    shares = np.zeros((len(candidates), len(BALLOTS)), np.float32)
    known = SHARPNESS * as_matrix(voters["vector"])
    for first in range(0, len(vectors), BATCH):
        weights = np.exp(known @ as_matrix(vectors["vector"][first : first + BATCH]).T)
        at = slice(*row.searchsorted([first, first + BATCH]))
        votes = (tally @ weights)[choice[at], row[at] - first]
        shares[candidate[at], ballot[at]] = votes / weights.sum(axis=0)[row[at] - first]
    return candidates.hstack(pl.DataFrame(shares, BALLOTS, orient="row"))
