"""Every table's declaration, a module for each subject."""

import pkgutil
from functools import cache
from importlib import import_module

import polars as pl

from .declare import Column, Table


@cache
def all_tables() -> dict[str, Table]:
    """The tables that the modules of this package declare, by name."""
    modules = [import_module(f"{__name__}.{info.name}") for info in pkgutil.iter_modules(__path__)]
    declared = (value for module in modules for value in vars(module).values())
    return {table.name: table for table in declared if isinstance(table, Table)}


def published_tables() -> list[Table]:
    return [table for table in all_tables().values() if table.is_published]


def table_named(name: str) -> Table:
    """One that is not declared is an installed asset's, whose rows tell its other columns."""
    return all_tables().get(name) or Table(
        name, "An installed asset's rows.", [Column("paper_id", pl.String, "")], is_open=True
    )
