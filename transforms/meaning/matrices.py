"""Vectors as a column of bytes, which is how they are stored, and as rows of a matrix."""

import numpy as np
import polars as pl
from numpy.typing import NDArray

Matrix = NDArray[np.float32]


def as_column(matrix: Matrix) -> pl.DataFrame:
    """The column `vector`: each row scaled to fill signed bytes, since only its direction counts."""
    largest = np.abs(matrix).max(axis=1, keepdims=True).clip(min=1e-9)
    rounded = np.rint(matrix * (127 / largest)).astype(np.int8)
    return pl.Series("vector", rounded).arr.to_list().to_frame()


def as_matrix(vectors: pl.Series) -> Matrix:
    """A row of length 1 for each vector of a column that is not empty."""
    return unit_rows(vectors.explode().to_numpy().reshape(len(vectors), -1).astype(np.float32))


def unit_rows(matrix: Matrix) -> Matrix:
    lengths = np.sqrt(np.einsum("ij,ij->i", matrix, matrix)).clip(min=1e-9)
    scaled: Matrix = matrix / lengths[:, None]
    return scaled
