"""`paperhouse sql`."""

import sys
from typing import Annotated

import typer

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
    from .rows import answering, print_rows

    with answering(Home.locate(home), sys.stdin.read() if query == "-" else query) as result:
        print_rows(result, row_format)
