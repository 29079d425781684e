"""Turn bytes into text. chardet names the encoding, unless the user has."""

import codecs
import io
from typing import IO

import chardet

from .options import RefusedFileError

# With the DOS and ISO code pages too, chardet takes more Windows files for one of those.
ERAS = chardet.EncodingEra.MODERN_WEB | chardet.EncodingEra.LEGACY_MAC
# For a file that was joined from parts in each. It is only ever named, never detected.
MIXTURE = "utf-8+windows-1252"

codecs.register_error(
    MIXTURE,
    lambda error: (error.object[error.start : error.end].decode("cp1252", "replace"), error.end),  # type: ignore[attr-defined]
)


class DecodedStream(io.TextIOWrapper):
    """A seekable stream's text, with U+FFFD for what cannot be decoded and its own line ends."""

    def __init__(self, stream: IO[bytes], encoding: str | None = None) -> None:
        self.encoding_name = standard_name(encoding or _detect(stream))
        codec, errors = (
            ("utf-8", MIXTURE) if encoding == MIXTURE else (self.encoding_name, "replace")
        )
        super().__init__(stream, codec, errors, newline="")

    def close(self) -> None:
        """The stream belongs to the caller."""


def standard_name(encoding: str) -> str:
    if encoding == MIXTURE:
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
    found = chardet.detect(start, encoding_era=ERAS, exclude_encodings=["iso8859-1"])["encoding"]
    # A file that begins in ASCII may go on in UTF-8.
    return "utf-8" if found in (None, "ascii") else str(found)
