"""`paperhouse export`."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Annotated

import typer

from ..home.errors import PaperhouseError
from ..home.layout import Home
from ..transforms.plurals import count
from .options import HomeOption


def export(
    source: Annotated[
        str, typer.Argument(help="A view's name, or a query; - reads it from standard input.")
    ],
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", help="The file; else standard output.", dir_okay=False),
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

    chosen = EXPORT_FORMATS[_format_name(format_name, output)]
    if not output and not chosen.is_text and sys.stdout.isatty():
        raise typer.BadParameter(f"{format_name} is not text: name a file with --output.")
    located = Home.locate(home)
    if output and _is_kept_by(located, output):
        raise typer.BadParameter(f"{output} belongs to the home.", param_hint="--output")
    text = (sys.stdin.read() if source == "-" else source).strip()
    query = f"from {text}" if text.isidentifier() else text
    with answering(located, query) as result, _writing(output) as file:
        rows = chosen.write(result, file)
    if output:
        typer.echo(f"Wrote {count(rows, 'row')} to {output}.", err=True)


def _format_name(asked: str | None, output: Path | None) -> str:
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


def _is_kept_by(home: Home, path: Path) -> bool:
    kept = (home.warehouse, home.corrections, home.settings_file, home.raw, home.state)
    return any(path.resolve().is_relative_to(each) for each in kept)


@contextmanager
def _writing(path: Path | None) -> Iterator[IO[bytes]]:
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
