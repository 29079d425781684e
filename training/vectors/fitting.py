"""Fit a vector to each term, so that a text's sum of them stands for what the text is about.

Two losses share the table. One pulls a text's sum towards the teacher's vector of it. The other
has a title or a sentence pick its own abstract out of a batch (InfoNCE; van den Oord et al., 2018),
often without any word in common, which ties a field's jargon to the plain words around it.
"""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

STEPS = 1_500
BATCH = 512
STEP_SIZE = 0.25
WEIGHT_STEP_SIZE = 0.15
TEMPERATURE = 0.07
PAIR_LOSS = 0.15
# How often an abstract loses the words that it shares with its title or sentence.
HIDING_RATE = 0.5


@dataclass(frozen=True)
class Examples:
    """The matrices have a row for each text and a column for each term."""

    lessons: sparse.csr_array
    targets: np.ndarray
    queries: sparse.csr_array
    abstracts: sparse.csr_array
    # For each query, its row in `abstracts`.
    answers: np.ndarray


def fit(examples: Examples, directions: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """A row for each term, from a first guess at its direction and weight. Row-wise AdaGrad."""
    random = np.random.default_rng(0)
    directions, log_weights = directions.copy(), np.log(weights)
    direction_squares = np.full(len(weights), 1e-2, np.float32)
    weight_squares = direction_squares.copy()
    for step in range(STEPS):
        lessons = random.choice(len(examples.targets), 2 * BATCH, replace=False)
        texts = sparse.vstack([examples.lessons[lessons], *_pairs(examples, random)], format="csr")
        used, columns = np.unique(texts.indices, return_inverse=True)
        values = texts.data * np.exp(log_weights)[texts.indices]
        texts = sparse.csr_array((values, columns, texts.indptr), (4 * BATCH, len(used)))

        rows = directions[used]
        gradient = texts.T @ _gradient(texts @ rows, examples.targets[lessons])
        weight_gradient = np.einsum("ij,ij->i", gradient, rows)
        direction_squares[used] += np.einsum("ij,ij->i", gradient, gradient)
        weight_squares[used] += weight_gradient**2

        decay = min(1, 2 * (1 - step / STEPS))
        gradient *= (decay * STEP_SIZE / np.sqrt(direction_squares[used]))[:, None]
        directions[used] = rows - gradient
        weight_gradient /= np.sqrt(weight_squares[used])
        log_weights[used] -= decay * WEIGHT_STEP_SIZE * weight_gradient
    return directions * np.exp(log_weights)[:, None]


def _pairs(examples: Examples, random: np.random.Generator) -> list[sparse.csr_array]:
    chosen = random.choice(len(examples.answers), BATCH, replace=False)
    queries, abstracts = examples.queries[chosen], examples.abstracts[examples.answers[chosen]]
    hidden = (queries > 0).multiply(random.random((BATCH, 1)) < HIDING_RATE)
    return [queries, abstracts - abstracts.multiply(hidden)]


def _gradient(sums: np.ndarray, targets: np.ndarray) -> np.ndarray:
    """Of both losses, by the sums of the lessons, the queries and the abstracts, in that order."""
    lengths = np.linalg.norm(sums, axis=1, keepdims=True).clip(min=1e-3)
    units = sums / lengths
    queries, abstracts = np.split(units[len(targets) :], 2)
    chances = np.exp((queries @ abstracts.T - 1) / TEMPERATURE)
    errors = chances / chances.sum(axis=1, keepdims=True) - np.eye(BATCH, dtype=np.float32)
    errors *= PAIR_LOSS / TEMPERATURE
    by_units = np.vstack([-targets, errors @ abstracts, errors.T @ queries])
    return (by_units - units * np.einsum("ij,ij->i", by_units, units)[:, None]) / lengths
