"""Where a text names a shipped task.

Runs of words are sifted by their hashes, which is faster than Polars' `find_many` and
`extract_many`. The few that pass are then compared in full.
"""

from functools import cache

import numpy as np
import polars as pl
from numpy.typing import NDArray

from .taxonomy import ONLY_WORDS, spellings

# The words of so much text stay in the processor's cache.
BATCH_BYTES = 150_000
SLOT_BITS, MIXER = 17, np.uint64(0x9E3779B97F4A7C15)
GOES_ON, ENDS = 1, 2
FIRST_BYTES = np.array([256**count - 1 for count in range(9)], np.uint64)


def find_wordings(texts: pl.DataFrame) -> pl.DataFrame:
    """A row for each wording in each `text`, with its offsets and the columns of `spellings`.

    `is_inside` marks one that is part of another task's, as in "3D object detection".
    """
    written = texts["text"].cast(pl.String).fill_null("")
    rows, starts, runs = [], [], []
    step = 1 + BATCH_BYTES * len(texts) // (1 + int(written.str.len_bytes().sum()))
    for first in range(0, max(len(texts), 1), step):
        batch = written[first : first + step].to_list()
        letters, offsets = _joined(batch)
        begins, ends = _likely_runs(letters)
        row = offsets.searchsorted(begins, side="right") - 1
        rows.append(first + row)
        starts.append(begins - offsets[row])
        runs += [letters[a : b + 1] for a, b in zip(begins.tolist(), ends.tolist(), strict=True)]
    start, end = pl.col("char_start"), pl.col("char_end")
    # Later documents reach further, so one running maximum serves all.
    reach = pl.col("doc_id").cast(pl.Int64) * 2**32 + end
    return (
        pl.DataFrame(
            {
                "doc_id": texts["doc_id"].gather(np.concatenate(rows)),
                "char_start": np.concatenate(starts).astype(np.int32),
                "spelling": pl.Series(runs, dtype=pl.Binary).cast(pl.String),
            }
        )
        .join(spellings(), on="spelling")
        .with_columns(char_end=start + pl.col("spelling").str.len_bytes().cast(pl.Int32) - 2)
        .sort("doc_id", start, -end)
        .with_columns(is_inside=(reach <= reach.cum_max().shift()).fill_null(False))
        .drop("spelling")
    )


def _joined(texts: list[str]) -> tuple[bytes, NDArray[np.int64]]:
    """The texts as `searchable` writes them, parted by a run of spaces, and where each begins."""
    gap = " " * (len(_sieves()) + 8)
    letters = f" {gap.join(texts)}{gap}".encode("ascii", "replace").translate(ONLY_WORDS)
    return letters, np.cumsum([0, *(len(text) + len(gap) for text in texts)])


def _likely_runs(letters: bytes) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """The offsets of the spaces before and after each run of words that may be a spelling."""
    spaces, words = _words(letters)
    sieves, begins, ends = _sieves(), [], []
    hashes = words[: -len(sieves)] * MIXER
    firsts = np.arange(len(hashes))
    for length, sieve in enumerate(sieves, 1):
        marks = sieve.take(_slots(hashes))
        whole = firsts.compress(marks >= ENDS)
        kept = np.flatnonzero((marks & GOES_ON).view(bool))
        begins.append(whole)
        ends.append(whole + length)
        if not len(kept):
            break
        firsts = firsts[kept]
        hashes = (hashes[kept] + words[firsts + length]) * MIXER
    return spaces[np.concatenate(begins)], spaces[np.concatenate(ends)]


def _words(letters: bytes) -> tuple[NDArray[np.int64], NDArray[np.uint64]]:
    """Where the spaces are, and a number for the word after each: its length and first letters."""
    spaces = np.flatnonzero(np.frombuffer(letters, np.uint8) == ord(" "))
    lengths = np.diff(spaces)
    eights = np.ndarray(len(letters), "<u8", letters + bytes(7), strides=(1,))
    words = eights[spaces[:-1]]
    words &= FIRST_BYTES.take(lengths, mode="clip")
    words += lengths.view(np.uint64)
    return spaces, words


def _slots(hashes: NDArray[np.uint64]) -> NDArray[np.int64]:
    return (hashes >> (64 - SLOT_BITS)).view(np.int64)


@cache
def _sieves() -> NDArray[np.uint8]:
    """For each number of words, the slots of the hashes at which a spelling ends or goes on."""
    known = spellings()["spelling"]
    _, words = _words("".join(known).encode())
    counts = known.str.count_matches(" ").to_numpy().astype(np.int64)
    firsts, hashes = counts.cumsum() - counts, np.zeros(len(known), np.uint64)
    sieves = np.zeros((counts.max() - 1, 2**SLOT_BITS), np.uint8)
    for length, sieve in enumerate(sieves, 1):
        hashes = (hashes + words.take(firsts + length - 1, mode="clip")) * MIXER
        sieve[_slots(hashes[counts - 1 > length])] |= GOES_ON
        sieve[_slots(hashes[counts - 1 == length])] |= ENDS
    return sieves
