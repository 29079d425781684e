"""Find thousands of phrases in many texts at once, by hashing a few bytes after each space.

Polars' Aho-Corasick search takes over twice as long: it must run twice to tell both what matched
and where, and it builds its automaton anew each time.
"""

import sys
from dataclasses import dataclass
from itertools import pairwise
from typing import Self

import numpy as np
import polars as pl

from ..arrays import Flags, Indices, count_before
from ..hashing import SHORT_MULTIPLIER, ShortHashes
from .spelling import as_pattern

# What `as_pattern` makes of each byte. Without UTF-8's later bytes, a character has exactly one.
PLAIN = bytes(byte if bytes([byte]).isalnum() else ord(" ") for byte in range(256)).lower()
LATER_BYTES = bytes(range(0x80, 0xC0))
# A place stays in the running if its text agrees with some pattern's up to each of these lengths.
CHECKED_LENGTHS = (4, 5, 6, 8, 12, 16, 24, 32)
PADDING = max(CHECKED_LENGTHS)
BUCKET_BITS = 16


@dataclass(frozen=True)
class Letters:
    """Texts as one string of plain bytes.

    `origin` has the place of the space before each text, and of the one after the last.
    """

    letters: bytes
    origin: Indices

    @classmethod
    def of(cls, texts: pl.Series, padding: int) -> Self:
        texts = texts.cast(pl.String).fill_null("")
        joined = pl.concat([pl.Series([""]), texts, pl.Series([" " * padding])]).str.join(" ")
        widths = texts.str.len_chars().to_numpy().astype(np.int64) + 1
        letters = joined.cast(pl.Binary).item().translate(PLAIN, LATER_BYTES)
        return cls(letters, count_before(widths))

    def spaces(self) -> Indices:
        return np.flatnonzero(np.frombuffer(self.letters, np.uint8, self.origin[-1]) == ord(" "))

    def read(self, places: Indices, length: int = 4) -> ShortHashes:
        """The last four of so many bytes from each place on, as one number."""
        quads = np.ndarray(len(self.letters) - 3, np.uint32, self.letters, strides=(1,))
        return np.asarray(quads[length - 4 :][places])


def find_patterns(papers: pl.DataFrame, patterns: pl.Series) -> pl.DataFrame:
    """A row for each place where an `abstract` has a `name` whose `as_pattern` is a `pattern`."""
    patterns = patterns.filter(patterns.str.contains("[^ ].*[^ ]")).unique().sort()
    longest = np.max(patterns.str.len_bytes().to_numpy(), initial=PADDING)
    text = Letters.of(papers["abstract"], padding=longest)
    place, pattern = _likely_matches(text, patterns)
    row = np.searchsorted(text.origin, place, side="right") - 1
    start, length = pl.col("char_start"), pl.col("pattern").str.len_bytes().cast(pl.Int32) - 2
    return (
        papers.select("doc_id", "abstract")[row]
        .with_columns(
            pattern=patterns[pattern], char_start=(place - text.origin[row]).astype(np.int32)
        )
        .with_columns(char_end=start + length, name=pl.col("abstract").str.slice(start, length))
        .filter(as_pattern(pl.col("name")) == pl.col("pattern"))
    )


def _likely_matches(text: Letters, patterns: pl.Series) -> tuple[Indices, Indices]:
    """The place and the row of `patterns` of every match, and of a few near ones."""
    wanted = Letters.of(patterns, PADDING)
    length = patterns.str.len_bytes().to_numpy().astype(np.int64)
    opening, place = wanted.origin[:-1] + 1, text.spaces()
    seen, expected = np.zeros(len(place), np.uint32), np.zeros(len(patterns), np.uint32)
    pairs = []
    for checked, next_checked in pairwise([*CHECKED_LENGTHS, sys.maxsize]):
        seen = (seen + text.read(place, checked)) * SHORT_MULTIPLIER
        expected = (expected + wanted.read(opening, checked)) * SHORT_MULTIPLIER
        running = np.flatnonzero(_may_be_in(seen, expected[length >= checked]))
        place, seen = place[running], seen[running]
        ending = np.flatnonzero((length >= checked) & (length < next_checked))
        may_end = _may_be_in(seen, expected[ending])
        places = pl.DataFrame({"hash": seen[may_end], "place": place[may_end]})
        pairs.append(places.join(pl.DataFrame({"hash": expected[ending], "row": ending}), "hash"))
    place, row = pl.concat(pairs).select("place", "row").sort("place", "row").to_numpy().T
    ends_alike = text.read(place + length[row] - 4) == wanted.read(opening + length - 4)[row]
    return place[ends_alike], row[ends_alike]


def _may_be_in(hashes: ShortHashes, known: ShortHashes) -> Flags:
    is_taken = np.zeros(2**BUCKET_BITS, np.bool_)
    is_taken[known >> (32 - BUCKET_BITS)] = True
    return is_taken.take(hashes >> (32 - BUCKET_BITS))
