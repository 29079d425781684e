"""Which tasks a paper's vector points to, by a softmax model that `training.tasks` fits."""

from functools import cache

import numpy as np
import polars as pl

from ..lexicon.terms import postings
from ..lexicon.words import Words
from ..meaning.matrices import Matrix, as_levels, as_matrix, unit_rows
from ..meaning.static import summed_rows
from .taxonomy import DATA, taxonomy

MODEL_FILE = DATA / "subjects.parquet"
LEAST_CHANCE, MANY_PAPERS = 0.005, 40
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
def well_known_tasks() -> pl.Series:
    """The ids of those that the model has learnt from many papers."""
    return pl.read_parquet(MODEL_FILE).filter(pl.col("papers") >= MANY_PAPERS)["task_id"]


def closeness(named: pl.DataFrame, vectors: pl.DataFrame) -> pl.Series:
    """For each row of doc_id and `name`, the cosine of the two vectors."""
    names = named.select(pl.col("name").unique()).with_row_index("column")
    cells = (
        named.select("doc_id", "name")
        .join(names, on="name", maintain_order="left")
        .join(
            vectors.select("doc_id").with_row_index("row"),
            on="doc_id",
            how="left",
            maintain_order="left",
        )
    )
    if vectors.is_empty() or named.is_empty():
        return pl.zeros(len(named), pl.Float32, eager=True)
    rows, columns = cells["row"].fill_null(0).to_numpy(), cells["column"].to_numpy()
    documents, meanings = as_matrix(vectors["vector"]), vectors_of_names(names["name"])
    cosines = [
        np.einsum("ij,ij->i", documents[rows[at : at + BATCH]], meanings[columns[at : at + BATCH]])
        for at in range(0, len(rows), BATCH)
    ]
    return pl.Series(np.concatenate(cosines) * cells["row"].is_not_null().to_numpy())


def vectors_of_names(names: pl.Series) -> Matrix:
    texts = names.to_frame("abstract").select(
        "abstract", doc_id=pl.int_range(pl.len(), dtype=pl.Int32), title=None
    )
    return unit_rows(summed_rows(postings(Words.of(texts)), texts["doc_id"]))


@cache
def _model() -> tuple[pl.Series, Matrix, Matrix]:
    model = pl.read_parquet(MODEL_FILE).join(taxonomy(), on="task_id", how="semi")
    weights = as_levels(model["vector"]) * model["step"].to_numpy()[:, None]
    return model["task_id"], weights, model["bias"].to_numpy()
