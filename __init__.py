"""Abstracts and PDFs of papers in, a checked DuckDB warehouse out."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING

from .home.errors import PaperhouseError
from .home.layout import Home

if TYPE_CHECKING:
    import duckdb

    from .warehouse.outcome import Outcome

__all__ = ["PaperhouseError", "connect", "run"]

# Set before any of these libraries is imported, and inherited by every process that we start.
os.environ["GX_ANALYTICS_ENABLED"] = "false"
os.environ["DAGSTER_DISABLE_TELEMETRY"] = "1"
os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"

PathLike = str | os.PathLike[str]


def run(
    paths: PathLike | Iterable[PathLike] = (),
    home: PathLike | None = None,
    *,
    feed: str | None = None,
    format: str | None = None,
    mapping: Mapping[str, str] | None = None,
    venue: str | None = None,
    year: int | None = None,
    encoding: str | None = None,
    cluster: str | None = None,
    accept: bool = False,
) -> Outcome:
    """Load files, folders and addresses into a home's warehouse, as `paperhouse run` does.

    A refused file is reported in the outcome. A run that fails raises `PaperhouseError`, and
    leaves the papers as they were.
    """
    from .home.addresses import locate
    from .orchestration.launch import Launcher
    from .transforms.options import ReadOptions

    listed = [paths] if isinstance(paths, str | os.PathLike) else paths
    options = ReadOptions(format, dict(mapping or {}), venue, year, encoding)
    launcher = Launcher(Home.locate(home), cluster=cluster)
    return launcher.run(map(locate, listed), feed, options, accept=accept)


def connect(home: PathLike | None = None) -> duckdb.DuckDBPyConnection:
    """A read-only connection to the latest publish. It never blocks a run."""
    from .warehouse.access import open_published

    return open_published(Home.locate(home))
