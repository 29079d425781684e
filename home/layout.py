"""Where everything lies in a home folder."""

import os
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from .errors import PaperhouseError

DEFAULT_HOME = "paperhouse-data"
# With one slash, as a `Path` leaves it.
REMOTE = re.compile(r"([a-z][a-z\d]+):/", re.IGNORECASE)


@dataclass(frozen=True)
class Home:
    root: Path

    @classmethod
    def locate(cls, folder: str | os.PathLike[str] | None = None) -> Self:
        """The given folder, else `PAPERHOUSE_HOME`, else `./paperhouse-data`."""
        chosen = folder or os.environ.get("PAPERHOUSE_HOME") or DEFAULT_HOME
        if remote := REMOTE.match(os.fspath(chosen)):
            raise PaperhouseError(
                f"The home must be a folder on this machine, not at {remote[1]}://, since a run"
                " needs locks and renames. Files to load and exports may be remote."
            )
        return cls(Path(chosen).expanduser().resolve())

    @property
    def raw(self) -> Path:
        return self.root / "raw"

    @property
    def journal(self) -> Path:
        return self.raw / "journal.jsonl"

    @property
    def journal_copy(self) -> Path:
        """The journal as it was last published."""
        return self.state / "journal-as-published.jsonl"

    @property
    def state(self) -> Path:
        return self.root / "state"

    @property
    def inbox(self) -> Path:
        return self.root / "inbox"

    @property
    def settings_file(self) -> Path:
        return self.root / "paperhouse.toml"

    @property
    def corrections(self) -> Path:
        return self.root / "corrections.csv"

    @property
    def views(self) -> Path:
        return self.root / "views"

    @property
    def expectations(self) -> Path:
        return self.root / "expectations"

    @property
    def warehouse(self) -> Path:
        return self.root / "warehouse.duckdb"

    @property
    def format_file(self) -> Path:
        return self.root / "format-version"

    @property
    def log(self) -> Path:
        return self.root / "logs" / "paperhouse.log"

    @property
    def dagster(self) -> Path:
        return self.root / "dagster"

    @property
    def cache(self) -> Path:
        """What can be made again, and needs no backup."""
        return self.root / "cache"

    @property
    def scratch(self) -> Path:
        """The lock holder's unfinished files; the next holder empties it."""
        return self.cache / "scratch"

    @property
    def lake(self) -> Path:
        return self.root / "lake"
