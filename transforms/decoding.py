"""Turn bytes into text. chardet names the encoding, unless the user has."""

import codecs
import io
from typing import IO

import chardet
from chardet import EncodingEra

from .options import RefusedFileError

# With the code pages of DOS and mainframes too, chardet takes some Windows files for one of those.
ERAS = EncodingEra.MODERN_WEB | EncodingEra.LEGACY_ISO | EncodingEra.LEGACY_MAC
# A sample cannot tell these from Windows-1252, which is far more common.
LOOK_ALIKES = ("iso8859-1", "iso8859-15")
# For a file that was joined from parts in both, by its main encoding. These are never detected.
MIXTURES = {"utf-8": "utf-8+windows-1252", "windows-1252": "windows-1252+utf-8"}


def _as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error("paperhouse.mixture", _as_windows_1252)


class DecodedStream(io.TextIOWrapper):
    """A seekable stream's text, with U+FFFD for what cannot be decoded and its own line ends."""

    def __init__(self, stream: IO[bytes], encoding: str | None = None) -> None:
        name = standard_name(encoding or _detect(stream))
        self.encoding_name = name.partition("+")[0]
        codec, errors = ("utf-8", "paperhouse.mixture") if "+" in name else (name, "replace")
        super().__init__(stream, codec, errors, newline="")

    def close(self) -> None:
        """The stream belongs to the caller."""


def standard_name(encoding: str) -> str:
    if encoding in MIXTURES.values():
        return encoding
    try:
        "".encode(encoding)
    except (LookupError, ValueError):
        raise RefusedFileError(
            f"--encoding {encoding} names no text encoding, such as utf-8 or windows-1250."
        ) from None
    return codecs.lookup(encoding).name.removesuffix("-sig").replace("cp125", "windows-125")


def _detect(stream: IO[bytes]) -> str:
    start = stream.read(chardet.DEFAULT_MAX_BYTES + 1)
    stream.seek(0)
    found = chardet.detect(start, encoding_era=ERAS, exclude_encodings=LOOK_ALIKES)["encoding"]
    # A file that begins in ASCII may go on in UTF-8.
    return "utf-8" if found in (None, "ascii") else str(found)
