"""DDL for the declared tables."""

import polars as pl
from polars.datatypes import DataTypeClass

from ..schema import published_tables
from ..schema.declare import Table

SQL_TYPES: dict[DataTypeClass, str] = {
    pl.Boolean: "boolean",
    pl.Int8: "tinyint",
    pl.Int16: "smallint",
    pl.Int32: "integer",
    pl.Int64: "bigint",
    pl.UInt8: "utinyint",
    pl.UInt16: "usmallint",
    pl.UInt32: "uinteger",
    pl.UInt64: "ubigint",
    pl.Float32: "float",
    pl.Float64: "double",
    pl.String: "varchar",
    pl.Binary: "blob",
    pl.Date: "date",
    pl.Datetime: "timestamp",
}


def create_tables() -> str:
    """Keys are audited rather than declared, since their indexes would double the file."""
    return "\n".join(["create schema core;", *map(_create_table, published_tables())])


def _create_table(table: Table) -> str:
    columns = ", ".join(
        f'"{column.name}" {sql_type(column.dtype)}' for column in table.published_columns
    )
    return f"create table core.{table.name} ({columns});"


def sql_type(dtype: pl.DataType | DataTypeClass) -> str:
    if isinstance(dtype, pl.List):
        return f"{sql_type(dtype.inner)}[]"
    if isinstance(dtype, pl.Struct):
        members = ", ".join(f"{each.name} {sql_type(each.dtype)}" for each in dtype.fields)
        return f"struct({members})"
    return SQL_TYPES[dtype.base_type()]
