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
    from ..home.durable import write_atomically
    from ..warehouse.access import expecting_this_release
    from ..web.report import render_report

    with expecting_this_release():
        page = render_report(Home.locate(home))
    try:
        write_atomically(output, page)
    except OSError as error:
        raise PaperhouseError(f"{output} cannot be written: {error.strerror}.") from error
    print(f"Wrote {output}.")
