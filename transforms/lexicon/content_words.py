"""The words that a key phrase may have, as arrays, and the ids of the phrases that they make."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import polars as pl
from numpy.typing import NDArray

from ..arrays import Flags, Indices, opens_run
from ..hashing import SHORT_MULTIPLIER, ShortHashes
from .word_classes import LONGEST_WORD


@dataclass(frozen=True)
class ContentWords:
    """An element per word, in reading order. The words of a `run` have no other token between."""

    doc_id: NDArray[np.int32]
    is_title: Flags
    word_id: NDArray[np.uint32]
    is_specific: Flags
    is_name: Flags
    can_end: Flags
    word_hash: ShortHashes
    word_shift: ShortHashes
    run: Indices
    opens_run: Flags
    # The run's last possible ending: "tree search guided" ends at "search".
    ends_run: Flags

    @classmethod
    def of(cls, tokens: pl.DataFrame, vocabulary: pl.DataFrame) -> Self:
        """`vocabulary` is as `classify` gives it."""
        at = np.flatnonzero(vocabulary["is_content"].to_numpy().take(tokens["word_id"].to_numpy()))
        words = {column.name: column.to_numpy().take(at) for column in tokens}
        classes = vocabulary.select("is_specific", "is_name", "can_end")
        for column in classes.hstack(hashed_letters(vocabulary["singular"])):
            words[column.name] = column.to_numpy().take(words["word_id"])
        other_tokens_before = at - np.arange(len(at))
        endings, ends_run = np.flatnonzero(words["can_end"]), np.zeros(len(at), np.bool_)
        ends_run[endings] = np.roll(opens_run(other_tokens_before[endings]), -1)
        return cls(
            **words,
            run=other_tokens_before,
            opens_run=opens_run(other_tokens_before),
            ends_run=ends_run,
        )

    def __len__(self) -> int:
        return len(self.run)

    def followed_by(self, at: Indices, phrase_ids: ShortHashes) -> ShortHashes:
        """The ids of the phrases that these words make with the ones after them."""
        longer: ShortHashes = self.word_hash.take(at) + self.word_shift.take(at) * phrase_ids
        return longer


def hashed_letters(words: pl.Series) -> pl.DataFrame:
    """A polynomial hash of each word without its hyphens, and the factor that makes room for it.

    Hashes that are chained so depend on the letters alone, which makes "pre-training",
    "pre training" and "pretraining" one phrase. Unsigned arithmetic wraps round.
    """
    joined = words.str.replace_all("-", "", literal=True).to_numpy().astype(f"U{LONGEST_WORD}")
    letters = joined.view(np.uint32).reshape(len(words), LONGEST_WORD)
    powers = np.cumprod([1] + [SHORT_MULTIPLIER] * LONGEST_WORD, dtype=np.uint32)
    lengths = np.count_nonzero(letters, axis=1)
    return pl.DataFrame({"word_hash": letters @ powers[:-1], "word_shift": powers[lengths]})
