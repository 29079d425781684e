"""Published vectors as a matrix."""

from dataclasses import dataclass
from typing import Any, Self

import duckdb
import numpy as np
from numpy.typing import NDArray

from ..warehouse.statements import statement

Matrix = NDArray[np.float32]


@dataclass(frozen=True)
class Vectors:
    """A row of length 1 for each id."""

    ids: list[str]
    rows: Matrix

    @classmethod
    def of_table(cls, table: Any) -> Self:
        """From Arrow data with an id in its first column, and a `vector`."""
        numbers = table["vector"]
        numbers = numbers.combine_chunks() if hasattr(numbers, "chunks") else numbers
        flat = numbers.flatten().to_numpy().astype(np.float32)
        rows = flat.reshape(len(table), len(flat) // max(len(table), 1))
        return cls(table.column(0).to_pylist(), unit(rows))

    @classmethod
    def read(cls, db: duckdb.DuckDBPyConnection, query: str, /, **parameters: object) -> Self:
        return cls.of_table(
            db.sql(statement(f"fronts/{query}"), params=parameters).to_arrow_table()
        )

    @classmethod
    def of_papers(cls, db: duckdb.DuckDBPyConnection, paper_ids: list[str]) -> Self:
        """In the order of their ids, and without those that have no vector."""
        return cls.read(db, "vectors", papers=" ".join(paper_ids))


def unit(rows: Matrix) -> Matrix:
    scaled: Matrix = rows / np.sqrt(np.vecdot(rows, rows))[..., None].clip(min=1e-9)
    return scaled
