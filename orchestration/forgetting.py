"""Forget a file: a tombstone in the journal, and its bytes gone unless another arrival has them."""

from contextlib import suppress
from pathlib import Path

import polars as pl

from ..home import archive
from ..home.errors import PaperhouseError
from ..home.journal import Arrival, Journal
from ..home.layout import Home
from ..home.sources import named_sources
from ..transforms.identity.naming import OWN_ID
from ..warehouse.access import open_published
from ..warehouse.statements import statement


def forget(home: Home, file: str, feed: str | None) -> list[Arrival]:
    """Forget every arrival of a file, given by id, name or path. Needs the home's lock."""
    journal = Journal(home)
    arrivals = _find(home, journal, file, feed)
    journal.record_tombstone([each.file_id for each in arrivals], _ids_to_keep(home, arrivals))
    archive.keep_only(home, {each.sha256 for each in journal.arrivals.values()})
    return arrivals


def _find(home: Home, journal: Journal, file: str, feed: str | None) -> list[Arrival]:
    if file in journal.arrivals:
        return [journal.arrivals[file]]
    path = Path(file)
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
