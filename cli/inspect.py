"""`paperhouse inspect`: show how a file would be read, without loading it."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryFile
from textwrap import shorten
from typing import IO, TYPE_CHECKING, Annotated, Any

import typer

from ..home.addresses import Address, Location, locate
from ..home.archive import UnreadableError
from ..home.errors import PaperhouseError
from ..home.layout import Home
from ..transforms.options import ReadOptions, RefusedFileError
from .options import (
    EncodingOption,
    FileFormatOption,
    HomeOption,
    MapOption,
    VenueOption,
    YearOption,
    read_options,
)
from .rows import printable

if TYPE_CHECKING:
    import polars as pl

    from ..expectations.check import Check

# A snapshot of several gigabytes should not have to be read through for a first look.
RECORDS_COUNTED = 50_000
PROBLEMS_SHOWN = 5
VALUE_WIDTH = 200
NOT_SHOWN = ("position", "line", "raw_text", "has_more_authors", "is_from_pdf", "pdf_member")


def inspect(
    file: Annotated[
        str, typer.Argument(metavar="FILE", help="A file or an address, or - for standard input.")
    ],
    records: Annotated[int, typer.Option("--records", "-n", min=0, help="How many to show.")] = 3,
    file_format: FileFormatOption = None,
    pairs: MapOption = None,
    venue: VenueOption = None,
    year: YearOption = None,
    encoding: EncodingOption = None,
    home: HomeOption = None,
) -> None:
    """Show how a file is read, and what the home's checks make of it. Nothing is loaded.

    Example: paperhouse inspect export.csv --map abstract=Details
    """
    from ..expectations.user_suites import BrokenSuiteError
    from ..home.settings import load_settings
    from ..orchestration.pending import checks_of

    options = read_options(file_format, pairs, venue, year, encoding)
    location = locate(file)
    located = Home.locate(home)
    checks = checks_of(located, load_settings(located))
    try:
        with _opened(location) as stream:
            for line in _report(stream, location.name, options, records, checks):
                print(printable(line), flush=True)
    except BrokenPipeError:
        raise
    except (BrokenSuiteError, UnreadableError) as error:
        raise PaperhouseError(str(error)) from error
    except (OSError, RefusedFileError) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        print(f"Cannot read {location}: {cause}", file=sys.stderr)
        raise typer.Exit(1) from None


@contextmanager
def _opened(location: Location) -> Iterator[IO[bytes]]:
    """The readers go back and forth, so a stream or a remote file is copied first."""
    if isinstance(location, Path) and str(location) != "-":
        with location.open("rb") as stream:
            yield stream
        return
    with TemporaryFile() as copy:
        copy.writelines(
            [sys.stdin.buffer.read()] if isinstance(location, Path) else _download(location)
        )
        copy.seek(0)
        yield copy


def _download(address: Address) -> Iterator[bytes]:
    from ..home.remote_sources import remote_sources

    sources = list(remote_sources(address, feed=None))
    if [each.remote.address for each in sources] != [address]:
        raise PaperhouseError(f"{address} is a folder. Name one file in it.")
    return sources[0].chunks()


def _report(
    stream: IO[bytes], name: str, options: ReadOptions, shown: int, checks: "list[Check]"
) -> Iterator[str]:
    import polars as pl

    from ..schema.intake import READ_RECORDS
    from ..transforms.readers import read
    from ..transforms.records import normalise

    reading = read(stream, options, name)
    batches, count = [], 0
    for batch in reading.batches:
        batches.append(normalise(batch))
        count += batch.height
        if count >= RECORDS_COUNTED:
            break
    records = pl.concat(batches or [normalise(pl.DataFrame(schema=READ_RECORDS))])
    yield f"Format    {reading.format}"
    yield f"Encoding  {reading.encoding or 'none (binary)'}"
    yield (
        f"Records   {count:,}{' read so far' if count >= RECORDS_COUNTED else ''}: "
        f"{records['abstract'].count():,} with an abstract, {records['error'].count():,} unreadable"
    )
    yield from ["", "Field mapping"]
    yield from (f"  {ours:<14} <- {theirs}" for ours, theirs in reading.mapping.items())
    if unused := [each for each in reading.fields if each not in reading.mapping.values()]:
        yield f"  {'extra':<14} <- {shorten(', '.join(unused), 3 * VALUE_WIDTH)}"
    for record in records.select(READ_RECORDS.keys()).head(shown).to_dicts():
        yield from ["", _place(record["position"], record["line"]), *_field_lines(record)]
    yield ""
    yield from (f"Note: {note}" for note in reading.notes)
    # Last, as Great Expectations takes seconds to import.
    yield from _verdict(records, name, checks)


def _verdict(records: "pl.DataFrame", name: str, checks: "list[Check]") -> Iterator[str]:
    """What a run's own checks make of the records."""
    import polars as pl

    from ..expectations.validation import Validation

    records = records.with_columns(
        file_id=pl.lit("inspected"), file_name=pl.lit(name), arrival=pl.lit(1, pl.Int32)
    )
    tables = Validation(checks).quarantine(records)
    records, findings = tables["records"], tables["findings"]
    set_aside = records.filter(status="quarantined").select("position", "line", "error")
    reasons = findings.filter(severity="error").unique("position", keep="first")
    first = set_aside.head(PROBLEMS_SHOWN).join(reasons, "position", maintain_order="left")
    for row in first.iter_rows(named=True):
        yield f"{_place(row['position'], row['line'])}: {row['error'] or row['reason']}"
    warnings = findings.filter(severity="warning")["check_name"].value_counts()
    for check, count in sorted(warnings.iter_rows()):
        yield f"Warning {check}: {count:,} of the records"
    yield (
        f"A run would load {records.height - set_aside.height:,} of these records "
        f"and quarantine {set_aside.height:,}."
    )


def _place(position: Any, line: Any = None) -> str:
    return f"Record {position}" + (f", line {line}" if line else "")


def _field_lines(record: dict[str, Any]) -> list[str]:
    lines = []
    for name in dict.fromkeys(["source_id", "title", "abstract", *record]):
        value = record[name]
        if value is not None and name not in NOT_SHOWN:
            text = "; ".join(map(str, value)) if isinstance(value, list) else str(value)
            lines.append(f"  {name:<14} {text[:VALUE_WIDTH]}{'…' * (len(text) > VALUE_WIDTH)}")
    return lines
