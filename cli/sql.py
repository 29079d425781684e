"""`paperhouse sql`."""

import sys
from typing import Annotated

import typer

from ..home.errors import PaperhouseError
from ..home.layout import Home
from .options import HomeOption, RowFormat, RowFormatOption


def sql(
    query: Annotated[str, typer.Argument(help="A DuckDB query; - reads it from standard input.")],
    home: HomeOption = None,
    row_format: RowFormatOption = RowFormat.TABLE,
) -> None:
    """Query the warehouse, read-only.

    \b
      paperhouse sql "select venue, year, count(*) from papers group by all"
      paperhouse sql "from claims" --format csv > claims.csv
    """
    import duckdb

    from ..warehouse.access import open_published
    from .rows import print_rows

    with open_published(Home.locate(home)) as db:
        try:
            text = sys.stdin.read() if query == "-" else query
            if not db.extract_statements(text):
                raise typer.BadParameter("The query is empty.")
            print_rows(db.execute(text), row_format)
        except duckdb.Error as error:
            raise PaperhouseError(str(error)) from error
