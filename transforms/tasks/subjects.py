"""Which tasks a paper's vector points to, by a softmax model that `training.tasks` fits."""

from functools import cache

import numpy as np
import polars as pl

from ..meaning.matrices import Matrix, as_levels, as_matrix
from .taxonomy import DATA, taxonomy

MODEL_FILE = DATA / "subjects.parquet"
LEAST_CHANCE = 0.005
# So many documents' odds stay in the processor's cache.
BATCH = 256


def likely_tasks(vectors: pl.DataFrame) -> pl.DataFrame:
    """doc_id, task_id and `chance`. What a document's chances lack of 1 is that of no task."""
    task_ids, weights, biases = _model()
    documents = as_matrix(vectors["vector"]) if len(vectors) else weights[:0]
    cells, chances = [], []
    for first in range(0, max(len(documents), 1), BATCH):
        odds = documents[first : first + BATCH] @ weights.T
        odds += biases
        sums = 1 + np.exp(odds, out=odds).sum(axis=1)
        likely = np.flatnonzero(odds > LEAST_CHANCE * sums[:, None])
        cells.append(likely + first * len(task_ids))
        chances.append(odds.take(likely) / sums[likely // len(task_ids)])
    rows, columns = np.divmod(np.concatenate(cells), len(task_ids))
    return pl.DataFrame(
        {
            "doc_id": vectors["doc_id"].gather(rows),
            "task_id": task_ids.gather(columns),
            "chance": np.concatenate(chances),
        }
    )


@cache
def papers_learnt_from() -> pl.DataFrame:
    """task_id, and from how many `papers` the model knows it."""
    return pl.read_parquet(MODEL_FILE, columns=["task_id", "papers"])


@cache
def _model() -> tuple[pl.Series, Matrix, Matrix]:
    model = pl.read_parquet(MODEL_FILE).join(taxonomy(), on="task_id", how="semi")
    weights = as_levels(model["vector"]) * model["step"].to_numpy()[:, None]
    return model["task_id"], weights, model["bias"].to_numpy()
