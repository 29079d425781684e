"""Take files out of the warehouse: `undo` keeps their bytes, and `forget` deletes them."""

from contextlib import suppress
from pathlib import Path

import polars as pl

from ..home import archive
from ..home.addresses import Address, locate
from ..home.changes import erase_values
from ..home.errors import PaperhouseError
from ..home.history import Run
from ..home.holds import erase_examples
from ..home.journal import Arrival, Journal
from ..home.layout import Home
from ..home.sources import named_sources
from ..transforms.identity.naming import OWN_ID
from ..warehouse.access import open_published
from ..warehouse.statements import statement


def undo(home: Home, run: Run) -> list[Arrival]:
    """Withdraw what a run loaded, and give those files as they now are. Needs the home's lock."""
    journal = Journal(home)
    reverted = list(journal.without(run.readings).values())
    if not reverted:
        raise PaperhouseError(
            f"No file stands as the run {run.run_id} loaded it, so there is nothing to undo."
            ' `paperhouse sql "select file_name, status, run_id from files"` shows which run'
            " loaded each. An undo is reversed by loading the file again."
        )
    journal.record_undo(
        run.readings, _ids_to_keep(home, [each for each in reverted if each.is_undone])
    )
    return reverted


def forget(home: Home, arrivals: list[Arrival]) -> None:
    """Delete these files' bytes, unless another arrival has them. Needs the home's lock."""
    journal = Journal(home)
    with suppress(PaperhouseError), open_published(home) as db:
        numbers = {"arrivals": [each.arrival for each in arrivals]}
        touched = db.sql(statement("status/papers_of_files"), params=numbers).pl()
        erase_values(home, touched["paper_id"])
    erase_examples(home)
    journal.record_tombstone([each.file_id for each in arrivals], _ids_to_keep(home, arrivals))
    archive.keep_only(home, {each.sha256 for each in journal.arrivals.values()})


def find_arrivals(home: Home, file: str, feed: str | None) -> list[Arrival]:
    """Every version of a file, given by id, name or path."""
    journal = Journal(home)
    if file in journal.arrivals:
        return [journal.arrivals[file]]
    given = locate(file)
    path = Path(given.path) if isinstance(given, Address) else given
    named = [each for each in journal.arrivals.values() if each.file_name == path.name]
    if feed:
        named = [each for each in named if each.feed == feed]
    elif path.name != file and not path.is_dir():
        (source,) = named_sources(home, [path], feed=None)
        named = [each for each in named if each.feed == source.feed] or named
    if not named:
        where = f" in the feed {feed}" if feed else ""
        raise PaperhouseError(
            f"No file named {path.name} has arrived{where}."
            ' `paperhouse sql "select file_id, file_name, feed from files"` lists those that have.'
        )
    if len(feeds := sorted({each.feed for each in named})) > 1:
        raise PaperhouseError(
            f"{path.name} has arrived in the feeds {', '.join(feeds)}. Choose one with --feed."
        )
    return named


def _ids_to_keep(home: Home, arrivals: list[Arrival]) -> dict[tuple[int, int], str]:
    """The ids that would otherwise change, by the record that will then come first."""
    with suppress(PaperhouseError), open_published(home) as db:
        numbers = {"arrivals": [each.arrival for each in arrivals]}
        survivors = db.sql(statement("status/surviving_records"), params=numbers).pl()
        moved = survivors.filter(pl.col("paper_id") != OWN_ID)
        rows = moved.select("arrival", "position", "paper_id").iter_rows()
        return {(arrival, position): paper_id for arrival, position, paper_id in rows}
    return {}
