"""`paperhouse brief`."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from ..home.layout import Home
from .export import refuse_own_files, writing
from .options import HomeOption


class BriefFormat(StrEnum):
    MARKDOWN = "markdown"
    MD = "md"
    HTML = "html"


def brief(
    files: Annotated[
        list[str], typer.Argument(help="Loaded files by name, path or id, or a feed's folder.")
    ],
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", help="The file; else standard output.", dir_okay=False),
    ] = None,
    brief_format: Annotated[
        BriefFormat | None,
        typer.Option("--format", help="Else HTML for a file that ends in .html, or Markdown."),
    ] = None,
    home: HomeOption = None,
) -> None:
    """Write a ten-minute briefing on loaded files: their groups, results and prior work.

    \b
      paperhouse brief neurips-1.txt neurips-2.txt
      paperhouse brief colm2024.json -o colm.html
    """
    from ..reports.briefing import write_briefing
    from ..reports.lookups import find_files
    from ..reports.markdown import as_page
    from ..warehouse.access import open_published
    from .rows import printable

    refuse_own_files(located := Home.locate(home), output)
    with open_published(located) as db:
        written = printable(write_briefing(db, find_files(db, files)))
    ends_in_html = output and output.suffix.lower() in (".html", ".htm")
    is_html = brief_format == BriefFormat.HTML if brief_format else ends_in_html
    with writing(output) as file:
        file.write((as_page(written) if is_html else f"{written}\n").encode())
    if output:
        typer.echo(f"Wrote {output}.", err=True)
