"""Fit a conditional logit in which any of several options may be the right one."""

from collections.abc import Iterable

import numpy as np
from scipy import optimize, sparse

from paperhouse.transforms.extract.claims.model import BUCKET_BITS

from .examples import Examples

# L2 penalties, chosen by cross-validation.
PENALTY = {
    "is_result": 4,
    "is_own": 7,
    "is_gain": 1,
    "metric": 2,
    "dataset": 12,
    "baseline": 4,
    "method": 10,
}


def fit(examples: Examples, is_training_paper: np.ndarray) -> np.ndarray:
    """A weight per bucket, from the examples of some papers."""
    choice = examples.choice
    is_used = examples.is_known & is_training_paper[examples.paper]
    if not is_used.any():
        return np.zeros(2**BUCKET_BITS, np.float32)
    has_option = is_used[choice.number]
    number = (np.cumsum(is_used) - 1)[choice.number[has_option]]
    count = int(is_used.sum())

    # Picking none is one more row for each number.
    design = sparse.vstack(
        [_matrix(choice.option_buckets(), has_option), _matrix(choice.none_buckets(), is_used)]
    ).tocsr()
    is_right = examples.is_right[has_option]
    is_right = np.r_[is_right, np.bincount(number, is_right, count) == 0]
    number = np.r_[number, np.arange(count)]
    buckets = np.flatnonzero(np.bincount(design.indices) > 1)
    design, penalty = design[:, buckets], PENALTY[choice.name]

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        odds = np.exp(design @ weights)
        total, right = np.bincount(number, odds), np.bincount(number, odds * is_right)
        residual = odds * (1 / total[number] - is_right / right[number])
        value = np.log(total / right).sum() + penalty * weights @ weights / 2
        return value, design.T @ residual + penalty * weights

    best = optimize.minimize(
        loss, np.zeros(len(buckets)), jac=True, method="L-BFGS-B", options={"ftol": 1e-4}
    )
    table = np.zeros(2**BUCKET_BITS, np.float32)
    table[buckets] = best.x.round(3)
    return table


def _matrix(features: Iterable[np.ndarray], rows: np.ndarray) -> sparse.csr_array:
    """How often each bucket occurs in each of the chosen rows."""
    count = int(rows.sum())
    buckets = np.hstack([np.empty((count, 0), np.int64), *(feature[rows] for feature in features)])
    starts = np.arange(count + 1) * buckets.shape[1]
    return sparse.csr_array(
        (np.ones(buckets.size), buckets.ravel(), starts), (count, 2**BUCKET_BITS)
    )
