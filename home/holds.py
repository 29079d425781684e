"""The files that the guard on overwrites has held, and why.

A reading is judged once, so that neither a rebuild nor a later file changes the verdict.
"""

import io
from pathlib import Path

import polars as pl

from .durable import write_atomically
from .layout import Home


def read_holds(home: Home) -> dict[int, str]:
    """The reason, by the journal entry that asked to read the file."""
    files = _folder(home).glob("[0-9]*.txt")
    return {int(file.stem): file.read_text(encoding="utf-8") for file in files}


def record_hold(home: Home, reading: int, reason: str, overwrites: pl.DataFrame) -> None:
    """The reason's lines after the first are examples, and `overwrites` has every text at stake."""
    overwrites.write_parquet(content := io.BytesIO())
    write_atomically(_folder(home) / f"{reading}.parquet", content.getvalue())
    write_atomically(_folder(home) / f"{reading}.txt", reason)


def read_overwrites(home: Home, reading: int) -> pl.DataFrame | None:
    """`position`, `before` and `after`; None once erased, and for an earlier release's hold."""
    file = _folder(home) / f"{reading}.parquet"
    return pl.read_parquet(file, glob=False) if file.exists() else None


def erase_examples(home: Home) -> None:
    for reading, reason in read_holds(home).items():
        write_atomically(_folder(home) / f"{reading}.txt", reason.partition("\n")[0])
    for file in _folder(home).glob("*.parquet"):
        file.unlink()


def _folder(home: Home) -> Path:
    return home.state / "holds"
