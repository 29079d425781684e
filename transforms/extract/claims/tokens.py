"""Sentences as one flat run of tokens, in which each name is a single token."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from ...arrays import Flags, Floats, Indices, opens_run
from ...splitting import Tokens, split_texts
from ..wordlists import any_of
from .vocabulary import EDGE, describe, tags, token_pattern


@cache
def code(tag: str) -> int:
    return tags().categories.to_list().index(tag)


def is_tagged(codes: NDArray[np.integer[Any]], *names: str) -> Flags:
    flags: Flags = codes == code(names[0])
    for name in names[1:]:
        flags |= codes == code(name)
    return flags


class Tagged:
    """A run of tagged elements, in which each sentence has an `edge` at either end."""

    tag: Indices
    sentence: Indices

    def has_tag(self, *names: str) -> Flags:
        return is_tagged(self._narrow_tag, *names)

    @cached_property
    def _narrow_tag(self) -> NDArray[np.int8]:
        """Bytes compare many times faster, and tags are compared hundreds of times."""
        return self.tag.astype(np.int8)

    @cached_property
    def edges(self) -> Indices:
        """Each sentence's first and last element."""
        return np.flatnonzero(self.has_tag("edge")).reshape(-1, 2)

    def near(self, origin: Indices, steps: Sequence[int] | Indices) -> Indices:
        """A column per step: the element that far from each, stopping at the sentence's edges."""
        first, last = self.edges.take(self.sentence[origin], axis=0).T
        near: Indices = np.add.outer(steps, origin).clip(first, last).T
        return near


@dataclass(frozen=True)
class TaggedTokens(Tokens, Tagged):
    """`sentence` is a row of `sentences`, and `use` one of `uses`, or -1 for what is no name.

    `start` and `end` are offsets in the abstract.
    """

    end: Indices
    use: Indices
    tag: Indices
    sentences: pl.DataFrame
    uses: pl.DataFrame

    def follows(self, *names: str) -> Flags:
        return np.roll(self.has_tag(*names), 1)

    def is_listed_in(self, wordlist: str) -> Flags:
        return self.matches(f"^{any_of('claims', wordlist)}$", "lower")

    def of_name(self, value: pl.Expr, otherwise: int) -> NDArray[Any]:
        """For each token, a value from its row of `uses`."""
        return np.append(self.uses.select(value).to_numpy(), otherwise)[self.use]

    @cached_property
    def value(self) -> Floats:
        return self.words["value"].fill_null(0).to_numpy()[self.word]

    @cached_property
    def stem(self) -> Indices:
        """A stable code for each token's word; for a name, the code of its tag."""
        stems = self.words["stem"].to_numpy().view(np.int64)[self.word]
        return np.where(self.use < 0, stems, self.tag)

    def text(self, first: Indices, last: Indices) -> pl.Series:
        sentences = self.sentences[self.sentence[first]]
        offset = pl.Series(self.start[first]) - pl.col("char_start")
        length = pl.Series(self.end[last] - self.start[first])
        return sentences.select(pl.col("text").str.slice(offset, length)).to_series()


def tokenise(sentences: pl.DataFrame, uses: pl.DataFrame) -> TaggedTokens:
    """Split `sentences`, which is not empty. `uses` comes from `find_occurrences`."""
    texts = EDGE + sentences["text"].str.replace_all(EDGE, " ", literal=True) + EDGE
    split = split_texts(texts, token_pattern())
    sentence, word, words = split.row, split.word, describe(split.spellings)

    # Offsets run through all of the sentences until the names are placed.
    _, end = split.offsets()
    start = end - words["text"].str.len_chars().to_numpy()[word]
    shift = end[opens_run(sentence)] - sentences["char_start"].to_numpy()
    use, last = _place_names(sentences.with_columns(shift=shift), uses, start, end)
    tag = words["tag"].to_physical().to_numpy().astype(np.int64)[word]
    # A metric taken for an existing name is still a metric, but LEVIR-CD only ends like one.
    is_compound = (uses["type"] == "dataset") & uses["name"].str.contains(r"...-\p{Lu}+$")
    is_name = np.append(((uses["role"] == "introduced") | is_compound).to_numpy(), False)[use]
    use[(tag == code("metric")) & (last == np.arange(len(word))) & ~is_name] = -1
    # A name's first token stands for all of it, so those that an earlier one covers go.
    covered_to = np.maximum.accumulate(np.r_[-1, last[:-1]])
    is_kept = covered_to < np.arange(len(word))

    is_dataset = (uses["type"] == "dataset").to_numpy()[use[use >= 0]]
    tag[use >= 0] = np.where(is_dataset, code("dataset"), code("method"))
    start, end = start - shift[sentence], end[last] - shift[sentence]
    arrays = {"word": word, "sentence": sentence, "start": start, "end": end, "use": use}
    kept = {name: array[is_kept] for name, array in arrays.items()}
    return TaggedTokens(words, tag=tag[is_kept], sentences=sentences, uses=uses, **kept)


def _place_names(
    sentences: pl.DataFrame, uses: pl.DataFrame, start: Indices, end: Indices
) -> tuple[Indices, Indices]:
    """For each token, the use of a name that it opens, and the last token of that name."""
    placed = uses.with_row_index("use").join(
        sentences.select("doc_id", "position", "shift"), on=["doc_id", "position"]
    )
    opening, closing = placed.select(pl.col("char_start", "char_end") + pl.col("shift"))
    first = np.searchsorted(end, opening.to_numpy(), side="right")
    fits = start[first] == opening.to_numpy()
    use, last = np.full(len(start), -1), np.arange(len(start))
    use[first[fits]] = placed["use"].to_numpy()[fits]
    last[first[fits]] = np.searchsorted(end, closing.to_numpy()[fits])
    return use, last
