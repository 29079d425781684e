"""`paperhouse status` and `paperhouse acknowledge`."""

import json
from dataclasses import asdict
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated

import typer

from ..home.layout import Home
from ..transforms.plurals import count
from .options import HomeOption

if TYPE_CHECKING:
    from collections.abc import Iterator

    from ..orchestration.status import FeedStatus, Status

MOST_ENDED_LISTED = 5


class StatusFormat(StrEnum):
    TABLE = "table"
    JSON = "json"


def status(
    home: HomeOption = None,
    output: Annotated[StatusFormat, typer.Option("--format", help="How to print it.")] = (
        StatusFormat.TABLE
    ),
    verify: Annotated[
        bool, typer.Option("--verify", help="Read the archive and the warehouse for damage too.")
    ] = False,
) -> None:
    """Show the last run, the feeds, and whatever needs attention.

    Exits with 0 when all is well, and 1 when something is open and not acknowledged.

    \b
      paperhouse status
      paperhouse status --format json
    """
    from ..orchestration.status import read_status
    from .rows import printable

    found = read_status(Home.locate(home), verify=verify)
    if output is StatusFormat.JSON:
        print(json.dumps({"is_healthy": found.is_healthy} | asdict(found), indent=2, default=str))
    else:
        print(printable("\n".join(_lines(found))))
        if verify and not {each.kind for each in found.open} & {"archive", "journal", "warehouse"}:
            print("The archive, the journal and the warehouse are intact.")
    raise typer.Exit(0 if found.is_healthy else 1)


def acknowledge(
    ids: Annotated[list[str], typer.Argument(help="Ids that `paperhouse status` lists.")],
    home: HomeOption = None,
    note: Annotated[
        str | None, typer.Option(help="What you found out; it is added to any note.")
    ] = None,
    undo: Annotated[
        bool, typer.Option("--undo", help="Take the acknowledgement back, with its note.")
    ] = False,
) -> None:
    """Mark an incident or another problem as seen, so that `status` passes again.

    \b
      paperhouse acknowledge i3f9c0a7d21be --note "The source was on holiday."
    """
    from ..alerts import problems

    for each in ids:
        if undo:
            problems.reopen(Home.locate(home), each)
        else:
            problems.acknowledge(Home.locate(home), each, note)
        print(f"{'No longer acknowledged:' if undo else 'Acknowledged'} {each}.")


def _lines(found: "Status") -> "Iterator[str]":
    yield f"Home       {found.home}"
    if found.papers is not None:
        yield f"Papers     {found.papers:,}"
    if run := found.last_run:
        yield f"Last run   {run.status}, started {run.started_at[:16].replace('T', ' ')} UTC"
    if found.is_running:
        yield "Now        a run is under way"
    if found.pending:
        yield f"Pending    {'; '.join(found.pending)}"
    if found.feeds:
        width = max(len(feed.feed) for feed in found.feeds)
        yield "\nFeeds"
        yield from (f"  {feed.feed:<{width}}  {_freshness(feed)}" for feed in found.feeds)
    ended = found.ended[-MOST_ENDED_LISTED:]
    for heading, problems in (
        ("Acknowledged", found.acknowledged),
        (f"Ended, and not acknowledged (the last {len(ended)} of {len(found.ended):,})", ended),
        ("Worth a look", found.cautions),
        ("Open", found.open),
    ):
        yield from [f"\n{heading}"] * bool(problems)
        for each in problems:
            yield f"  {each.severity:<7}  {each.message} [{each.id}]"
            yield from [f"  {'':<7}  Note: {each.note}"] * bool(each.note)
    if found.not_applied:
        yield "\nNot applied"
        yield from (f"  {notice}" for notice in found.not_applied)
    if found.is_healthy and not found.not_applied and not found.cautions:
        yield "\nNothing needs attention."
    if found.cautions or found.ended or any(it.kind in ("incident", "file") for it in found.open):
        yield "\n`paperhouse acknowledge ID` marks one as seen."
    if any(problem.kind == "file" for problem in found.open):
        yield "`paperhouse forget ID` deletes a file for good."


def _freshness(feed: "FeedStatus") -> str:
    parts = [
        count(feed.papers, "paper"),
        f"last file {feed.last_arrived_on}" if feed.last_arrived_on else "no file yet",
        feed.rhythm and f"expected {feed.rhythm}",
        f"next due {feed.next_due_at:%Y-%m-%d %H:%M} UTC" if feed.next_due_at else None,
    ]
    return "; ".join(filter(None, parts))
