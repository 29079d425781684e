"""Split a column of texts into numbered tokens, so that string work is done once a spelling."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from .arrays import Flags, Indices, expand_ranges


@dataclass(frozen=True)
class Split:
    """An element per token, in reading order: the `row` of its text, and its row in `spellings`."""

    row: Indices
    word: Indices
    spellings: pl.Series

    def offsets(self) -> tuple[Indices, Indices]:
        """Each token's start and end, counted through all texts, if the pattern skips nothing."""
        width = self.spellings.str.len_chars().to_numpy().astype(np.int64)[self.word]
        end = np.cumsum(width)
        return end - width, end


@dataclass(frozen=True)
class Tokens:
    """Arrays with an element per token, and `words`, which describes each distinct spelling.

    `word` is a row of `words`, so a test of a word runs once however often the word is used.
    """

    words: pl.DataFrame
    word: Indices
    sentence: Indices
    start: Indices

    def __len__(self) -> int:
        return len(self.word)

    def where(self, test: pl.Expr) -> Flags:
        return self.words.select(test.fill_null(False)).to_series().to_numpy().take(self.word)

    def is_one_of(self, *words: str) -> Flags:
        return self.where(pl.col("lower").is_in(words))

    def matches(self, pattern: str, column: str = "text") -> Flags:
        return self.where(pl.col(column).str.contains(pattern))


def split_texts(texts: pl.Series, pattern: str) -> Split:
    """The matches of any pattern."""
    return _number_tokens(texts.str.extract_all(pattern))


def split_within_words(texts: pl.Series, pattern: str) -> Split:
    """The matches of a pattern, none of which may reach past a space.

    It is run on each distinct stretch between spaces once, and they are under a tenth of all.
    """
    stretches = _number_tokens(texts.str.split(" ", inclusive=True))
    inner = split_texts(stretches.spellings, pattern)
    counts = np.bincount(inner.row, minlength=len(stretches.spellings))
    stops = np.cumsum(counts)
    stretch, places = expand_ranges((stops - counts)[stretches.word], stops[stretches.word])
    return Split(stretches.row[stretch], inner.word[places], inner.spellings)


def _number_tokens(lists: pl.Series) -> Split:
    """The tokens of a column that has a list of them for each text."""
    rows = np.repeat(np.arange(len(lists)), lists.list.len().fill_null(0).to_numpy())
    return Split(rows, *number_distinct(lists.explode().drop_nulls()))


def number_distinct(texts: pl.Series) -> tuple[Indices, pl.Series]:
    """Each text's row among the distinct ones, and those, in the order in which they appear."""
    encoded = texts.rechunk().to_arrow().dictionary_encode(null_encoding="encode")
    # By way of Polars, since Arrow's own `to_numpy` imports pandas.
    numbers = pl.Series(encoded.indices, dtype=pl.Int64).to_numpy()
    return numbers, pl.Series(encoded.dictionary, dtype=pl.String)
