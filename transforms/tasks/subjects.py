"""Which tasks a paper's vector points to, by a softmax model that `training.tasks` fits."""

from functools import cache

import numpy as np
import polars as pl

from ..meaning.matrices import Matrix, as_levels, as_matrix
from .taxonomy import DATA, taxonomy

MODEL_FILE = DATA / "subjects.parquet"
# A task below this is no candidate unless the text names it.
LEAST_CHANCE = 0.002


def likely_tasks(vectors: pl.DataFrame) -> pl.DataFrame:
    """doc_id, task_id and `chance`, which sums to at most 1 for a document."""
    task_ids, weights, biases = _model()
    documents = as_matrix(vectors["vector"]) if len(vectors) else weights[:0]
    powers = np.exp(documents @ weights.T + biases)
    sums = powers.sum(axis=1)
    rows, columns = np.nonzero(powers > LEAST_CHANCE * sums[:, None])
    return pl.DataFrame(
        {
            "doc_id": vectors["doc_id"].gather(rows),
            "task_id": task_ids.gather(columns),
            "chance": powers[rows, columns] / sums[rows],
        }
    )


@cache
def _model() -> tuple[pl.Series, Matrix, Matrix]:
    model = pl.read_parquet(MODEL_FILE).join(taxonomy(), on="task_id", how="semi")
    weights = as_levels(model["vector"]) * model["step"].to_numpy()[:, None]
    return model["task_id"], weights, model["bias"].to_numpy()
