"""The commands, in the order in which `--help` lists them."""

from importlib.metadata import version
from typing import Annotated

import typer

from .brief import brief
from .data_docs import data_docs
from .diff import diff
from .digest import digest
from .export import export
from .fetch import fetch
from .inspect import inspect
from .like import like
from .mcp import mcp
from .report import report
from .run import rebuild, run
from .search import search
from .serve import serve
from .show import show
from .sql import sql
from .status import acknowledge, status
from .topics import topics
from .withdraw import forget, undo

app = typer.Typer(
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)


def _show_version(is_asked: bool) -> None:
    if is_asked:
        print(f"paperhouse {version('paperhouse')}")
        raise typer.Exit


@app.callback()
def paperhouse(
    _: Annotated[
        bool,
        typer.Option("--version", help="Show the version.", callback=_show_version, is_eager=True),
    ] = False,
) -> None:
    """Abstracts and PDFs of papers in, a checked DuckDB warehouse out."""


app.command()(run)
app.command()(inspect)
app.command()(sql)
app.command()(search)
app.command()(show)
app.command()(brief)
app.command()(digest)
app.command()(like)
app.command()(topics)
app.command()(export)
app.command()(fetch)
app.command()(serve)
app.command()(mcp)
app.command()(status)
app.command()(acknowledge)
app.command()(report)
app.command()(data_docs)
app.command()(diff)
app.command()(undo)
app.command()(rebuild)
app.command()(forget)
