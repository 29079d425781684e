"""Failures, put into words that a user can act on."""

import errno
import os

from .layout import Home

OUT_OF_SPACE = [os.strerror(code) for code in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)]


class PaperhouseError(Exception):
    """Its message names the cause and what to do next, and is shown without a traceback."""


def describe_fault(error: BaseException, home: Home) -> str:
    """Word an error of the system or of a library. DuckDB passes on only the system's text."""
    text = str(error).split("\n")[0]
    if cause := next((cause for cause in OUT_OF_SPACE if cause in text), None):
        return (
            f"The disk of {home.root} has no room ({cause}). The warehouse is as it was;"
            " free some space and run again."
        )
    if "Out of Memory" in text:
        return f"{text}. Raise memory_limit in {home.settings_file}."
    if isinstance(error, OSError):
        return f"{error.filename or home.root}: {error.strerror or text}."
    return f"{type(error).__name__}: {text}. The details are in {home.log}."
