"""Split a column of texts into numbered tokens, so that string work is done once a spelling."""

from dataclasses import dataclass

import numpy as np
import polars as pl
from numpy.typing import NDArray

Indices = NDArray[np.int64]


@dataclass(frozen=True)
class Split:
    """An element per token, in reading order: the `row` of its text, and its row in `spellings`."""

    row: Indices
    word: Indices
    spellings: pl.Series


def split_within_words(texts: pl.Series, pattern: str) -> Split:
    """The matches of a pattern, none of which may reach past a space.

    It is run on each distinct stretch between spaces once, and they are under a tenth of all.
    """
    stretches = number_tokens(texts.str.split(" ", inclusive=True))
    inner = number_tokens(stretches.spellings.str.extract_all(pattern))
    counts = np.bincount(inner.row, minlength=len(stretches.spellings))
    lengths = counts[stretches.word]
    # From a stretch's place among all tokens to its place among the distinct stretches' tokens.
    shift = np.cumsum(counts)[stretches.word] - np.cumsum(lengths)
    places = np.arange(lengths.sum()) + np.repeat(shift, lengths)
    return Split(np.repeat(stretches.row, lengths), inner.word[places], inner.spellings)


def number_tokens(lists: pl.Series) -> Split:
    """The tokens of a column that has a list of them for each text."""
    rows = np.repeat(np.arange(len(lists)), lists.list.len().fill_null(0).to_numpy())
    return Split(rows, *number_distinct(lists.explode().drop_nulls()))


def number_distinct(texts: pl.Series) -> tuple[Indices, pl.Series]:
    """Each text's row among the distinct ones, and those, in the order in which they appear."""
    encoded = texts.rechunk().to_arrow().dictionary_encode(null_encoding="encode")
    # By way of Polars, since Arrow's own `to_numpy` imports pandas.
    numbers = pl.Series(encoded.indices, dtype=pl.Int64).to_numpy()
    return numbers, pl.Series(encoded.dictionary, dtype=pl.String)
