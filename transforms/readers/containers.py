"""Open compressed files and archives, and name the binary formats that we do not read."""

import bz2
import gzip
import io
import lzma
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import IO, Any, cast

from ..options import RefusedFileError
from . import limits
from .vocabulary import data_file

DAMAGE = (OSError, EOFError, zlib.error, lzma.LZMAError, zipfile.BadZipFile, tarfile.TarError)
# zipfile reports passwords, unknown methods and broken names with these.
ZIP_FAULTS = (*DAMAGE, RuntimeError, ValueError, OverflowError)
DECOMPRESSORS: dict[bytes, Callable[[IO[bytes]], Any]] = {
    b"\x1f\x8b": gzip.open,
    b"\xfd7zXZ\x00": lzma.open,
    **{b"BZh%d" % level: bz2.open for level in range(1, 10)},
}
WORD_TEXT = "word/document.xml"


class LimitError(RefusedFileError):
    """A limit on the whole file, which stops it even when one member of an archive meets it."""


@dataclass
class Member:
    """A plain file, or why it cannot be opened. Outside an archive, it has no name."""

    name: str
    stream: IO[bytes] | RefusedFileError


def members(stream: IO[bytes]) -> Iterator[Member]:
    size = stream.seek(0, io.SEEK_END)
    stream.seek(0)
    return _Unpacker(size).members("", stream, depth=0)


def is_word_file(stream: IO[bytes]) -> bool:
    with zipfile.ZipFile(stream) as archive:
        names = archive.namelist()
    stream.seek(0)
    return WORD_TEXT in names


def peek(stream: IO[bytes], size: int = 512) -> bytes:
    start = stream.read(size)
    stream.seek(0)
    return start


class _Unpacker:
    def __init__(self, size: int) -> None:
        by_ratio = max(limits.RATIO_APPLIES_FROM, size * limits.PACKING_RATIO)
        self._allowance = min(limits.UNPACKED_SIZE, by_ratio)
        self._unpacked = [0] * (limits.ARCHIVE_DEPTH + 1)
        self._count = 0

    def members(self, name: str, stream: IO[bytes], depth: int) -> Iterator[Member]:
        try:
            yield from self._open(name, stream, depth)
        except LimitError:
            raise
        except RefusedFileError as refusal:
            yield Member(name, refusal)
        except ZIP_FAULTS as error:
            yield Member(name, _damaged(error))

    def _open(self, name: str, stream: IO[bytes], depth: int) -> Iterator[Member]:
        self._count += 1
        if self._count > limits.ARCHIVE_MEMBERS or depth > limits.ARCHIVE_DEPTH:
            raise LimitError(
                f"it holds more than {limits.ARCHIVE_MEMBERS:,} files, or archives more than "
                f"{limits.ARCHIVE_DEPTH} deep. Unpack it and give the folder."
            )
        start = peek(stream)
        for signature, decompress in DECOMPRESSORS.items():
            if start.startswith(signature):
                yield from self.members(name, self._metered(decompress(stream), depth), depth + 1)
                return
        if start.startswith((b"PK\x03\x04", b"PK\x05\x06")):
            yield from self._open_zip(name, stream, depth)
        elif start[257:262] == b"ustar" and b"\0" in start[:257]:
            yield from self._open_tar(name, stream, depth)
        else:
            _refuse_known_binary(start)
            yield Member(name, stream)

    def _open_zip(self, name: str, stream: IO[bytes], depth: int) -> Iterator[Member]:
        with zipfile.ZipFile(stream) as archive:
            self.check(sum(info.file_size for info in archive.infolist()))
            names = set(archive.namelist())
            for document in data_file("binaries")["zipped"]:
                if document["member"] in names:
                    raise RefusedFileError(document["message"])
            if names & {WORD_TEXT, "xl/workbook.xml", "xl/workbook.bin", "META-INF/manifest.xml"}:
                stream.seek(0)
                yield Member(name, stream)
                return
            for info in archive.infolist():
                path = f"{name}/{info.filename}".lstrip("/") or "(unnamed)"
                if info.filename.endswith("/") or _is_system_file(info.filename):
                    continue
                try:
                    inner = archive.open(info)
                except ZIP_FAULTS as error:
                    yield Member(path, _damaged(error))
                else:
                    yield from self.members(path, self._metered(inner, depth), depth + 1)

    def _open_tar(self, name: str, stream: IO[bytes], depth: int) -> Iterator[Member]:
        with tarfile.open(fileobj=stream, mode="r:") as archive:
            for info in archive:
                inner = archive.extractfile(info) if info.isfile() else None
                if inner and not _is_system_file(info.name):
                    path = f"{name}/{info.name}".lstrip("/") or "(unnamed)"
                    yield from self.members(path, self._metered(inner, depth), depth + 1)

    def _metered(self, stream: IO[bytes], depth: int) -> IO[bytes]:
        def count(size: int) -> None:
            self._unpacked[depth] += size
            self.check(self._unpacked[depth])

        return cast(IO[bytes], io.BufferedReader(_Metered(stream, count), 64 * 1024))

    def check(self, size: int) -> None:
        if size > self._allowance:
            raise LimitError(
                f"it unpacks to more than {self._allowance // limits.MB:,} MB, the limit for an "
                "archive of its size. If it really holds papers, unpack it first."
            )


class _Metered(io.RawIOBase):
    """Counts what a decompressor puts out, and words its failures."""

    def __init__(self, stream: IO[bytes], count: Callable[[int], None]) -> None:
        self._stream = stream
        self._count = count

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def tell(self) -> int:
        return self._stream.tell()

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        # Seeking ahead unpacks too, so it goes through the meter.
        while whence == io.SEEK_END and self.readinto(bytearray(limits.MB)):
            pass
        return self._stream.seek(offset, whence)

    def readinto(self, buffer: Any) -> int:
        try:
            data = self._stream.read(len(buffer))
        except DAMAGE as error:
            raise _damaged(error) from None
        self._count(len(data))
        buffer[: len(data)] = data
        return len(data)


def _damaged(error: Exception) -> RefusedFileError:
    if "encrypted" in str(error):
        return RefusedFileError("it is locked with a password. Unpack it first.")
    return RefusedFileError(f"its compressed data is damaged or cut off ({error}). Copy it again.")


def _is_system_file(name: str) -> bool:
    path = PurePosixPath(name)
    hidden = path.name.startswith("._") or path.name in (".DS_Store", "Thumbs.db", "desktop.ini")
    return hidden or "__MACOSX" in path.parts


def _refuse_known_binary(start: bytes) -> None:
    for kind in data_file("binaries")["signed"]:
        if start.startswith(tuple(text.encode("latin-1") for text in kind["signatures"])):
            raise RefusedFileError(kind["message"])
