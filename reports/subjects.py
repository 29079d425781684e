"""The shipped list of subjects, and how much each paper is about each."""

import tomllib
from dataclasses import dataclass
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

    @property
    def of_fields(self) -> Matrix:
        shares: Matrix = self.of_subjects @ IS_IN_FIELD
        return shares

    def name(self, members: list[int]) -> str | None:
        """The narrowest name that covers most of these papers."""
        subjects, fields = (each[members].mean(0) for each in (self.of_subjects, self.of_fields))
        first, second = np.argsort(-subjects)[:2]
        names = list(SUBJECTS)
        field, cover = str(list(FIELDS)[fields.argmax()]), subjects[first] + subjects[second]
        if subjects[first] >= max(ENOUGH, 2.5 * subjects[second]) or subjects[first] >= MOST:
            return str(names[first])
        if cover >= ENOUGH and (len(members) > 4 or fields.max() < MOST):
            return f"{names[first]}; {names[second]}"
        return field if fields.max() >= ENOUGH else None
