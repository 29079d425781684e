"""The history of fetches: how each attempt ended."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field

from filelock import FileLock, Timeout

from .creation import create_home
from .durable import append_to_log, read_log
from .history import now
from .layout import Home


@dataclass(frozen=True)
class Fetch:
    feed: str
    papers: int
    error: str | None = None
    at: str = field(default_factory=now)


@contextmanager
def fetching(home: Home, say: Callable[[str], None]) -> Iterator[None]:
    """One fetch at a time, which also keeps a home within each service's rate."""
    create_home(home)
    if is_being_fetched(home):
        say(f"Another fetch into {home.root} is under way; waiting for it to finish.")
    with _lock(home):
        home.cache.mkdir(exist_ok=True)
        yield


def is_being_fetched(home: Home) -> bool:
    try:
        with _lock(home).acquire(blocking=False):
            return False
    except Timeout:
        return True


def _lock(home: Home) -> FileLock:
    return FileLock(home.root / ".fetch.lock")


def log_fetch(home: Home, fetch: Fetch) -> None:
    append_to_log(home.state / "fetches.jsonl", [asdict(fetch)])


def read_fetches(home: Home) -> list[Fetch]:
    return [Fetch(**entry) for entry in read_log(home.state / "fetches.jsonl")]
