"""`paperhouse inspect`: show how a file would be read, without loading it."""

import io
import sys
from pathlib import Path
from textwrap import shorten
from typing import IO, Annotated, Any

import typer

from ..transforms.options import ReadOptions, RefusedFileError
from .options import FileFormatOption, MapOption, VenueOption, YearOption, read_options

# A snapshot of several gigabytes should not have to be read through for a first look.
RECORDS_COUNTED = 50_000
PROBLEMS_SHOWN = 5
VALUE_WIDTH = 200


def inspect(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A file, or - for standard input.")],
    records: Annotated[int, typer.Option("--records", "-n", min=0, help="How many to show.")] = 3,
    file_format: FileFormatOption = None,
    pairs: MapOption = None,
    venue: VenueOption = None,
    year: YearOption = None,
) -> None:
    """Show a file's format, encoding, field mapping and first records. Nothing is loaded.

    Example: paperhouse inspect export.csv --map abstract=Details
    """
    options = read_options(file_format, pairs, venue, year)
    try:
        with io.BytesIO(sys.stdin.buffer.read()) if str(file) == "-" else file.open("rb") as stream:
            print("\n".join(_report(stream, options, records)))
    except (OSError, RefusedFileError) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        print(f"Cannot read {file}: {cause}", file=sys.stderr)
        raise typer.Exit(1) from None


def _report(stream: IO[bytes], options: ReadOptions, shown: int) -> list[str]:
    from ..transforms.readers import read
    from ..transforms.text import clean

    reading = read(stream, options)
    first: list[dict[str, Any]] = []
    problems: list[tuple[int, int | None, str]] = []
    count = abstracts = 0
    for batch in reading.batches:
        count += batch.height
        batch = batch.with_columns(clean(batch[name]) for name in ("title", "abstract", "comment"))
        abstracts += batch["abstract"].count()
        first += batch.head(shown - len(first)).to_dicts()
        problems += batch.select("position", "line", "error").drop_nulls("error").rows()
        if count >= RECORDS_COUNTED:
            break
    counted = f"{count:,}{' read so far' if count >= RECORDS_COUNTED else ''}"
    unused = [name for name in reading.fields if name not in reading.mapping.values()]
    lines = [
        f"Format    {reading.format}",
        f"Encoding  {reading.encoding or 'none (binary)'}",
        f"Records   {counted}: {abstracts:,} with an abstract, {len(problems):,} unreadable",
        "",
        "Field mapping",
        *(f"  {ours:<14} <- {theirs}" for ours, theirs in reading.mapping.items()),
    ]
    if unused:
        lines.append(f"  {'extra':<14} <- {shorten(', '.join(unused), 3 * VALUE_WIDTH)}")
    for record in first:
        lines += ["", _place(record["position"], record["line"]), *_field_lines(record)]
    remarks = [f"{_place(*where)}: {error}" for *where, error in problems[:PROBLEMS_SHOWN]]
    remarks += [f"Note: {note}" for note in reading.notes]
    return [*lines, "", *remarks] if remarks else lines


def _place(position: Any, line: Any = None) -> str:
    return f"Record {position}" + (f", line {line}" if line else "")


def _field_lines(record: dict[str, Any]) -> list[str]:
    lines = []
    for name in dict.fromkeys(["source_id", "title", "abstract", *record]):
        value = record[name]
        if value is not None and name not in ("position", "line", "raw_text"):
            text = "; ".join(map(str, value)) if isinstance(value, list) else str(value)
            lines.append(f"  {name:<14} {text[:VALUE_WIDTH]}{'…' * (len(text) > VALUE_WIDTH)}")
    return lines
