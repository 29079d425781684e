"""Which files a path or a watched folder stands for, and their feeds and dates."""

import os
import re
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime
from pathlib import Path
from stat import S_ISREG
from typing import Any

from .addresses import Address, Location
from .archive import UnreadableError
from .layout import Home
from .settings import Settings

STANDARD_INPUT = Path("-")
CHUNK_BYTES = 1 << 20
TEMPORARY = re.compile(
    r"^[.#]|^~\$|~$|\.(?:tmp|temp|part|partial|crdownload|download|filepart|swp|lock)$"
    r"|^(?:thumbs\.db|desktop\.ini|__macosx|__pycache__)$",
    re.IGNORECASE,
)
DATE_IN_NAME = re.compile(r"(?<!\d)((?:19|20)\d\d)([-_.]?)(\d\d)\2(\d\d)(?!\d)")


@dataclass(frozen=True)
class Source:
    path: Path
    feed: str

    @property
    def name(self) -> str:
        return "stdin" if self.path == STANDARD_INPUT else _printable(self.path.name)

    def arrived_on(self) -> date:
        """The date in the file's name, else its modification date, else today."""
        for year, _, month, day in DATE_IN_NAME.findall(self.name):
            with suppress(ValueError):
                return date(int(year), int(month), int(day))
        # A clock that was set wrong must not let the file outrank every later one.
        now, modified = time.time(), self._modified()
        return (
            datetime.fromtimestamp(now if modified is None else min(now, modified))
            .astimezone()
            .date()
        )

    @property
    def key(self) -> str:
        """The name under which its signature is remembered."""
        return str(self.path)

    def signature(self) -> list[Any] | None:
        """What changes whenever a file does; None for a stream, which is never the same twice."""
        if self.path == STANDARD_INPUT:
            return None
        try:
            stat = self.path.stat()
        except OSError:
            return []
        if not S_ISREG(stat.st_mode):
            return None
        return [stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns, stat.st_ino]

    def chunks(self) -> Iterator[bytes]:
        try:
            stream = sys.stdin.buffer if self.path == STANDARD_INPUT else self.path.open("rb")
        except FileNotFoundError:
            raise UnreadableError(f"There is no such file: {self.path}. Check the path.") from None
        except OSError as error:
            raise UnreadableError(f"It cannot be opened: {error.strerror}.") from error
        try:
            with stream:
                while chunk := stream.read(CHUNK_BYTES):
                    yield chunk
        except OSError as error:
            raise UnreadableError(f"It cannot be read: {error.strerror or error}.") from error

    def _modified(self) -> float | None:
        with suppress(OSError):
            return self.path.stat().st_mtime
        return None


def named_sources(home: Home, paths: Iterable[Location], feed: str | None) -> Iterator[Source]:
    """The files that the user named, and those under the folders that they named."""
    for path in paths:
        if isinstance(path, Address):
            from .remote_sources import remote_sources

            yield from remote_sources(path, feed)
            continue
        if path == STANDARD_INPUT:
            yield Source(path, feed or "stdin")
            continue
        # Not `resolve`: a link keeps its own name and folder.
        absolute = Path(os.path.normpath(path.expanduser().absolute()))
        for file in _files_under(absolute, home) if os.path.isdir(absolute) else [absolute]:  # noqa: PTH112
            yield Source(file, feed or _feed_of(file, home))


def watched_folders(home: Home, settings: Settings) -> list[Path]:
    return [home.root / Path(name).expanduser() for name in settings.inbox.watch]


def watched_sources(home: Home, settings: Settings, *, settled_only: bool) -> list[Source]:
    """The files in the inbox and the watched folders, optionally those that stopped growing."""
    folders = [home.inbox, *watched_folders(home, settings)]
    quiet = settings.inbox.settle_seconds if settled_only else 0
    return [
        source
        for source in named_sources(home, [each for each in folders if each.is_dir()], feed=None)
        if not _changed_within(source.path, quiet)
    ]


def _files_under(folder: Path, home: Home) -> Iterator[Path]:
    try:
        entries = sorted(folder.iterdir())
    except OSError:
        # Opening it will fail too, and so it is refused by name.
        yield folder
        return
    for entry in entries:
        if TEMPORARY.search(entry.name) or entry.resolve() == home.root:
            continue
        if not entry.is_dir():
            if entry.is_file() or not entry.exists():
                yield entry
        elif not (entry.is_symlink() and _leads_back(entry)):
            yield from _files_under(entry, home)


def _leads_back(link: Path) -> bool:
    return any(parent.resolve().is_relative_to(link.resolve()) for parent in link.parents)


def _feed_of(file: Path, home: Home) -> str:
    folder = file.parent.resolve()
    if home.inbox in folder.parents:
        return _printable(folder.relative_to(home.inbox).parts[0])
    return _printable(file.parent.name) or "root"


def _changed_within(file: Path, seconds: float) -> bool:
    try:
        # Copying tools set the modification time back, but cannot set the change time.
        return 0 <= time.time() - file.stat().st_ctime < seconds
    except OSError:
        return False


def _printable(name: str) -> str:
    return os.fsencode(name).decode(errors="replace")
