"""Writes that survive a crash: whole files by rename, and append-only logs."""

import json
import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any
from uuid import uuid4

from .errors import PaperhouseError


def flush(path: Path) -> None:
    """Force a file, or a folder's list of names, onto the disk."""
    if os.name == "nt" and path.is_dir():
        return
    descriptor = os.open(path, os.O_RDWR if os.name == "nt" else os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def move_into_place(source: Path, target: Path) -> None:
    """Replace the target in one step: after a crash it is wholly old or wholly new."""
    flush(source)
    source.replace(target)
    flush(target.parent)


def write_atomically(path: Path, content: str | bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.{uuid4().hex}.partial")
    try:
        partial.write_bytes(content.encode() if isinstance(content, str) else content)
        move_into_place(partial, path)
    finally:
        partial.unlink(missing_ok=True)


def append_to_log(path: Path, entries: Iterable[Mapping[str, Any]]) -> None:
    """Add JSON lines to a log. The caller makes sure that nobody else is writing to it."""
    lines = "".join(json.dumps(entry, default=str) + "\n" for entry in entries)
    if not lines:
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("a+b") as log:
        log.seek(max(log.tell() - 1, 0))
        if log.read(1) not in (b"", b"\n"):
            # A crash tore the last line; what it held was never acted on.
            log.seek(0)
            log.truncate(log.read().rfind(b"\n") + 1)
        log.write(lines.encode())
        log.flush()
        os.fsync(log.fileno())


def read_log(path: Path) -> list[dict[str, Any]]:
    """A log's entries, without a last line that a crash left unfinished."""
    if not path.exists():
        return []
    entries = []
    for number, line in enumerate(path.read_bytes().split(b"\n")[:-1], start=1):
        try:
            entries.append(json.loads(line))
        except ValueError:
            raise PaperhouseError(
                f"{path}, line {number}, is damaged. Restore the file from a backup."
            ) from None
    return entries
