"""Publish an installed asset's rows as the view of its name."""

import duckdb
import polars as pl

from .draft import Draft, bound
from .public_views import quoted

SCHEMA = "extensions"


def clear_extensions(draft: Draft) -> None:
    draft.db.execute(f"drop schema if exists {SCHEMA} cascade")


def add_extension(draft: Draft, name: str, description: str, rows: pl.DataFrame) -> str | None:
    """Return the fault, if DuckDB cannot hold the rows."""
    columns = ", ".join(f"{quoted(each)} as {quoted(each)}" for each in rows.columns)
    comment = description.replace("'", "''")
    try:
        with bound(draft.db, {"new_rows": rows}):
            draft.db.execute(
                f"create schema if not exists {SCHEMA};"
                f'create table {SCHEMA}."{name}" as from new_rows'
                " semi join core.papers using (paper_id);"
                f'create view main."{name}" as select {columns} from {SCHEMA}."{name}";'
                f"""comment on view main."{name}" is '{comment}'"""
            )
    except duckdb.Error as error:
        return str(error).split("\n\n")[0]
    return None


def withhold_papers(draft: Draft, name: str, paper_ids: pl.Series | None) -> None:
    """Delete these papers' rows from the asset's view, else all."""
    if paper_ids is None:
        draft.db.execute(f'truncate {SCHEMA}."{name}"')
        return
    with bound(draft.db, {"failing": paper_ids.to_frame()}):
        draft.db.execute(f'delete from {SCHEMA}."{name}" where paper_id in (from failing)')
