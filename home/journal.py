"""The journal of arrivals: the order of files, their reader options, and what was withdrawn."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from datetime import date
from functools import cached_property
from typing import Any

from ..transforms.options import ReadOptions
from .durable import append_to_log, read_log
from .layout import Home

KeptIds = Mapping[tuple[int, int], str]


@dataclass(frozen=True)
class Arrival:
    """A file as the journal knows it. Without bytes, `problem` says why there are none."""

    feed: str
    file_name: str
    sha256: str | None
    size_bytes: int | None
    arrived_on: date
    options: ReadOptions
    problem: str | None
    # The entry that fixed its place among the files, and the entry that last asked to read it.
    arrival: int
    reading: int
    # The user has accepted it, so the guard on overwrites lets it pass.
    may_overwrite: bool = False
    is_undone: bool = False

    @cached_property
    def file_id(self) -> str:
        return file_id_of(self.feed, self.file_name, self.sha256)


def file_id_of(feed: str, file_name: str, sha256: str | None) -> str:
    return "f" + hashlib.sha256(json.dumps([feed, file_name, sha256]).encode()).hexdigest()[:12]


def _is_retry(arrival: Arrival, earlier: Arrival) -> bool:
    """A refused file that was given again as it was. A later release would read it either way."""
    is_alike = (arrival.options, arrival.may_overwrite) == (earlier.options, earlier.may_overwrite)
    return is_alike and arrival.arrival != earlier.arrival and not earlier.is_undone


class Journal:
    """The journal's entries folded into their present state. Only the lock holder may add to it."""

    def __init__(self, home: Home) -> None:
        self._path = home.journal
        self.length = self.last_forgetting = 0
        self.arrivals: dict[str, Arrival] = {}
        self.forgotten: set[str] = set()
        # What each entry asked to read, though it may have been read again or withdrawn since.
        self.readings: dict[int, Arrival] = {}
        # The ids that papers keep when their first record goes or changes, by (arrival, position).
        self.kept_ids: dict[tuple[int, int], str] = {}
        # How format 1 decoded the files that were not plain UTF-8, by their SHA-256.
        self._encodings: dict[str | None, str] = {}
        # What each reading of a file that was known already took the place of.
        self._replaced: dict[int, Arrival] = {}
        for entry in read_log(self._path):
            self._fold(entry)

    def read_options(self, arrival: Arrival) -> ReadOptions:
        encoding = arrival.options.encoding or self._encodings.get(arrival.sha256)
        return replace(arrival.options, encoding=encoding)

    def record_arrival(self, arrival: Arrival) -> None:
        self._append({"event": "arrived", **asdict(arrival), "arrived_on": str(arrival.arrived_on)})

    def record_tombstone(self, file_ids: list[str], kept_ids: KeptIds) -> None:
        self._append({"event": "forgotten", "file_ids": file_ids}, kept_ids)

    def record_migration(self, encodings: Mapping[str, str], kept_ids: KeptIds) -> None:
        self._append({"event": "migrated", "encodings": encodings}, kept_ids)

    def record_undo(self, readings: range, kept_ids: KeptIds) -> None:
        span = {"first": readings.start, "last": readings.stop - 1}
        self._append({"event": "undone", **span}, kept_ids)

    def read_by(self, entries: range) -> list[Arrival]:
        """The files that these entries asked to read, but for forgotten ones."""
        asked = {each.file_id: each for entry, each in self.readings.items() if entry in entries}
        return [each for file_id, each in asked.items() if file_id in self.arrivals]

    def without(self, readings: range) -> dict[str, Arrival]:
        """The files that these entries loaded, each as it would be without them."""
        reverted = {}
        for file_id, arrival in self.arrivals.items():
            if arrival.reading in readings and not arrival.is_undone:
                earlier: Arrival | None = arrival
                while earlier and earlier.reading in readings:
                    earlier = self._replaced.get(earlier.reading)
                if earlier and _is_retry(arrival, earlier):
                    earlier = None
                reverted[file_id] = earlier or replace(arrival, is_undone=True)
        return reverted

    def _append(self, entry: dict[str, Any], kept_ids: KeptIds | None = None) -> None:
        if kept_ids is not None:
            entry["kept_ids"] = [[*record, paper_id] for record, paper_id in kept_ids.items()]
        append_to_log(self._path, [entry])
        self._fold(entry)

    def _fold(self, entry: dict[str, Any]) -> None:
        self.length += 1
        self.kept_ids |= {(arrival, at): paper for arrival, at, paper in entry.get("kept_ids", ())}
        if entry["event"] == "migrated":
            self._encodings |= entry["encodings"]
            return
        if entry["event"] == "undone":
            self.arrivals |= self.without(range(entry["first"], entry["last"] + 1))
            return
        if entry["event"] == "forgotten":
            self.last_forgetting = self.length
            for file_id in entry["file_ids"]:
                del self.arrivals[file_id]
                self.forgotten.add(file_id)
            return
        fields = {name: value for name, value in entry.items() if name != "event"}
        fields["arrived_on"] = date.fromisoformat(entry["arrived_on"])
        fields["options"] = ReadOptions(**entry["options"])
        arrival = Arrival(**fields)
        # A file that could not be opened is settled once it can.
        self.arrivals.pop(file_id_of(arrival.feed, arrival.file_name, None), None)
        if arrival.file_id in self.arrivals:
            self._replaced[arrival.reading] = self.arrivals[arrival.file_id]
        self.arrivals[arrival.file_id] = arrival
        self.readings[self.length] = arrival
        self.forgotten.discard(arrival.file_id)
