"""The files that the guard on overwrites has held, and why.

A reading is judged once, so that neither a rebuild nor a later file changes the verdict.
"""

from .durable import write_atomically
from .layout import Home


def read_holds(home: Home) -> dict[int, str]:
    """The reason, by the journal entry that asked to read the file."""
    files = (home.state / "holds").glob("[0-9]*.txt")
    return {int(file.stem): file.read_text(encoding="utf-8") for file in files}


def record_hold(home: Home, reading: int, reason: str) -> None:
    """The reason's lines after the first are examples."""
    write_atomically(home.state / "holds" / f"{reading}.txt", reason)


def erase_examples(home: Home) -> None:
    for reading, reason in read_holds(home).items():
        record_hold(home, reading, reason.partition("\n")[0])
