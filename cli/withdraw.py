"""`paperhouse undo` and `paperhouse forget`."""

import sys
from typing import Annotated

import typer

from ..home.layout import Home
from .options import HomeOption, VerboseOption


def undo(
    run_id: Annotated[str, typer.Argument(help="A run's id, or the start of it.")],
    home: HomeOption = None,
    verbose: VerboseOption = False,
) -> None:
    """Withdraw the files that a run loaded. Nothing is deleted: loading one again brings it back.

    A file that the run read again with other options goes back to its earlier ones.

    \b
      paperhouse undo 3f9c0a7d
    """
    from .launching import launching, summarise
    from .rows import printable

    with launching(Home.locate(home), None, verbose) as launcher:
        arrivals, outcome = launcher.undo(run_id)
    for each in arrivals:
        done = "Withdrew" if each.is_undone else "Went back to the earlier reading of"
        print(printable(f"{done} {each.file_name} ({each.feed}, {each.arrived_on})."))
    summarise(outcome, home)


def forget(
    file: Annotated[str, typer.Argument(help="A file's name, path or file_id.")],
    home: HomeOption = None,
    feed: Annotated[str | None, typer.Option(help="Its feed, if several have the name.")] = None,
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask, even on a terminal.")] = False,
    verbose: VerboseOption = False,
) -> None:
    """Delete every version of a file for good: its archived bytes, and what only it brought.

    \b
      paperhouse forget 2026-03-02.jsonl --feed arxiv
    """
    from .launching import launching, summarise

    if not yes and sys.stdin.isatty() and sys.stdout.isatty():
        _confirm(Home.locate(home), file, feed)
    with launching(Home.locate(home), None, verbose) as launcher:
        arrivals, outcome = launcher.forget(file, feed)
    for arrival in arrivals:
        print(f"Forgot {arrival.file_name} ({arrival.feed}, {arrival.arrived_on}).")
    summarise(outcome, home)


def _confirm(home: Home, file: str, feed: str | None) -> None:
    from ..home.history import read_runs
    from ..orchestration.withdrawing import find_arrivals
    from .rows import printable

    arrivals, runs = find_arrivals(home, file, feed), read_runs(home)
    print("This deletes for good:")
    for each in arrivals:
        loaders = [f", run {run.run_id[:8]}" for run in runs if each.reading in run.readings]
        about = f"{each.feed}, {each.arrived_on}, {each.size_bytes or 0:,} bytes, {each.file_id}"
        print(printable(f"  {each.file_name} ({about}{''.join(loaders[-1:])})"))
    print("`paperhouse undo RUN_ID` withdraws a bad load, and deletes nothing.")
    typer.confirm("Delete?", abort=True)
