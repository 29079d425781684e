"""Read one file: unpack it, tell each member's format, and number the records throughout."""

import logging
from collections.abc import Iterator
from typing import IO

import polars as pl

from ..options import ReadOptions, RefusedFileError
from .containers import LimitError, Member, members
from .file_names import edition_in
from .formats import BINARY_FORMATS, READERS, choose_format
from .gathering import chunks
from .input_file import InputFile, RawRecord
from .standardise import standardise
from .vocabulary import TEXT_FIELDS, vocabulary_for

log = logging.getLogger(__name__)

MOST_FIELDS_NAMED = 30


def read(stream: IO[bytes], options: ReadOptions | None = None, name: str = "") -> "FileRecords":
    """Start to read a seekable binary file. This and the batches raise only RefusedFileError."""
    return FileRecords(stream, options or ReadOptions(), name)


class FileRecords:
    """A file's records, and what was learnt about it, which is final once they are all read."""

    def __init__(self, stream: IO[bytes], options: ReadOptions, name: str) -> None:
        vocabulary_for("common", tuple(options.mapping.items()))
        self._options, self._name = options, name
        self._formats: dict[str, None] = {}
        self._encodings: dict[str, None] = {}
        self._fields: set[str] = set()
        self.mapping: dict[str, str] = {}
        self.notes: list[str] = []
        self.batches: Iterator[pl.DataFrame] = self._numbered(self._read_members(stream))

    @property
    def format(self) -> str | None:
        return ", ".join(self._formats) or None

    @property
    def encoding(self) -> str | None:
        return ", ".join(self._encodings) or None

    @property
    def fields(self) -> list[str]:
        return sorted(self._fields)

    def _numbered(self, batches: Iterator[pl.DataFrame]) -> Iterator[pl.DataFrame]:
        first = 1
        for batch in _refusing_failure(batches):
            positions = pl.int_range(first, first + batch.height, dtype=pl.Int64, eager=True)
            yield batch.with_columns(position=positions)
            first += batch.height

    def _read_members(self, stream: IO[bytes]) -> Iterator[pl.DataFrame]:
        first_refusal, any_read = None, False
        for member in members(stream):
            try:
                yield from self._read_member(member)
                any_read = True
            except RefusedFileError as refusal:
                if not member.name or isinstance(refusal, LimitError):
                    raise
                # A member that cannot be read stands in the quarantine as one record.
                name = member.name.encode(errors="replace").decode()
                message = f"the archive's file {name} was not read: {refusal}"
                first_refusal = first_refusal or message
                self.notes.append(message[0].upper() + message[1:])
                source = InputFile(stream, ReadOptions(), self.notes)
                for chunk in chunks(iter([RawRecord(None, name, error=message)]), source):
                    yield standardise(chunk, source, {})
        if not any_read:
            raise RefusedFileError(first_refusal or "it is an empty archive. Pack it again.")

    def _read_member(self, member: Member) -> Iterator[pl.DataFrame]:
        if isinstance(member.stream, RefusedFileError):
            raise member.stream
        edition = edition_in(member.name) or edition_in(self._name)
        source = InputFile(
            member.stream, self._options, self.notes, named_edition=edition, member=member.name
        )
        name = choose_format(source)
        if name == "html" and (member.name or self._name).lower().endswith(".pdf"):
            raise RefusedFileError(
                "it is a web page under a PDF's name, as a login or an error leaves. "
                "Download the PDF again."
            )
        names: set[str] = set()
        found: set[str] = set()
        held: list[pl.DataFrame] = []
        has_parsed = False
        for chunk in chunks(READERS[name](source), source):
            names |= chunk.names
            found.update(source.vocabulary.candidates(chunk.names))
            held.append(standardise(chunk, source, self.mapping))
            has_parsed = has_parsed or held[-1]["error"].has_nulls()
            # The first batch waits for a sign that these are papers, so that a refusal is clean.
            if found.intersection(TEXT_FIELDS) or len(held) > 1:
                self._remember(name, source, names)
                yield from held
                held.clear()
        if has_parsed:
            _require_fields(source, found, names)
        yield from held
        self._remember(name, source, names)

    def _remember(self, name: str, source: InputFile, names: set[str]) -> None:
        self._fields |= names
        self._formats[name] = None
        if name not in BINARY_FORMATS:
            self._encodings[source.text.encoding] = None


def _refusing_failure(batches: Iterator[pl.DataFrame]) -> Iterator[pl.DataFrame]:
    """A reader's own fault costs the file. Otherwise one odd file would fail every later run."""
    try:
        yield from batches
    except (RefusedFileError, OSError, MemoryError):
        raise
    except (Exception, pl.exceptions.PanicException) as error:
        log.exception("A reader failed")
        raise RefusedFileError(f"the reader failed on it: {error!r}.") from error


def _require_fields(source: InputFile, found: set[str], names: set[str]) -> None:
    listed = ", ".join(name[:60] for name in sorted(names)[:MOST_FIELDS_NAMED]) or "none"
    for field, name in source.vocabulary.chosen.items():
        if field not in found:
            raise RefusedFileError(
                f"--map {field}={name} names a field that it does not have. Its fields: {listed}."
            )
    if not found.intersection(TEXT_FIELDS):
        raise RefusedFileError(
            f"no field looks like a title or an abstract. Its fields: {listed}. "
            "Name the right one with --map abstract=FIELD."
        )
    if "abstract" not in found and not source.is_pdf:
        source.note(
            "No field looks like an abstract. Export again with abstracts, or name the field "
            "with --map abstract=FIELD."
        )
