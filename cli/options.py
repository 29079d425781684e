"""The options that several commands share."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from ..transforms.options import ReadOptions, RefusedFileError


class RowFormat(StrEnum):
    TABLE = "table"
    CSV = "csv"
    JSON = "json"


HomeOption = Annotated[
    Path | None,
    typer.Option(
        "--home",
        metavar="DIR",
        help="The home folder; else PAPERHOUSE_HOME, else ./paperhouse-data.",
    ),
]
RowFormatOption = Annotated[RowFormat, typer.Option("--format", help="How to print the rows.")]
VerboseOption = Annotated[
    bool, typer.Option("--verbose", "-v", help="Show Dagster's and GX's logs.")
]
ClusterOption = Annotated[
    str | None,
    typer.Option("--cluster", metavar="ADDRESS", help="Send shards to this Dask scheduler."),
]
FileFormatOption = Annotated[
    str | None,
    typer.Option(
        "--format", metavar="NAME", help="Read as this format, whatever the content says."
    ),
]
MapOption = Annotated[
    list[str] | None,
    typer.Option(
        "--map", metavar="FIELD=COLUMN", help="Take a field from this column; repeatable."
    ),
]
VenueOption = Annotated[str | None, typer.Option("--venue", help="The venue of every record.")]
YearOption = Annotated[
    int | None, typer.Option("--year", min=1450, max=2100, help="The year of every record.")
]
EncodingOption = Annotated[
    str | None,
    typer.Option("--encoding", metavar="NAME", help="The text's encoding, such as windows-1250."),
]


def read_options(
    file_format: str | None,
    pairs: list[str] | None,
    venue: str | None,
    year: int | None,
    encoding: str | None,
) -> ReadOptions:
    mapping = {}
    for pair in pairs or ():
        name, _, column = pair.partition("=")
        if not name.strip() or not column:
            raise typer.BadParameter(f"{pair!r} is not FIELD=COLUMN.", param_hint="--map")
        mapping[name.strip()] = column
    if file_format:
        from ..transforms.readers import FORMATS

        if file_format not in FORMATS:
            known = ", ".join(FORMATS)
            raise typer.BadParameter(
                f"{file_format!r} is not one of {known}.", param_hint="--format"
            )
    if encoding:
        from ..transforms.decoding import standard_name

        try:
            encoding = standard_name(encoding)
        except RefusedFileError as error:
            raise typer.BadParameter(str(error)) from None
    return ReadOptions(file_format, mapping, venue, year, encoding)
