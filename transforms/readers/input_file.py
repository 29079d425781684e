"""What a format's reader is given, and the two shapes in which it hands records back."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import IO, Any

import polars as pl

from ..options import ReadOptions
from . import limits
from .decoding import Text
from .vocabulary import Vocabulary, vocabulary_for


@dataclass
class RawRecord:
    """One record under the source's own field names, or the reason why it cannot be parsed."""

    line: int | None
    raw_text: str
    fields: dict[str, Any] = field(default_factory=dict)
    error: str | None = None

    def within_limits(self) -> "RawRecord":
        if len(self.raw_text) <= limits.RECORD_SIZE:
            return self
        error = f"the record is larger than the limit of {limits.RECORD_SIZE // limits.MB} MB"
        return RawRecord(self.line, self.raw_text[: limits.EXCERPT_SIZE], error=error)


@dataclass
class Rows:
    """Many flat records at once: a column of text, or of lists of text, for each source field."""

    lines: pl.Series
    raw_texts: pl.Series
    values: pl.DataFrame


Records = Iterator[RawRecord | Rows]


@dataclass
class InputFile:
    """One unpacked file. Its reader sets `dialect` when the fields have a producer's own tags."""

    stream: IO[bytes]
    options: ReadOptions
    notes: list[str]
    dialect: str = "common"
    # The venue and year of a heading above a table.
    heading: dict[str, str] = field(default_factory=dict)
    guesses: dict[str, str] = field(default_factory=dict)

    @cached_property
    def text(self) -> Text:
        return Text(self.stream)

    @property
    def vocabulary(self) -> Vocabulary:
        return vocabulary_for(self.dialect, tuple({**self.guesses, **self.options.mapping}.items()))

    def note(self, message: str) -> None:
        if message not in self.notes:
            self.notes.append(message)
