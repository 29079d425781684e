"""The history of fetches: where each feed stands, and how its last attempt ended."""

from dataclasses import asdict, dataclass, field
from typing import Any

from filelock import FileLock, Timeout

from .durable import append_to_log, read_log
from .history import now
from .home import Home


@dataclass(frozen=True)
class Fetch:
    """One step of a fetch. `cursor` is the client's own, and holds for this `search` alone."""

    feed: str
    search: str
    cursor: dict[str, Any]
    error: str | None = None
    at: str = field(default_factory=now)


def fetch_lock(home: Home) -> FileLock:
    """One fetch at a time, which also keeps a home within each service's rate."""
    return FileLock(home.root / ".fetch.lock")


def is_being_fetched(home: Home) -> bool:
    try:
        with fetch_lock(home).acquire(blocking=False):
            return False
    except Timeout:
        return True


def log_fetch(home: Home, fetch: Fetch) -> None:
    append_to_log(home.state / "fetches.jsonl", [asdict(fetch)])


def read_fetches(home: Home) -> list[Fetch]:
    return [Fetch(**entry) for entry in read_log(home.state / "fetches.jsonl")]
