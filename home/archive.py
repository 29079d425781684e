"""The archive: each input's bytes, once, under their SHA-256."""

import hashlib
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO
from uuid import uuid4

from .durable import move_into_place
from .errors import PaperhouseError
from .layout import Home

CHUNK_BYTES = 1 << 20


class UnreadableError(Exception):
    """The fault lies with the input, as opposed to the disk that the home is on."""


@dataclass(frozen=True)
class Copy:
    """Bytes copied into the scratch folder, and not yet kept."""

    path: Path
    sha256: str
    size_bytes: int


def path_of(home: Home, sha256: str) -> Path:
    return home.raw / "objects" / sha256


def open_file(home: Home, sha256: str, file_name: str) -> BinaryIO:
    try:
        return path_of(home, sha256).open("rb")
    except FileNotFoundError:
        raise PaperhouseError(
            f"The archive has lost the bytes of {file_name}. Restore {path_of(home, sha256)} from"
            f" a backup, or drop the file with `paperhouse forget {file_name}`."
        ) from None


def copy_in(home: Home, source: BinaryIO) -> Copy:
    """Hash while copying, so that the name fits the bytes even if the source is changing."""
    path, digest = home.scratch / uuid4().hex, hashlib.sha256()
    with path.open("wb") as target:
        while chunk := _read(source):
            digest.update(chunk)
            target.write(chunk)
        return Copy(path, digest.hexdigest(), target.tell())


def keep(home: Home, copy: Copy) -> None:
    target = path_of(home, copy.sha256)
    target.parent.mkdir(exist_ok=True)
    move_into_place(copy.path, target)


def keep_only(home: Home, hashes: Collection[str | None]) -> None:
    for path in path_of(home, "").glob("*"):
        if path.name not in hashes:
            path.unlink()


def _read(source: BinaryIO) -> bytes:
    try:
        return source.read(CHUNK_BYTES)
    except OSError as error:
        raise UnreadableError(error.strerror or str(error)) from error
