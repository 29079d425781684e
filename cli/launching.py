"""What the terminal shows of a run: progress bars while it lasts, and a summary at its end."""

import shlex
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import typer
from rich import progress as bars
from rich.console import Console

from ..home.history import Run
from ..home.layout import Home
from ..orchestration.launch import Launcher
from ..orchestration.progress import Progress
from ..transforms.plurals import count
from ..warehouse.outcome import FileOutcome, Outcome
from .rows import printable

MOST_FILES_LISTED = 20
READ_AGAIN = (
    "A file that is read with other options replaces its earlier records. To bring them back, undo"
    " this run, or run it again with the right options, such as the --format that"
    " `paperhouse inspect FILE` shows."
)


class TerminalProgress(Progress):
    def __init__(self, display: bars.Progress) -> None:
        self._display = display
        self._task = display.add_task("", total=None)

    def say(self, message: str) -> None:
        self._display.console.print(message, markup=False, highlight=False, soft_wrap=True)

    def step(self, name: str) -> None:
        self._display.remove_task(self._task)
        self._task = self._display.add_task(name, total=None)

    def advance(self, done: int, total: int) -> None:
        self._display.update(self._task, completed=done, total=total)


@contextmanager
def launching(home: Home, cluster: str | None, verbose: bool) -> Iterator[Launcher]:
    console = Console(stderr=True)
    display = bars.Progress(
        bars.TextColumn("{task.description:<10}"),
        bars.BarColumn(),
        bars.TaskProgressColumn(),
        bars.TimeElapsedColumn(),
        console=console,
        transient=True,
        disable=verbose or not console.is_terminal,
    )
    with display:
        yield Launcher(home, TerminalProgress(display), cluster, verbose, owns_process=True)


def summarise(outcome: Outcome, home_option: Path | None) -> None:
    """Say what came in, what was set aside and what to try next, then exit."""
    home = f" --home {shlex.quote(str(home_option))}" if home_option else ""
    files = outcome.files
    loaded, quarantined = sum(f.loaded for f in files), sum(f.quarantined for f in files)
    warned = sum(file.warned for file in files)
    if files:
        print(
            f"Read {count(loaded + quarantined, 'record')} from {count(len(files), 'file')}:"
            f" {loaded:,} loaded, {quarantined:,} quarantined, {warned:,} with a warning."
        )
    elif not outcome.run:
        print("Nothing new.")
    has_shrunk = outcome.papers < outcome.papers_before
    run = outcome.run
    added = f" ({_changes(run)})" if run else ""
    before = f" It held {outcome.papers_before:,} before." if has_shrunk else ""
    print(f"The warehouse holds {count(outcome.papers, 'paper')}{added}.{before}")

    for file in files:
        if file.needs_attention:
            typer.echo(printable(_remark(file)), err=True)
    if has_shrunk and outcome.exit_code:
        typer.echo(READ_AGAIN, err=True)
    remarks = [_remark(f) for f in files if not f.needs_attention and (f.message or f.quarantined)]
    for remark in remarks[:MOST_FILES_LISTED]:
        print(printable(remark))
    if len(remarks) > MOST_FILES_LISTED:
        print(f"{count(len(remarks) - MOST_FILES_LISTED, 'more file')} in the view `files`.")
    for source, message in outcome.notices:
        typer.echo(printable(f"Not applied, {source}: {message}"), err=True)

    suggestions = [
        (run and (run.papers_changed or run.papers_removed), f"diff {run and run.run_id[:8]}"),
        (quarantined, 'sql "select file_name, line, reason from quarantine"'),
        (warned, 'sql "select file_name, line, reason from warnings"'),
        (
            outcome.papers,
            'sql "select name, type, papers from entities order by papers desc limit 10"',
        ),
        (outcome.papers, "serve"),
        (not outcome.papers, "run FILE"),
    ]
    if outcome.run:
        print(
            "\nTry next:",
            *(f"  paperhouse {each}{home}" for is_apt, each in suggestions if is_apt),
            sep="\n",
        )
    raise typer.Exit(outcome.exit_code)


def _changes(run: Run) -> str:
    others = {"changed": run.papers_changed, "removed": run.papers_removed}
    return ", ".join(
        [f"{run.papers_added:,} new", *(f"{n:,} {to}" for to, n in others.items() if n)]
    )


def _remark(file: FileOutcome) -> str:
    if file.status in ("refused", "held"):
        return f"{file.status.capitalize()} {file.file_name}: {file.message}"
    total = count(file.loaded + file.quarantined, "record")
    set_aside = f"{file.quarantined:,} of {total} quarantined." if file.quarantined else None
    return f"{file.file_name}: {' '.join(filter(None, [set_aside, file.message]))}"
