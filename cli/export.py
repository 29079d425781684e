"""`paperhouse export`."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import IO, Annotated

import typer

from ..home.addresses import Address, Location, locate
from ..home.errors import PaperhouseError
from ..home.layout import Home
from ..transforms.plurals import count
from .options import HomeOption


def export(
    source: Annotated[
        str, typer.Argument(help="A view's name, or a query; - reads it from standard input.")
    ],
    destination: Annotated[
        str | None,
        typer.Option(
            "--output", "-o", metavar="FILE", help="A file or an address; else standard output."
        ),
    ] = None,
    format_name: Annotated[
        str | None,
        typer.Option(
            "--format",
            metavar="NAME",
            help="csv, jsonl, parquet, xlsx, bibtex or ris; else by the file's ending, or csv.",
        ),
    ] = None,
    home: HomeOption = None,
) -> None:
    """Write a view or a query's rows to a file.

    BibTeX and RIS take any rows with a paper_id, and write those papers.

    \b
      paperhouse export leaderboard -o scores.xlsx
      paperhouse export "from search_papers('reward hacking') limit 20" -o reading.bib
    """
    from ..reports.export import EXPORT_FORMATS
    from .rows import answering

    output = locate(destination) if destination else None
    if isinstance(output, Path) and output.is_dir():
        raise typer.BadParameter(f"{output} is a directory.", param_hint="--output")
    chosen = EXPORT_FORMATS[_format_name(format_name, output)]
    if not output and not chosen.is_text and sys.stdout.isatty():
        raise typer.BadParameter(f"{format_name} is not text: name a file with --output.")
    located = Home.locate(home)
    if isinstance(output, Address):
        target = _uploading(output)
    else:
        refuse_own_files(located, output)
        target = writing(output)
    text = (sys.stdin.read() if source == "-" else source).strip()
    query = f"from {text}" if text.isidentifier() else text
    with answering(located, query) as result, target as file:
        rows = chosen.write(result, file)
    if output:
        typer.echo(f"Wrote {count(rows, 'row')} to {output}.", err=True)


def _format_name(asked: str | None, output: Location | None) -> str:
    from ..reports.export import EXPORT_FORMATS

    known = ", ".join(EXPORT_FORMATS)
    if asked:
        if asked.lower() not in EXPORT_FORMATS:
            raise typer.BadParameter(f"{asked!r} is not one of {known}.", param_hint="--format")
        return asked.lower()
    if not output:
        return "csv"
    for name, each in EXPORT_FORMATS.items():
        if output.suffix.lower() in each.suffixes:
            return name
    raise typer.BadParameter(f"The name {output.name} tells no format. Add --format: {known}.")


@contextmanager
def _uploading(address: Address) -> Iterator[IO[bytes]]:
    """Nothing is sent until the export is whole."""
    from ..home.archive import UnreadableError
    from ..home.remote import Remote

    remote = Remote(address)
    with NamedTemporaryFile() as file:
        yield file
        file.flush()
        try:
            remote.upload(Path(file.name))
        except UnreadableError as error:
            raise PaperhouseError(f"{address} cannot be written: {error}.") from None


def refuse_own_files(home: Home, output: Path | None) -> None:
    kept = (home.warehouse, home.corrections, home.settings_file, home.raw, home.state)
    if output and any(output.resolve().is_relative_to(each) for each in kept):
        raise typer.BadParameter(f"{output} belongs to the home.", param_hint="--output")


@contextmanager
def writing(path: Path | None) -> Iterator[IO[bytes]]:
    """A failed export leaves an older file as it was."""
    if not path:
        yield sys.stdout.buffer
        return
    is_pipe = path.exists() and not path.is_file()
    target = path if is_pipe else path.resolve()
    unfinished = target if is_pipe else target.with_name(f".{target.name}.part")
    try:
        with unfinished.open("wb") as file:
            yield file
        if not is_pipe:
            unfinished.replace(target)
    except OSError as error:
        raise PaperhouseError(f"{path} cannot be written: {error.strerror}.") from error
    finally:
        if not is_pipe and unfinished.exists():
            unfinished.unlink()
