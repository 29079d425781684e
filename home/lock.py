"""One writer at a time, under an OS lock that dies with its process."""

import shutil
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from .errors import PaperhouseError
from .layout import Home
from .migrations import migrate, stored_version


@contextmanager
def writing(home: Home, say: Callable[[str], None] = lambda _: None) -> Iterator[None]:
    """Hold the home's lock, with the home created, up to date and clear of a crash's leavings."""
    stored_version(home)
    try:
        home.root.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise PaperhouseError(
            f"{home.root} cannot be used as a home: {error.strerror}. Choose another with --home."
        ) from error
    lock = _lock(home)
    try:
        lock.acquire(blocking=False)
    except Timeout:
        say(f"Another run is writing to {home.root}; waiting for it to finish.")
        lock.acquire()
    try:
        migrate(home)
        shutil.rmtree(home.scratch, ignore_errors=True)
        home.scratch.mkdir(parents=True, exist_ok=True)
        yield
    finally:
        shutil.rmtree(home.scratch, ignore_errors=True)
        lock.release()


def is_being_written(home: Home) -> bool:
    if not home.root.is_dir():
        return False
    try:
        with _lock(home).acquire(blocking=False):
            return False
    except Timeout:
        return True
    except OSError:
        return _is_held_as_a_reader_sees_it(home)


def _is_held_as_a_reader_sees_it(home: Home) -> bool:
    """filelock needs write access, which a read-only server may lack."""
    if sys.platform != "win32":
        import fcntl

        try:
            with Path(_lock(home).lock_file).open("rb") as file:
                fcntl.flock(file, fcntl.LOCK_SH | fcntl.LOCK_NB)
        except OSError as error:
            return isinstance(error, BlockingIOError)
    return False


def _lock(home: Home) -> FileLock:
    return FileLock(home.root / ".lock")
