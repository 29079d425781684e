"""Failures, put into words that a user can act on."""

import errno
import os
import shutil
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .layout import Home

OUT_OF_SPACE = [os.strerror(code) for code in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)] + [
    "disk is full"
]
NEARLY_FULL_BYTES = 4_000_000


class PaperhouseError(Exception):
    """Its message names the cause and what to do next, and is shown without a traceback."""


def describe_fault(error: BaseException, home: "Home") -> str:
    """Word an error of the system or of a library. DuckDB passes on only the system's text."""
    text = str(error).split("\n")[0]
    # SQLite, under Dagster, has several other words for a full disk.
    unnamed = OUT_OF_SPACE[0] if _is_nearly_full(home) else None
    if cause := next((cause for cause in OUT_OF_SPACE if cause in text), unnamed):
        return (
            f"The disk of {home.root} has no room ({cause}). The warehouse is as it was;"
            " free some space and run again."
        )
    if "Out of Memory" in text:
        return f"{text}. Raise memory_limit in {home.settings_file}."
    if "sqlite3." in text:
        return (
            f"Dagster's history in {home.dagster} cannot be used: {text}. Free some space, or"
            " else delete that folder, which holds none of your data; then run again."
        )
    if "parquet" in text.lower():
        return f"A file in {home.lake} is damaged ({text}). `paperhouse rebuild` makes it again."
    if isinstance(error, OSError):
        return f"{error.filename or home.root}: {error.strerror or text}."
    return f"{type(error).__name__}: {text}. The details are in {home.log}."


def _is_nearly_full(home: "Home") -> bool:
    return home.root.is_dir() and shutil.disk_usage(home.root).free < NEARLY_FULL_BYTES
