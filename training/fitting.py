"""Fit the multinomial logistic models that `transforms.extract.linear` applies."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import polars as pl
from scipy import optimize, sparse

from paperhouse.transforms.extract.linear import softmax

FOLDS = 5


def as_matrix(
    features: pl.DataFrame, rows: int, min_rows: int
) -> tuple[sparse.csr_array, pl.Series]:
    """A column for each feature that at least `min_rows` rows have, and the columns' names."""
    vocabulary = (
        features.group_by("feature")
        .agg(rows=pl.col("row").n_unique())
        .filter(pl.col("rows") >= min_rows)
        .sort("feature")
        .with_row_index("column")
    )
    cells = features.join(vocabulary, on="feature", maintain_order="left")
    positions = cells["row"].to_numpy(), cells["column"].to_numpy()
    matrix = sparse.csr_array((cells["value"].to_numpy(), positions), (rows, vocabulary.height))
    return matrix, vocabulary["feature"]


def fit(matrix, targets: np.ndarray, penalty: float) -> np.ndarray:
    """Minimise cross-entropy with a ridge penalty. The last row of the result is the bias.

    A row of `targets` holds a share for each class, and its sum is the row's weight.
    """
    shape = (matrix.shape[1] + 1, targets.shape[1])
    mass = targets.sum(axis=1, keepdims=True)

    def loss(flat: np.ndarray) -> tuple[float, np.ndarray]:
        weights = flat.reshape(shape)
        shares = softmax(predict(matrix, weights))
        residual = shares * mass - targets
        gradient = np.vstack([matrix.T @ residual + penalty * weights[:-1], residual.sum(axis=0)])
        ridge = penalty / 2 * np.square(weights[:-1]).sum()
        return ridge - (targets * np.log(shares + 1e-12)).sum(), gradient.ravel()

    options = {"maxiter": 120, "ftol": 1e-5, "maxcor": 6}
    best = optimize.minimize(
        loss, np.zeros(shape).ravel(), jac=True, method="L-BFGS-B", options=options
    )
    return best.x.reshape(shape)


def predict(matrix, weights: np.ndarray) -> np.ndarray:
    return matrix @ weights[:-1] + weights[-1]


def folds(groups: np.ndarray) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """The rows to fit on and to try on, with each group wholly on one side."""
    for fold in range(FOLDS):
        is_held = groups % FOLDS == fold
        yield np.flatnonzero(~is_held), np.flatnonzero(is_held)


def out_of_fold(matrix, targets: np.ndarray, penalty: float, groups: np.ndarray) -> np.ndarray:
    """Each row's scores from a model that did not see its group."""
    scores = np.zeros(targets.shape)
    for kept, held in folds(groups):
        scores[held] = predict(matrix[held], fit(matrix[kept], targets[kept], penalty))
    return scores


def save_model(path: Path, weights: np.ndarray, features: pl.Series, outputs: list[str]) -> None:
    """Round the weights, which makes the file small, and drop those that round to nothing."""
    table = pl.DataFrame(weights.round(3).astype(np.float32), schema=outputs, orient="row")
    table = table.insert_column(0, features.alias("feature").extend_constant(None, 1))
    kept = table.filter(pl.any_horizontal(pl.col(outputs) != 0))
    kept.sort("feature").write_parquet(path, compression_level=19, statistics=False)
