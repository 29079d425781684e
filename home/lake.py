"""The lake: each asset's tables as Parquet batches, and the manifest that lists them.

Replacing the manifest commits a change. The lake can be deleted and made again, so it is no stored
format: a manifest that does not parse, or an asset that has lost a file, is simply not done.
"""

import shutil
import time
from collections.abc import Iterator
from contextlib import suppress

from pydantic import BaseModel, ValidationError

from ..schema import table_named
from ..schema.declare import Table
from .durable import write_atomically
from .layout import Home
from .stored import Batches, Stored

LEDGER = Table("ledger", "One row per unit of work that an asset has done.", columns=[])


class Work(BaseModel):
    """What an asset has done for the next publish, or else for its last."""

    at: int = 0
    run_id: str = ""
    seconds: float = 0
    # Why an installed asset stopped short.
    fault: str | None = None
    # The rows checked and the rows that failed, by check.
    tally: dict[str, tuple[int, int]] = {}


class AssetState(BaseModel):
    version: str
    tables: dict[str, Batches]
    # When each input table had last changed, and the fingerprints of what else the asset reads,
    # at the time when it last caught up.
    seen: dict[str, int] = {}
    fingerprints: dict[str, str] = {}
    is_complete: bool = False
    work: Work = Work()


class Manifest(BaseModel):
    clock: int = 0
    published: int = 0
    assets: dict[str, AssetState] = {}


class Lake:
    """Only the holder of the home's lock may change it."""

    def __init__(self, home: Home) -> None:
        self.root = home.lake
        self._manifest_file = self.root / "manifest.json"
        self.manifest = Manifest()
        with suppress(FileNotFoundError, ValidationError):
            self.manifest = Manifest.model_validate_json(self._manifest_file.read_bytes())

    def tick(self) -> int:
        """A moment later than any in this lake, or in one that it has replaced."""
        self.manifest.clock = max(self.manifest.clock + 1, time.time_ns() // 1000)
        return self.manifest.clock

    def commit(self) -> None:
        write_atomically(self._manifest_file, self.manifest.model_dump_json())

    def stored(self, asset: str, name: str) -> Stored:
        tables = self.manifest.assets[asset].tables
        if name == LEDGER.name:
            return Stored(self.root, LEDGER, tables[name])
        ledger = self.stored(asset, LEDGER.name) if LEDGER.name in tables else None
        return Stored(self.root, table_named(name), tables[name], ledger)

    def parts(self, name: str) -> list[Stored]:
        """A table as each asset that writes to it has it. Most tables have one writer."""
        writers = (asset for asset, state in self.manifest.assets.items() if name in state.tables)
        return [self.stored(asset, name) for asset in writers]

    def table(self, name: str) -> Stored:
        """Empty, and never changed, if its asset has not run."""
        absent = Stored(self.root, table_named(name), Batches(folder=name))
        return next(iter(self.parts(name)), absent)

    def every_table(self) -> Iterator[tuple[str, Stored]]:
        for asset, state in self.manifest.assets.items():
            yield from ((asset, self.stored(asset, name)) for name in state.tables)

    def drop_damaged_assets(self) -> None:
        for asset, stored in list(self.every_table()):
            paths = stored.paths(stored.files.batches + stored.files.deletions)
            if not all(path.exists() for path in paths):
                self.manifest.assets.pop(asset, None)

    def sweep(self) -> None:
        """Delete the files that the manifest does not list, and the folders that this empties."""
        listed = {
            path
            for _, stored in self.every_table()
            for path in stored.paths(stored.files.batches + stored.files.deletions)
        }
        for path in set(self.root.glob("*/*/*")) - listed:
            path.unlink()
        for folder in set(self.root.glob("*/*")) - {path.parent for path in listed}:
            folder.rmdir()

    def delete(self) -> None:
        self._manifest_file.unlink(missing_ok=True)
        shutil.rmtree(self.root, ignore_errors=True)
        self.manifest = Manifest()
