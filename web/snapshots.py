"""The latest publish, opened once and shared by all requests until the next one lands."""

from collections.abc import Hashable
from functools import lru_cache
from threading import Lock
from typing import Any

import duckdb

from ..home.layout import Home
from ..reports.cell_values import fetch_records
from ..warehouse.access import open_published
from ..warehouse.statements import statement

Row = dict[str, Any]

REMEMBERED_QUERIES = 64


class Snapshot:
    """One publish. It stays open for as long as a request holds it, and blocks no run."""

    def __init__(self, home: Home) -> None:
        self.stamp = publish_stamp(home)
        self._db = db = open_published(home)
        # The cache must not refer to self, or a replaced file would stay open until a collection.
        self._cached = lru_cache(REMEMBERED_QUERIES)(
            lambda query, **parameters: _fetch(db, query, parameters)
        )

    def rows(self, query: str, /, **parameters: object) -> list[Row]:
        """The rows of `sql/web/<query>.sql`."""
        return _fetch(self._db, query, parameters)

    def row(self, query: str, /, **parameters: object) -> Row | None:
        return next(iter(self.rows(query, **parameters)), None)

    def remembered(self, query: str, /, **parameters: Hashable) -> list[Row]:
        """For queries over the whole corpus: a publish never changes. The rows are shared."""
        return self._cached(query, **parameters)

    def cursor(self) -> duckdb.DuckDBPyConnection:
        return self._db.cursor()


class Snapshots:
    def __init__(self, home: Home) -> None:
        self._home = home
        self._lock = Lock()
        self._latest: Snapshot | None = None

    def latest(self) -> Snapshot:
        with self._lock:
            if not self._latest or self._latest.stamp != publish_stamp(self._home):
                self._latest = Snapshot(self._home)
            return self._latest


def publish_stamp(home: Home) -> str:
    """Text that differs after each publish; empty before the first."""
    try:
        stat = home.warehouse.stat()
    except OSError:
        return ""
    return f"{stat.st_ino:x}-{stat.st_mtime_ns:x}-{stat.st_size:x}"


def _fetch(db: duckdb.DuckDBPyConnection, query: str, parameters: dict[str, Any]) -> list[Row]:
    with db.cursor() as cursor:
        return list(fetch_records(cursor.execute(statement(f"web/{query}"), parameters)))
