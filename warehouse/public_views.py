"""Read a draft's public views by names, and with queries, that the user wrote."""

from collections.abc import Collection

import duckdb
import polars as pl

from .draft import Draft


class BadQueryError(ValueError):
    pass


def view_names(draft: Draft) -> list[str]:
    return draft.query("catalog/public_views")["name"].to_list()


def empty_view(draft: Draft, name: str) -> pl.DataFrame:
    rows: pl.DataFrame = draft.db.table(f"main.{quoted(name)}").limit(0).pl()
    return rows


def read_view(draft: Draft, name: str, columns: Collection[str]) -> pl.DataFrame:
    view = draft.db.table(f"main.{quoted(name)}")
    chosen = ", ".join(quoted(each) for each in view.columns if each in columns)
    rows: pl.DataFrame = view.select(chosen).pl()
    return rows


def query_view(draft: Draft, name: str, query: str) -> tuple[pl.DataFrame, int]:
    """The rows of a query in which `{batch}` stands for the view, and the view's size."""
    view = f"main.{quoted(name)}"
    query = query.replace("{batch}", view)
    try:
        kinds = [each.type for each in draft.db.extract_statements(query)]
        if kinds != [duckdb.StatementType.SELECT]:
            raise BadQueryError("It must be one query.")
        return draft.db.sql(query).pl(), len(draft.db.table(view))
    except duckdb.Error as error:
        raise BadQueryError(str(error).split("\n\n")[0]) from error


def quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'
