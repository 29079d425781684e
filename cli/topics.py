"""`paperhouse topics`."""

from typing import Annotated

import typer

from ..home.layout import Home
from .options import HomeOption, RowFormat, RowFormatOption, VerboseOption


def topics(
    home: HomeOption = None,
    refit: Annotated[
        bool, typer.Option("--refit", help="Find the topics afresh. Every topic gets a new id.")
    ] = False,
    row_format: RowFormatOption = RowFormat.TABLE,
    verbose: VerboseOption = False,
) -> None:
    """List the topics found in the papers, and those saved as searches.

    \b
      paperhouse topics
      paperhouse topics --refit
    """
    from ..warehouse.access import open_published
    from ..warehouse.statements import statement
    from .rows import print_rows

    folder = Home.locate(home)
    if refit:
        _refit(folder, verbose)
    with open_published(folder) as db:
        print_rows(db.execute(statement("fronts/topic_list")), row_format)
        [(fitted_on,)] = db.execute(statement("fronts/topic_refit_due")).fetchall()
    if fitted_on:
        typer.echo(
            f"Some topics were found when there were only {fitted_on:,} papers."
            " `paperhouse topics --refit` finds them all afresh, under new ids.",
            err=True,
        )


def _refit(home: Home, verbose: bool) -> None:
    from ..home.lock import writing
    from ..home.topic_history import request_refit
    from ..warehouse.access import open_published
    from .launching import launching

    # A mistyped home gets the usual error, rather than a new folder.
    open_published(home).close()
    with launching(home, None, verbose) as launcher:
        with writing(home, launcher.progress.say):
            request_refit(home)
        launcher.run()
