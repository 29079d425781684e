"""The commands that change the warehouse."""

from typing import Annotated

import typer

from ..home.addresses import locate
from ..home.layout import Home
from ..transforms.options import ReadOptions
from .options import (
    ClusterOption,
    EncodingOption,
    FileFormatOption,
    HomeOption,
    MapOption,
    VenueOption,
    VerboseOption,
    YearOption,
    read_options,
)


def run(
    paths: Annotated[
        list[str] | None,
        typer.Argument(
            help="Files, folders, and https:// or s3:// addresses; - is standard input."
            " With none, the inbox.",
        ),
    ] = None,
    home: HomeOption = None,
    feed: Annotated[
        str | None, typer.Option(help="The files' feed; else the name of their folder.")
    ] = None,
    file_format: FileFormatOption = None,
    mapping: MapOption = None,
    venue: VenueOption = None,
    year: YearOption = None,
    encoding: EncodingOption = None,
    accept: Annotated[
        bool,
        typer.Option(
            "--accept",
            help="Let these files or file ids overwrite known papers; with none, all held.",
        ),
    ] = False,
    cluster: ClusterOption = None,
    verbose: VerboseOption = False,
) -> None:
    """Load files and folders into the warehouse.

    Exits with 0 when published; 3 when published, but a file was refused, held or mostly
    quarantined; 1 when it failed, and the papers are as before.

    \b
      paperhouse run abstracts.txt exports/
      paperhouse run sheet.csv --map abstract=Summary --venue ICML --year 2026
    """
    from .launching import launching, summarise

    options = read_options(file_format, mapping, venue, year, encoding)
    if options != ReadOptions() and not paths:
        raise typer.BadParameter("Reader options need the files that they are for.")
    with launching(Home.locate(home), cluster, verbose) as launcher:
        outcome = launcher.run(map(locate, paths or ()), feed, options, accept=accept)
    summarise(outcome, home)


def rebuild(
    home: HomeOption = None, cluster: ClusterOption = None, verbose: VerboseOption = False
) -> None:
    """Make the warehouse again from the archive, with the same ids."""
    from .launching import launching, summarise

    with launching(Home.locate(home), cluster, verbose) as launcher:
        outcome = launcher.rebuild()
    summarise(outcome, home)
