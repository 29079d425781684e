"""Learn tasks from the corpus alone: what a title names stands in for a label of its abstract."""

import numpy as np
import polars as pl
from scipy import sparse
from scipy.special import logsumexp

from paperhouse.transforms.lexicon.terms import postings
from paperhouse.transforms.lexicon.words import Words
from paperhouse.transforms.meaning.matrices import Matrix, as_matrix, unit_rows
from paperhouse.transforms.meaning.static import summed_rows
from paperhouse.transforms.tasks.occurrences import find_wordings
from paperhouse.transforms.tasks.taxonomy import taxonomy

from .billing import billed_parts

PAIR = ["doc_id", "task_id"]
# What the cosine of a paper and a task's wordings is multiplied by, before any learning.
SHARPNESS = 22
EPOCHS, BATCH, RATE, PULL = 6, 512, 0.04, 0.01
UNLIKE_ANY_TASK = 0.03


def wordings_in(papers: pl.DataFrame, column: str) -> pl.DataFrame:
    return find_wordings(papers.select("doc_id", text=column)).filter(~pl.col("is_inside"))


def stand_in_labels(texts: pl.DataFrame) -> pl.DataFrame:
    """What a title bills as its task counts most, and what an abstract repeats a little."""
    billed = wordings_in(billed_parts(texts), "text").select(*PAIR, weight=0.7).unique()
    titled = wordings_in(texts, "title").select(*PAIR, weight=0.3).unique()
    repeated = (
        wordings_in(texts, "abstract").group_by(PAIR).agg(weight=0.2 * (pl.len().clip(0, 4) - 1))
    )
    return pl.concat([billed, titled, repeated.filter(pl.col("weight") > 0)])


def fit(vectors: pl.DataFrame, labels: pl.DataFrame) -> pl.DataFrame:
    """Softmax regression by Adam. A task with few papers stays near the vector of its wordings."""
    tasks = taxonomy().with_row_index("column")
    vectors = vectors.join(labels, on="doc_id", how="semi").sort("doc_id")
    cells = labels.join(tasks, on="task_id").join(vectors.with_row_index("row"), on="doc_id")
    places = (cells["row"].to_numpy(), cells["column"].to_numpy())
    weights = cells["weight"].cast(pl.Float32).to_numpy()
    targets = sparse.csr_array((weights, places), shape=(len(vectors), len(tasks)))
    inputs = np.pad(as_matrix(vectors["vector"]), ((0, 0), (0, 1)), constant_values=1)
    bias = 0.5 * np.log(targets.sum(axis=0) + 10)
    start = np.column_stack([SHARPNESS * _of_wordings(tasks), bias]).astype(np.float32)
    model, mean, square = start.copy(), np.zeros_like(start), 0.0
    random = np.random.default_rng(0)
    for epoch in range(EPOCHS):
        for rows in np.array_split(random.permutation(len(inputs)), len(inputs) // BATCH):
            wanted, powers = targets[rows].toarray(), np.exp(inputs[rows] @ model.T)
            errors = powers * (wanted.sum(axis=1) / powers.sum(axis=1))[:, None] - wanted
            slope = errors.T @ inputs[rows]
            mean, square = 0.9 * mean + 0.1 * slope, np.maximum(0.99 * square, 0.1 * slope**2)
            step = mean / (np.sqrt(square) + 0.01) + PULL * (model - start)
            model -= RATE * (1 - epoch / EPOCHS) * step
    # "No task" has odds of 1. It wins in few of our papers, but in most of other fields'.
    model[:, -1] -= np.quantile(logsumexp(inputs[::10] @ model.T, axis=1), UNLIKE_ANY_TASK)
    step = np.abs(model[:, :-1]).max(axis=1) / 127
    levels = pl.Series(np.rint(model[:, :-1] / step[:, None]).astype(np.int8)).arr.to_list()
    return tasks.select(
        "task_id", papers=targets.sum(axis=0), bias=model[:, -1], step=step, vector=levels
    )


def _of_wordings(tasks: pl.DataFrame) -> np.ndarray:
    """The name counts as much as all wordings together."""
    of_wordings = _of_names(tasks["wordings"].list.join(". "))
    return unit_rows(_of_names(tasks["name"]) + of_wordings)


def _of_names(names: pl.Series) -> Matrix:
    texts = names.to_frame("abstract").select(
        "abstract", doc_id=pl.int_range(pl.len(), dtype=pl.Int32), title=None
    )
    return unit_rows(summed_rows(postings(Words.of(texts)), texts["doc_id"]))
