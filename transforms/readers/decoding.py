"""Turn bytes into text, a block at a time, with every kind of line end as a newline."""

import codecs
import io
import re
from collections.abc import Iterator
from itertools import chain
from typing import IO

from ..options import RefusedFileError
from . import limits

HEAD_BYTES = 256 * 1024
BLOCK_BYTES = 4 * limits.MB
BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8",
}
FENCE = re.compile(r"^```\w*$", re.MULTILINE)
COLOUR_CODE = re.compile(r"\x1b\[[\d;]*m")
# Apostrophes and dashes as Excel for Mac saves them, which Windows-1252 reads as capitals.
MAC_PUNCTUATION = re.compile(rb"[a-z]\xd5[a-z ]|[a-z\d ][\xd0\xd1][\d ]|[a-z][\xd0\xd1][a-z]")
WINDOWS_PUNCTUATION = re.compile(rb"[a-z]\x92[a-z ]|\x93[A-Za-z]|[\d ][\x96\x97][\d ]")
CONTROL_CHARACTERS = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f\ufffd]")


def _read_as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error("paperhouse.windows-1252", _read_as_windows_1252)


class Text:
    """A stream's text. `head` is there to be sniffed; the whole can be walked through once."""

    def __init__(self, stream: IO[bytes]) -> None:
        self._stream = stream
        start = stream.read(HEAD_BYTES)
        self.encoding = _encoding_of(start)
        self.is_mixed = False
        codec = "utf-8" if self.encoding == "windows-1252" else self.encoding
        self._decoder = codecs.getincrementaldecoder(codec)()
        self._stray_bytes = "paperhouse.windows-1252" if codec == "utf-8" else "replace"
        self._newlines = io.IncrementalNewlineDecoder(None, translate=True)
        self.fits_in_head = len(start) < HEAD_BYTES
        self.head = self._decode(start, final=self.fits_in_head)
        # A chat assistant's answer comes in a code fence, which is no part of the data.
        self._is_fenced = self.head.lstrip().startswith("```")
        self.head = self._unfenced(self.head)
        sample = self.head[:8192]
        if len(CONTROL_CHARACTERS.findall(sample)) > len(sample) / 20:
            raise RefusedFileError(
                "it holds binary data, not text. Export the papers as CSV, RIS, BibTeX or JSON."
            )
        if self.fits_in_head and not self.head.strip():
            raise RefusedFileError("it is empty. Export or download it again.")

    def blocks(self) -> Iterator[str]:
        yield self.head
        if not self.fits_in_head:
            while block := self._stream.read(BLOCK_BYTES):
                yield self._unfenced(self._decode(block, final=False))
            yield self._decode(b"", final=True)

    def line_batches(self) -> Iterator[list[str]]:
        """Whole lines. An endless one is cut just past the record limit, to bound memory."""
        rest = ""
        blocks = self.blocks()
        # The head is small: joined to the next block, most files make a single batch.
        for block in chain([next(blocks) + next(blocks, "")], blocks):
            lines = block.split("\n")
            lines[0] = (rest + lines[0])[: limits.RECORD_SIZE + 1]
            rest = lines.pop()
            if lines:
                yield lines
        if rest:
            yield [rest]

    def lines(self) -> Iterator[tuple[int, str]]:
        return enumerate(chain.from_iterable(self.line_batches()), start=1)

    def whole(self) -> str:
        blocks, size = [], 0
        for block in self.blocks():
            size += len(block)
            if size > limits.DOCUMENT_SIZE:
                raise RefusedFileError(
                    f"it is one document of more than {limits.DOCUMENT_SIZE // limits.MB} MB. "
                    "Split it, or convert it to JSON Lines or CSV, which may have any size."
                )
            blocks.append(block)
        return "".join(blocks)

    def _unfenced(self, text: str) -> str:
        return FENCE.sub("", text) if self._is_fenced else text

    def _decode(self, block: bytes, final: bool) -> str:
        state = self._decoder.getstate()
        try:
            text = self._decoder.decode(block, final)
        except UnicodeDecodeError:
            self._decoder.setstate(state)
            self._decoder.errors = self._stray_bytes
            self.is_mixed = self.encoding != "windows-1252"
            text = self._decoder.decode(block, final)
        text = COLOUR_CODE.sub("", text) if "\x1b" in text else text
        # A Windows program that writes "\r\n" in text mode ends its lines in "\r\r\n".
        text = text.replace("\r\r\n", "\n") if "\r" in text else text
        # Files joined with `cat` have a byte order mark at each seam.
        return self._newlines.decode(text.replace("\ufeff", ""), final)


def _encoding_of(start: bytes) -> str:
    for mark, encoding in BYTE_ORDER_MARKS.items():
        if start.startswith(mark):
            return encoding
    even, odd = start[0:4096:2], start[1:4096:2]
    if odd.count(0) > len(odd) / 2 > even.count(0) * 5:
        return "utf-16-le"
    if even.count(0) > len(even) / 2 > odd.count(0) * 5:
        return "utf-16-be"
    try:
        codecs.getincrementaldecoder("utf-8")().decode(start, len(start) < HEAD_BYTES)
    except UnicodeDecodeError:
        return _legacy_encoding_of(start)
    return "utf-8"


def _legacy_encoding_of(start: bytes) -> str:
    text = start.decode("utf-8", "replace")
    stray = text.count("\ufffd")
    if len(text) - len(text.encode("ascii", "ignore")) > 2 * stray:
        return "utf-8"
    # Detectors misjudge English with a few accents, so they see only text in other scripts.
    if stray < len(text) / 8:
        is_mac = len(MAC_PUNCTUATION.findall(start)) > len(WINDOWS_PUNCTUATION.findall(start))
        return "mac-roman" if is_mac else "windows-1252"
    from charset_normalizer import from_bytes

    guess = from_bytes(start[: start.rfind(b"\n") + 1] or start).best()
    return guess.encoding.replace("_", "-") if guess else "windows-1252"
