"""Apply a linear model over named or hashed features, with its weights in a Parquet file."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
import polars as pl
from scipy import sparse

from ..arrays import Floats
from ..lookup import places_among

Scores = Floats


@dataclass(frozen=True)
class LinearModel:
    """`weights` has a `feature` column, which is null for the bias, and a column an output."""

    weights: pl.DataFrame

    @property
    def outputs(self) -> list[str]:
        return self.weights.columns[1:]

    def scores(self, features: pl.DataFrame, rows: int) -> Scores:
        """Sum the weights, as an array of `rows` by outputs.

        `features` has a line for each `row` (from 0) and `feature`, and may have a `value`, which
        is 1 otherwise. A feature that the model does not know counts for nothing.
        """
        known = self.weights.drop_nulls("feature")
        # A first row of zeros stands for every unknown feature.
        weights = np.pad(known.drop("feature").to_numpy().astype(np.float64), ((1, 0), (0, 0)))
        places = features["row"].to_numpy(), places_among(features["feature"], known["feature"]) + 1
        values = features["value"].to_numpy() if "value" in features else np.ones(len(features))
        sums: Scores = sparse.coo_array((values, places), shape=(rows, len(weights))) @ weights
        return sums + self._bias()

    def dense_scores(self, features: pl.DataFrame) -> Scores:
        """The same for a frame with a numeric column for each feature."""
        names = pl.DataFrame({"feature": features.columns})
        weights = names.join(self.weights, on="feature", how="left", maintain_order="left")
        products: Scores = features.to_numpy() @ weights.drop("feature").fill_null(0).to_numpy()
        return products + self._bias()

    def _bias(self) -> Scores:
        bias = self.weights.filter(pl.col("feature").is_null()).drop("feature").to_numpy()
        total: Scores = bias.sum(axis=0, dtype=np.float64)
        return total


@cache
def load_model(path: Path) -> LinearModel:
    return LinearModel(pl.read_parquet(path.read_bytes()))


def softmax(scores: Scores) -> Scores:
    powers = np.exp(scores - scores.max(axis=-1, keepdims=True))
    shares: Scores = powers / powers.sum(axis=-1, keepdims=True)
    return shares
