"""The archive: each input's bytes, once, under their SHA-256."""

import hashlib
import shlex
from collections.abc import Collection, Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from uuid import uuid4

from .durable import move_into_place
from .layout import Home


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


def holds(home: Home, sha256: str | None, size_bytes: int | None) -> bool:
    """Whether no byte seems lost. A file that could not be opened had none."""
    try:
        return sha256 is None or path_of(home, sha256).stat().st_size == size_bytes
    except FileNotFoundError:
        return False


def is_intact(home: Home, sha256: str) -> bool:
    try:
        with path_of(home, sha256).open("rb") as stream:
            return hashlib.file_digest(stream, "sha256").hexdigest() == sha256
    except OSError:
        return False


def set_aside(home: Home, sha256: str) -> None:
    """A damaged object then counts as lost, so that loading the original restores it."""
    with suppress(OSError):
        path_of(home, sha256).replace(path_of(home, f"{sha256}.damaged"))


def describe_loss(file_name: str) -> str:
    return (
        f"The archive has lost the bytes of {file_name}. Load the original again to restore them,"
        f" or drop the file with `paperhouse forget {shlex.quote(file_name)}`."
    )


def copy_in(home: Home, chunks: Iterable[bytes]) -> Copy:
    """Hash while copying, so that the name fits the bytes even if the source is changing."""
    path, digest = home.scratch / uuid4().hex, hashlib.sha256()
    try:
        with path.open("wb") as target:
            for chunk in chunks:
                digest.update(chunk)
                target.write(chunk)
            return Copy(path, digest.hexdigest(), target.tell())
    except UnreadableError:
        path.unlink()
        raise


def keep(home: Home, copy: Copy) -> None:
    target = path_of(home, copy.sha256)
    target.parent.mkdir(exist_ok=True)
    move_into_place(copy.path, target)


def keep_only(home: Home, hashes: Collection[str | None]) -> None:
    for path in path_of(home, "").glob("*"):
        if path.stem not in hashes:
            path.unlink()
