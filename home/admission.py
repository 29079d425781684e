"""Admit files: archive their bytes and journal their arrival, which makes them pending work."""

import json
import sys
from collections.abc import Collection, Iterable
from contextlib import suppress
from pathlib import Path
from stat import S_ISREG
from typing import Any

from ..transforms.options import ReadOptions
from . import archive
from .durable import write_atomically
from .journal import Arrival, Journal, file_id_of
from .layout import Home
from .sources import STANDARD_INPUT, Source


class Admission:
    """A pass over some sources. Admitting needs the home's lock; `is_new` does not."""

    def __init__(self, home: Home) -> None:
        self._home = home
        self._journal = Journal(home)
        # A file's hash by its path and stat, so that a run with nothing new reads no file.
        self._hashes_file = home.cache / "hashes.json"
        self._hashes: dict[str, list[Any]] = {}
        with suppress(OSError, ValueError):
            self._hashes = json.loads(self._hashes_file.read_bytes())
        self._stored_hashes = dict(self._hashes)

    def admit_named(
        self, sources: Iterable[Source], options: ReadOptions, refused: Collection[str]
    ) -> None:
        """Admit what the user asked for: also forgotten files, refused ones and new options."""
        for source in sources:
            known = self._journal.arrivals.get(self._cached_file_id(source) or "")
            if not known or _needs_reading(known, options, refused):
                self._admit(source, options, refused, readmit=True)
        self._store_hashes()

    def admit_watched(self, sources: Iterable[Source]) -> None:
        """Admit what a watched folder holds that the journal has never seen."""
        for source in filter(self.is_new, sources):
            self._admit(source, ReadOptions(), refused=(), readmit=False)
        self._store_hashes()

    def is_new(self, source: Source) -> bool:
        """Whether the file may hold bytes that the journal has not seen under its name."""
        return not self._is_journalled(self._cached_file_id(source))

    def _is_journalled(self, file_id: str | None) -> bool:
        return file_id in self._journal.arrivals or file_id in self._journal.forgotten

    def _cached_file_id(self, source: Source) -> str | None:
        *signature, sha256 = self._hashes.get(str(source.path), [None, None])
        is_unchanged = signature == _signature(source.path)
        return file_id_of(source.feed, source.name, sha256) if is_unchanged else None

    def _admit(
        self, source: Source, options: ReadOptions, refused: Collection[str], *, readmit: bool
    ) -> None:
        signature = _signature(source.path)
        copy, problem = self._copy(source)
        sha256 = copy.sha256 if copy else None
        if signature is not None:
            self._hashes[str(source.path)] = [*signature, sha256]
        file_id = file_id_of(source.feed, source.name, sha256)
        known = self._journal.arrivals.get(file_id)
        if readmit:
            is_wanted = not known or _needs_reading(known, options, refused)
        else:
            is_wanted = not self._is_journalled(file_id)
        if not is_wanted:
            if copy:
                copy.path.unlink()
            return
        if copy:
            archive.keep(self._home, copy)
        entry = self._journal.length + 1
        # A refused file brought no record, so it starts afresh: last in order, with no options.
        earlier = None if file_id in refused else known
        self._journal.record_arrival(
            Arrival(
                feed=source.feed,
                file_name=source.name,
                sha256=sha256,
                size_bytes=copy.size_bytes if copy else None,
                arrived_on=known.arrived_on if known else source.arrived_on(),
                options=earlier.options if earlier and options == ReadOptions() else options,
                problem=problem,
                arrival=earlier.arrival if earlier else entry,
                reading=entry,
            )
        )

    def _copy(self, source: Source) -> tuple[archive.Copy | None, str | None]:
        try:
            stream = sys.stdin.buffer if source.path == STANDARD_INPUT else source.path.open("rb")
        except FileNotFoundError:
            return None, f"There is no such file: {source.path}. Check the path."
        except OSError as error:
            return None, f"It cannot be opened: {error.strerror}."
        try:
            with stream:
                return archive.copy_in(self._home, stream), None
        except archive.UnreadableError as error:
            return None, f"It cannot be read: {error}."

    def _store_hashes(self) -> None:
        if self._hashes != self._stored_hashes:
            write_atomically(self._hashes_file, json.dumps(self._hashes))
            self._stored_hashes = dict(self._hashes)


def _needs_reading(known: Arrival, options: ReadOptions, refused: Collection[str]) -> bool:
    # Giving no options leaves the remembered ones in force.
    has_other_options = options not in (ReadOptions(), known.options)
    return has_other_options or known.file_id in refused


def _signature(path: Path) -> list[int] | None:
    """What changes whenever a file does; None for a stream, which is never the same twice."""
    if path == STANDARD_INPUT:
        return None
    try:
        stat = path.stat()
    except OSError:
        return []
    if not S_ISREG(stat.st_mode):
        return None
    return [stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns, stat.st_ino]
