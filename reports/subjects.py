"""The shipped list of subjects, and how much each paper is about each."""

import tomllib
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Self

import duckdb
import numpy as np
from scipy.special import softmax

from .vectors import Matrix, Vectors

FIELDS = tomllib.loads((Path(__file__).parent / "subjects.toml").read_text(encoding="utf-8"))
SUBJECTS = {name: words for field in FIELDS.values() for name, words in field.items()}
IS_IN_FIELD = np.array([[name in field for field in FIELDS.values()] for name in SUBJECTS])
# A paper with no cosine above this is on none of the subjects.
LEAST_COSINE = 0.22
TEMPERATURE = 0.06
# How much of a group a name must cover to fit it well, and to do at all.
MOST, ENOUGH = 0.6, 0.45
# So few papers on several subjects are better named by their field.
FEW = 4


@dataclass(frozen=True)
class Shares:
    """A row for each paper and a column for each subject. A row sums to at most 1."""

    of_subjects: Matrix

    @classmethod
    def of(cls, db: duckdb.DuckDBPyConnection, rows: Matrix) -> Self:
        texts = [f"{name} {words}" for name, words in SUBJECTS.items()]
        cosines = rows @ Vectors.read(db, "subject_vectors", texts=texts).rows.T
        with_none = np.column_stack([cosines, np.full(len(rows), LEAST_COSINE, np.float32)])
        return cls(softmax(with_none / TEMPERATURE, axis=1)[:, :-1])

    @cached_property
    def of_fields(self) -> Matrix:
        shares: Matrix = self.of_subjects @ IS_IN_FIELD
        return shares

    def field(self, members: list[int]) -> str | None:
        fields = self.of_fields[members].mean(axis=0)
        return str(list(FIELDS)[fields.argmax()]) if fields.max() >= ENOUGH else None

    def name(self, members: list[int]) -> str | None:
        """The narrowest name that covers most of these papers."""
        shares, names = self.of_subjects[members].mean(axis=0), list(SUBJECTS)
        first, second = np.argsort(-shares)[:2]
        if shares[first] >= min(max(ENOUGH, 2.5 * shares[second]), MOST):
            return str(names[first])
        is_one_field = len(members) <= FEW and self.of_fields[members].mean(axis=0).max() >= MOST
        if shares[first] + shares[second] >= ENOUGH and not is_one_field:
            return f"{names[first]}; {names[second]}"
        return self.field(members)
