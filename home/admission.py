"""Admit files: archive their bytes and journal their arrival, which makes them pending work."""

import json
from collections.abc import Collection, Iterable
from contextlib import suppress
from dataclasses import replace
from typing import Any

from ..transforms.options import ReadOptions
from . import archive
from .durable import write_atomically
from .journal import Arrival, Journal, file_id_of
from .layout import Home
from .sources import Source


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
        self,
        sources: Iterable[Source],
        options: ReadOptions,
        refused: Collection[str],
        held: Collection[str] = (),
        *,
        accept: bool = False,
    ) -> None:
        """Admit what the user asked for: also withdrawn files, refused ones and new options."""
        for source in sources:
            known = self._journal.arrivals.get(self._cached_file_id(source) or "")
            # A failure to open it is settled only by a new entry.
            has_failed = file_id_of(source.feed, source.name, None) in self._journal.arrivals
            is_whole = known and not has_failed and not self._is_lost(known)
            if known and is_whole and not _is_due(known, options, refused, held):
                continue
            new = self._copy_in(source)
            known = self._journal.arrivals.get(new.file_id)
            if not known or has_failed or _is_due(known, options, refused, held):
                self._record(new, options, known, refused, held, accept=accept)
        self._store_hashes()

    def accept(self, held: Collection[str]) -> None:
        """Have these files read again, past the guard on overwrites."""
        for known in [each for each in self._journal.arrivals.values() if each.file_id in held]:
            self._record(known, ReadOptions(), known, (), held, accept=True)

    def admit_watched(self, sources: Iterable[Source]) -> None:
        """Admit what a watched folder holds that the journal has never seen."""
        for source in filter(self.is_new, sources):
            new = self._copy_in(source, skip=self._journal.forgotten)
            if not self._is_journalled(new.file_id):
                self._record(new, ReadOptions(), None)
        self._store_hashes()

    def is_new(self, source: Source) -> bool:
        """Whether the file may hold bytes that the journal or the archive lacks."""
        file_id = self._cached_file_id(source)
        known = self._journal.arrivals.get(file_id or "")
        return not self._is_journalled(file_id) or bool(known and self._is_lost(known))

    def _is_lost(self, known: Arrival) -> bool:
        return not archive.holds(self._home, known.sha256, known.size_bytes)

    def _is_journalled(self, file_id: str | None) -> bool:
        return file_id in self._journal.arrivals or file_id in self._journal.forgotten

    def _cached_file_id(self, source: Source) -> str | None:
        *signature, sha256 = self._hashes.get(source.key, [None, None])
        is_unchanged = signature == source.signature()
        return file_id_of(source.feed, source.name, sha256) if is_unchanged else None

    def _copy_in(self, source: Source, skip: Collection[str] = ()) -> Arrival:
        """Archive the bytes, which also restores them if they were lost."""
        signature = source.signature()
        copy, problem = self._copy(source)
        sha256 = copy.sha256 if copy else None
        if signature is not None:
            self._hashes[source.key] = [*signature, sha256]
        size, day = copy.size_bytes if copy else None, source.arrived_on()
        new = Arrival(source.feed, source.name, sha256, size, day, ReadOptions(), problem, 0, 0)
        if copy and new.file_id in skip:
            copy.path.unlink()
        elif copy:
            archive.keep(self._home, copy)
        return new

    def _record(
        self,
        new: Arrival,
        options: ReadOptions,
        known: Arrival | None,
        refused: Collection[str] = (),
        held: Collection[str] = (),
        *,
        accept: bool = False,
    ) -> None:
        entry = self._journal.length + 1
        new = replace(new, options=options, arrival=entry, reading=entry, may_overwrite=accept)
        if known:
            new = replace(new, arrived_on=known.arrived_on)
            # A file that was refused or held brought no record, so it goes last in order.
            if known.file_id not in refused and known.file_id not in held:
                new = replace(new, arrival=known.arrival)
            if options == ReadOptions() and known.file_id not in refused and not known.is_undone:
                new = replace(new, options=known.options)
        self._journal.record_arrival(new)

    def _copy(self, source: Source) -> tuple[archive.Copy | None, str | None]:
        try:
            return archive.copy_in(self._home, source.chunks()), None
        except archive.UnreadableError as error:
            return None, str(error)

    def _store_hashes(self) -> None:
        if self._hashes != self._stored_hashes:
            write_atomically(self._hashes_file, json.dumps(self._hashes))
            self._stored_hashes = dict(self._hashes)


def _is_due(
    known: Arrival, options: ReadOptions, refused: Collection[str], held: Collection[str]
) -> bool:
    # Giving no options leaves the remembered ones in force.
    has_other_options = options not in (ReadOptions(), known.options)
    return has_other_options or known.is_undone or known.file_id in refused or known.file_id in held
