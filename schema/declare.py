"""How a table is declared. Its DDL, structural expectations and comments all come from here."""

from collections.abc import Sequence
from dataclasses import dataclass

import polars as pl
from polars.datatypes import DataTypeClass


@dataclass(frozen=True)
class Column:
    """A column, with the rules that every value in it meets."""

    name: str
    dtype: pl.DataType | DataTypeClass
    description: str
    required: bool = False
    pattern: str | None = None
    values: Sequence[str] | None = None
    between: tuple[float | None, float | None] | None = None
    max_length: int | None = None
    unique: bool = False
    # The `table.column` in which each value stands too.
    references: str | None = None
    # False for what only later assets need, and so stays in the lake.
    is_published: bool = True


@dataclass(frozen=True)
class Table:
    """A table: `lake/<name>/` if an asset makes it, and `core.<name>` in the warehouse."""

    name: str
    grain: str
    columns: Sequence[Column]
    key: Sequence[str] = ()
    is_published: bool = True
    # Whether it may have more columns than these.
    is_open: bool = False

    @property
    def schema(self) -> pl.Schema:
        return pl.Schema({column.name: column.dtype for column in self.columns})

    @property
    def published_columns(self) -> list[Column]:
        return [column for column in self.columns if column.is_published]

    @property
    def unique_keys(self) -> list[Sequence[str]]:
        others = ([column.name] for column in self.columns if column.unique)
        return [*filter(None, [self.key, *others])]

    def column(self, name: str) -> Column:
        return next(column for column in self.columns if column.name == name)

    def empty(self) -> pl.DataFrame:
        return pl.DataFrame(schema=self.schema)

    def conform(self, frame: pl.DataFrame) -> pl.DataFrame:
        """Keep exactly this table's columns, in its order and with its types."""
        if self.is_open:
            return frame
        return frame.select(pl.col(column.name).cast(column.dtype) for column in self.columns)
