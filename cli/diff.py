"""`paperhouse diff`."""

from typing import Annotated

import typer

from ..home.layout import Home
from .options import HomeOption, RowFormat, RowFormatOption


def diff(
    run_id: Annotated[
        str | None, typer.Argument(help="A run's id, or the start of it; else the last run.")
    ] = None,
    home: HomeOption = None,
    row_format: RowFormatOption = RowFormat.TABLE,
) -> None:
    """Show the papers that a run added, changed and removed.

    \b
      paperhouse diff
      paperhouse diff 3f9c0a7d --format csv > changes.csv
    """
    from ..home.history import run_named
    from ..reports.diff import describe_run
    from ..warehouse.access import expecting_this_release, open_published
    from ..warehouse.statements import statement
    from .rows import print_rows, printable

    with open_published(Home.locate(home)) as db, expecting_this_release():
        run = run_named(Home.locate(home), run_id)
        if row_format is RowFormat.TABLE:
            print(printable("\n".join(describe_run(db, run))))
        else:
            print_rows(db.execute(statement("fronts/run_changes"), [run.run_id]), row_format)
