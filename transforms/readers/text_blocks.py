"""A file's text, a block at a time, with every kind of line end as a newline."""

import re
from collections.abc import Callable, Iterator
from itertools import chain

from ..decoding import DecodedStream
from ..options import RefusedFileError
from . import limits

HEAD_SIZE = 256 * 1024
BLOCK_SIZE = 4 * limits.MB
FENCE = re.compile(r"^```\w*$", re.MULTILINE)
COLOUR_CODE = re.compile(r"\x1b\[[\d;]*m")
CONTROL_CHARACTERS = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f\ufffd]")
# What a crash or a broken download leaves in place of the data.
ZEROS = "\0" * 64
ZEROED = re.compile(f"{ZEROS}\0*+")
ZEROS_BEFORE_LINE = re.compile(rf"^{ZEROED.pattern}(?!\n)", re.MULTILINE)


class Text:
    """`head` is there to be sniffed; the whole can be walked through once."""

    def __init__(self, stream: DecodedStream, note: Callable[[str], None]) -> None:
        self._stream = stream
        self._note = note
        self.has_zeros = False
        self.encoding = stream.encoding_name
        if self.encoding != "utf-8":
            note(f"It was read as {self.encoding}. If letters look wrong, use --encoding NAME.")
        start = self._read(HEAD_SIZE)
        self.fits_in_head = len(start) < HEAD_SIZE
        # A chat assistant's answer comes in a code fence, which is no part of the data.
        self._is_fenced = start.lstrip("\ufeff \t\r\n").startswith("```")
        self.head = self._tidied(start)
        sample = ZEROED.sub("", self.head[:8192])
        if len(CONTROL_CHARACTERS.findall(sample)) > max(8, len(sample) / 20):
            raise RefusedFileError(
                f"it holds binary data, not {self.encoding} text. Export the papers as CSV, RIS, "
                "BibTeX or JSON, or name the file's encoding with --encoding."
            )
        if self.fits_in_head and not self.head.replace("\0", "").strip():
            raise RefusedFileError("it is empty. Export or download it again.")

    def blocks(self) -> Iterator[str]:
        yield self.head
        while block := self._read(BLOCK_SIZE):
            yield self._tidied(block)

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

    def _read(self, size: int) -> str:
        """A block ends with its line, so that no pattern is cut in two."""
        try:
            return self._stream.read(size) + self._stream.readline(limits.MB)
        except UnicodeError as error:
            raise RefusedFileError(
                f"it is not {self.encoding} text ({error}). Name another encoding with --encoding."
            ) from None

    def _tidied(self, text: str) -> str:
        if "\ufffd" in text:
            self._note(
                f"Some characters are not valid {self.encoding}, and stand as \ufffd. "
                "If the file has another encoding, name it with --encoding."
            )
        # Files joined with `cat` have a byte order mark at each seam.
        text = text.replace("\ufeff", "")
        if "\r" in text:
            # A Windows program that writes "\r\n" in text mode ends its lines in "\r\r\n".
            text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
        if "\0" in text and ZEROS in text:
            self.has_zeros = True
            self._note("A stretch of it is zero bytes, so records may be missing. Copy it again.")
            text = ZEROS_BEFORE_LINE.sub("", text)
        if "\x1b" in text:
            text = COLOUR_CODE.sub("", text)
        return FENCE.sub("", text) if self._is_fenced else text
