"""What a reader likes, learnt from the papers that they marked."""

import math
from dataclasses import dataclass
from typing import Self

import duckdb
import numpy as np

from ..home.corrections_file import read_marks
from ..home.layout import Home
from .lookups import records
from .vectors import Matrix, Vectors

BACKGROUND_PAPERS = 3_000
# How much the unmarked papers weigh together, and the penalty on the weights, where the liked
# papers together weigh 1.
BACKGROUND_WEIGHT, PENALTY = 3.0, 0.02
# A dislike is usually of a paper that looked right, and has to move the boundary.
DISLIKE_WEIGHT = 3.0


@dataclass(frozen=True)
class Marks:
    liked: list[str]
    disliked: list[str]
    # What is marked and names no paper, as after its file was forgotten.
    unknown: list[str]

    def of(self, paper_id: str) -> str:
        """The action that leaves a paper as it is."""
        if paper_id in self.liked:
            return "like"
        return "dislike" if paper_id in self.disliked else "unmark"

    @classmethod
    def read(cls, db: duckdb.DuckDBPyConnection, home: Home) -> Self:
        """Straight from corrections.csv, so that a mark counts without a run."""
        lines = read_marks(home)
        named = records(db, "marked_papers", written=[paper for paper, _ in lines])
        latest = {each["paper_id"]: lines[each["place"] - 1][1] for each in named}
        found = {lines[each["place"] - 1][0] for each in named}
        return cls(
            [paper for paper, action in latest.items() if action == "like"],
            [paper for paper, action in latest.items() if action == "dislike"],
            [p for p, action in dict(lines).items() if p not in found and action != "unmark"],
        )


def log_odds(db: duckdb.DuckDBPyConnection, marks: Marks, papers: Vectors) -> Matrix:
    """That the reader likes each paper, in a choice between a liked one and any other."""
    weights = learn(db, marks)
    odds: Matrix = papers.rows @ weights[:-1] + weights[-1] + math.log(BACKGROUND_WEIGHT)
    return odds


def learn(db: duckdb.DuckDBPyConnection, marks: Marks) -> Matrix:
    """The weights of a logistic regression on the vectors. A liked paper must have one.

    Most papers interest nobody in particular, so a sample of all stands beside the disliked ones.
    """
    liked, disliked = (Vectors.of_papers(db, each).rows for each in (marks.liked, marks.disliked))
    background = Vectors.read(db, "sample_vectors", most=BACKGROUND_PAPERS).rows
    return fit(liked, disliked.reshape(-1, liked.shape[1]), background)


def fit(liked: Matrix, disliked: Matrix, background: Matrix) -> Matrix:
    """A weight for each dimension, then the intercept."""
    from scipy.optimize import minimize
    from scipy.special import expit

    sizes = [len(liked), len(disliked), len(background)]
    rows = np.vstack([liked, disliked, background])
    rows = np.column_stack([rows, np.ones(len(rows))]) * np.repeat([1, -1, -1], sizes)[:, None]
    shares = np.repeat(
        [1 / sizes[0], DISLIKE_WEIGHT / sizes[0], BACKGROUND_WEIGHT / sizes[2]], sizes
    )
    penalties = np.append(np.full(liked.shape[1], PENALTY), 0)

    def loss(weights: Matrix) -> tuple[float, Matrix]:
        margins = rows @ weights
        value = shares @ np.logaddexp(0, -margins) + penalties @ weights**2 / 2
        return value, penalties * weights - (shares * expit(-margins)) @ rows

    fitted: Matrix = minimize(loss, np.zeros(rows.shape[1]), jac=True, method="L-BFGS-B").x
    return fitted.astype(np.float32)
