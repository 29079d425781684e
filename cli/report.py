"""`paperhouse report`."""

from pathlib import Path
from typing import Annotated

import typer

from ..home.errors import PaperhouseError
from ..home.layout import Home
from .options import HomeOption


def report(
    output: Annotated[
        Path,
        typer.Option("--output", "-o", metavar="FILE", dir_okay=False, help="The file to write."),
    ] = Path("paperhouse-report.html"),
    home: HomeOption = None,
) -> None:
    """Write the quality overview as one self-contained HTML file.

    \b
      paperhouse report -o quality.html
    """
    import duckdb

    from ..home.durable import write_atomically
    from ..web.report import render_report

    try:
        page = render_report(Home.locate(home))
    except (duckdb.CatalogException, duckdb.BinderException) as error:
        raise PaperhouseError(
            "Another release published this warehouse. `paperhouse run` brings it up to date."
        ) from error
    try:
        write_atomically(output, page)
    except OSError as error:
        raise PaperhouseError(f"{output} cannot be written: {error.strerror}.") from error
    print(f"Wrote {output}.")
