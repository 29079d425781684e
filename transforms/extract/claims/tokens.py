"""Sentences as one flat run of tokens, in which each name is a single token."""

from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np
import polars as pl
from numpy.typing import NDArray

from ...splitting import number_tokens
from .vocabulary import EDGE, describe, tags, token_pattern

Indices = NDArray[np.int64]
Flags = NDArray[np.bool_]
Floats = NDArray[np.float64]


def code(tag: str) -> int:
    return _codes()[tag]


def is_tagged(codes: Indices, *names: str) -> Flags:
    wanted = np.zeros(len(_codes()), np.bool_)
    wanted[[code(name) for name in names]] = True
    return wanted[codes]


def latest(flags: Flags) -> Indices:
    """For each element, the last flagged one at or before it."""
    return np.maximum.accumulate(np.where(flags, np.arange(len(flags)), 0))


def earliest(flags: Flags) -> Indices:
    """For each element, the first flagged one at or after it."""
    return len(flags) - 1 - latest(flags[::-1])[::-1]


@dataclass(frozen=True)
class TaggedTokens:
    """Arrays with an element per token. Each sentence has an `edge` token at either end.

    `word` is a row of `words`, `sentence` one of `sentences`, and `use` one of `uses`, or -1 for a
    token that is no name. `start` and `end` are offsets in the abstract.
    """

    sentences: pl.DataFrame
    words: pl.DataFrame
    uses: pl.DataFrame
    word: Indices
    sentence: Indices
    use: Indices
    tag: Indices
    start: Indices
    end: Indices

    def has_tag(self, *names: str) -> Flags:
        return is_tagged(self.tag, *names)

    def follows(self, *names: str) -> Flags:
        return np.roll(self.has_tag(*names), 1)

    def where(self, test: pl.Expr) -> Flags:
        return self.words.select(test.fill_null(False)).to_series().to_numpy()[self.word]

    @cached_property
    def stem(self) -> Indices:
        """A stable code for each token's word; for a name, the code of its tag."""
        stems = self.words["stem"].to_numpy().view(np.int64)[self.word]
        return np.where(self.use < 0, stems, self.tag)

    @cached_property
    def edges(self) -> Indices:
        """Each sentence's first and last token."""
        return np.flatnonzero(self.has_tag("edge")).reshape(-1, 2)

    def near(self, token: Indices, steps: Indices) -> Indices:
        """A column per step: the token that far from each one, stopping at the sentence's edges."""
        edges = self.edges[self.sentence[token]]
        near: Indices = np.clip(token[:, None] + steps, edges[:, :1], edges[:, 1:])
        return near

    def text(self, first: Indices, last: Indices) -> pl.Series:
        sentences = self.sentences[self.sentence[first]]
        offset = pl.Series(self.start[first]) - pl.col("char_start")
        length = pl.Series(self.end[last] - self.start[first])
        return sentences.select(pl.col("text").str.slice(offset, length)).to_series()


def tokenise(sentences: pl.DataFrame, uses: pl.DataFrame) -> TaggedTokens:
    """Split `sentences`, which is not empty. `uses` comes from `find_occurrences`."""
    texts = EDGE + sentences["text"].str.replace_all(EDGE, " ", literal=True) + EDGE
    split = number_tokens(texts.str.extract_all(token_pattern()))
    sentence, word, spellings = split.row, split.word, split.spellings
    words = describe(spellings)

    # Offsets run through all of the sentences until the names are placed.
    end = np.cumsum(spellings.str.len_chars().to_numpy().astype(np.int64)[word])
    start = end - words["text"].str.len_chars().to_numpy()[word]
    shift = end[np.diff(sentence, prepend=-1) > 0] - sentences["char_start"].to_numpy()
    use, last = _place_names(sentences.with_columns(shift=shift), uses, start, end)
    tag = words["tag"].to_physical().to_numpy().astype(np.int64)[word]
    # A metric taken for an existing method or data set is still a metric.
    is_introduced = np.append((uses["role"] == "introduced").to_numpy(), False)[use]
    use[(tag == code("metric")) & (last == np.arange(len(word))) & ~is_introduced] = -1
    is_kept = np.maximum.accumulate(np.r_[-1, last[:-1]]) < np.arange(len(word))

    is_dataset = (uses["type"] == "dataset").to_numpy()[use[use >= 0]]
    tag[use >= 0] = np.where(is_dataset, code("dataset"), code("method"))
    start, end = start - shift[sentence], end[last] - shift[sentence]
    arrays = (array[is_kept] for array in (word, sentence, use, tag, start, end))
    return TaggedTokens(sentences, words, uses, *arrays)


def _place_names(
    sentences: pl.DataFrame, uses: pl.DataFrame, start: Indices, end: Indices
) -> tuple[Indices, Indices]:
    """For each token, the use of a name that it opens, and the last token of that name."""
    placed = uses.with_row_index("use").join(
        sentences.select("doc_id", "position", "shift"), on=["doc_id", "position"]
    )
    opening = (placed["char_start"] + placed["shift"]).to_numpy()
    first = np.searchsorted(end, opening, side="right")
    fits = start[first] == opening
    use, last = np.full(len(start), -1), np.arange(len(start))
    use[first[fits]] = placed["use"].to_numpy()[fits]
    last[first[fits]] = np.searchsorted(end, (placed["char_end"] + placed["shift"]).to_numpy())[
        fits
    ]
    return use, last


@cache
def _codes() -> dict[str, int]:
    return {name: position for position, name in enumerate(tags().categories)}
