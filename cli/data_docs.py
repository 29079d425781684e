"""`paperhouse data-docs`."""

from pathlib import Path
from typing import Annotated

import typer

from ..home.errors import PaperhouseError
from ..home.layout import Home
from .options import HomeOption


def data_docs(
    output: Annotated[
        Path,
        typer.Option("--output", "-o", metavar="DIR", file_okay=False, help="The folder to write."),
    ] = Path("paperhouse-data-docs"),
    home: HomeOption = None,
) -> None:
    """Write Great Expectations' Data Docs: every suite, and its latest results.

    \b
      paperhouse data-docs -o site
    """
    from ..expectations.user_suites import BrokenSuiteError
    from ..home.settings import load_settings
    from ..orchestration.pending import checks_of, table_checks_of
    from ..warehouse.access import expecting_this_release, open_published
    from ..warehouse.statements import statement

    place = Home.locate(home)
    checks = [*checks_of(place, load_settings(place)), *table_checks_of(place)]
    with open_published(place) as db, expecting_this_release():
        results = db.sql(statement("status/latest_check_results")).pl().to_dicts()

    # Last, as Great Expectations takes seconds to import.
    from ..expectations.data_docs import write_data_docs

    try:
        write_data_docs(checks, {each["check_name"]: each for each in results}, output)
    except BrokenSuiteError as error:
        raise PaperhouseError(str(error)) from error
    except OSError as error:
        raise PaperhouseError(f"{output} cannot be written: {error.strerror or error}.") from error
    print(f"Wrote {output / 'index.html'}.")
