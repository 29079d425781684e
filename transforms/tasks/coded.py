"""Texts as arrays with a number for each word, in which NumPy searches faster than Polars can."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import polars as pl
from numpy.typing import NDArray

from ..arrays import Indices, count_before
from ..hashing import Hashes

ONLY_WORDS = bytes(byte if chr(byte).isalnum() else ord(" ") for byte in range(256))
FIRST_BYTES = np.array([256**count - 1 for count in range(9)], np.uint64)
LAST_BYTE_SHIFT = 56
# So many empty words part the texts, which is further than anything looks ahead or back.
GAP = 12


@dataclass(frozen=True)
class CodedText:
    """Many texts as one. A word follows each sign, so after ", " comes an empty one, of code 0."""

    doc_ids: pl.Series
    written: bytes  # in lower case, with a byte for each character
    letters: bytes  # the same, as `searchable` writes it
    offsets: Indices  # of the sign before each word
    words: Hashes  # its first eight letters, with its length added to the last
    first_words: Indices  # of each text

    @classmethod
    def of(cls, doc_ids: pl.Series, texts: pl.Series) -> Self:
        texts = texts.cast(pl.String).fill_null("")
        joined = (" " * GAP).join(["", *texts.to_list(), ""])
        written = joined.encode("ascii", "replace").lower()
        letters = written.translate(ONLY_WORDS)
        signs = np.flatnonzero(np.frombuffer(letters, np.uint8) == ord(" "))
        starts = GAP - 1 + count_before(texts.str.len_chars().to_numpy() + GAP)[:-1]
        return cls(
            doc_ids, written, letters, signs, _words(letters, signs), signs.searchsorted(starts)
        )

    def signs(self, positions: Indices) -> NDArray[np.uint8]:
        """The character before each of these words."""
        return np.frombuffer(self.written, np.uint8)[self.offsets[positions]]

    def endings(self, positions: Indices, length: int) -> Hashes:
        """The last letters of these words."""
        eights = _eights(self.letters)[self.offsets[positions + 1] - 8]
        return eights >> np.uint64(8 * (8 - length))

    def rows(self, positions: Indices) -> Indices:
        return self.first_words.searchsorted(positions, side="right") - 1

    def runs(self, firsts: Indices, ends: Indices) -> pl.DataFrame:
        """Each run of words from `first` to before `end`, with its doc_id and offsets."""
        rows = self.rows(firsts)
        text_starts = self.offsets[self.first_words][rows]
        return pl.DataFrame(
            {
                "doc_id": self.doc_ids.gather(rows),
                "first": firsts,
                "end": ends,
                "char_start": (self.offsets[firsts] - text_starts).astype(np.int32),
                "char_end": (self.offsets[ends] - text_starts - 1).astype(np.int32),
            }
        )


def codes_of(words: list[str]) -> Hashes:
    """Those of single words."""
    text = CodedText.of(pl.Series(range(len(words))), pl.Series(words, dtype=pl.String))
    return text.words[text.first_words]


def first_letters(words: Hashes, count: int) -> Hashes:
    """The codes without their lengths and later letters."""
    shortened: Hashes = words & FIRST_BYTES[count]
    return shortened


def cut(letters: bytes, starts: Indices, ends: Indices) -> pl.Series:
    pieces = [letters[a:b] for a, b in zip(starts.tolist(), ends.tolist(), strict=True)]
    return pl.Series(pieces, dtype=pl.Binary).cast(pl.String)


def _words(letters: bytes, signs: Indices) -> Hashes:
    """The code of the word after each sign. In place, as there are millions."""
    lengths = np.diff(signs)
    lengths -= 1
    words = _eights(letters + bytes(8))[1:][signs[:-1]]
    words &= FIRST_BYTES.take(lengths, mode="clip")
    lengths <<= LAST_BYTE_SHIFT
    words += lengths.view(np.uint64)
    return words


def _eights(letters: bytes) -> Hashes:
    """The eight bytes from each offset, as a number."""
    return np.ndarray(len(letters) - 7, "<u8", letters, strides=(1,))
