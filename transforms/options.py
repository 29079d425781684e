"""What a user may tell the readers about a file, and how a reader turns a file down."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class ReadOptions:
    """Overrides of a reader's guesses. The journal keeps them, so a rebuild reads alike."""

    format: str | None = None
    mapping: dict[str, str] = field(default_factory=dict)
    venue: str | None = None
    year: int | None = None
    encoding: str | None = None


class RefusedFileError(Exception):
    """The file cannot be read at all. The message gives the cause and what to do next."""
