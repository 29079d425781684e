"""What a format's reader is given, and the two shapes in which it hands records back."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import IO, Any

import polars as pl

from ..decoding import DecodedStream
from ..options import ReadOptions
from . import limits
from .file_names import Edition
from .text_blocks import ZEROS, Text
from .vocabulary import Vocabulary, vocabulary_for

# Zero bytes that cut into a record, unlike those on a line after it.
ZEROS_IN_TEXT = re.compile(rf"[^\0\n]{ZEROS}|\0\n+[^\0\n]")


@dataclass
class RawRecord:
    """One record under the source's own field names, or the reason why it cannot be parsed."""

    line: int | None
    raw_text: str
    fields: dict[str, Any] = field(default_factory=dict)
    error: str | None = None

    def checked(self) -> "RawRecord":
        """The record, or an error in its place if it is too large or partly zeroed."""
        text = self.raw_text
        if len(text) > limits.RECORD_SIZE:
            error = f"the record is larger than the limit of {limits.RECORD_SIZE // limits.MB} MB"
        elif ZEROS in text and (self.error or ZEROS_IN_TEXT.search(text)):
            error = "a stretch of the record is zero bytes, as a crash or a broken copy leaves"
        else:
            return self
        return RawRecord(self.line, text.replace(ZEROS, "\0")[: limits.EXCERPT_SIZE], error=error)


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
    named_edition: Edition | None = None
    lists_decisions: bool = False
    # Its path in an archive, if it is in one.
    member: str = ""
    is_pdf: bool = False
    has_full_text: bool = False

    @cached_property
    def text(self) -> Text:
        return Text(DecodedStream(self.stream, self.options.encoding), self.note)

    @property
    def vocabulary(self) -> Vocabulary:
        return vocabulary_for(self.dialect, tuple({**self.guesses, **self.options.mapping}.items()))

    def note(self, message: str) -> None:
        if message not in self.notes:
            self.notes.append(message)
