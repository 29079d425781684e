"""How often a text has each word of a name, in any order and form: "segments medical scans"."""

from dataclasses import dataclass
from functools import cache
from typing import Self

import numpy as np
import polars as pl
from numpy.typing import NDArray

from ..arrays import Flags, Indices, opens_run
from ..hashing import Hashes, bucket_of
from .coded import CodedText, codes_of, first_letters
from .taxonomy import searchable, taxonomy

STEM_LETTERS, MOST_WORDS, SLOT_BITS = 5, 4, 19
# The stems of tasks' names have a column each, and all others share so many.
SHARED_COLUMNS = 1024
# So many words open an abstract, and set its problem.
OPENING = 90
# So many state its aim, from its first "we" or "paper".
AIM = 30
LINKS = " (?:and|of|in|to|from|with|for|as|a|s) "


@dataclass(frozen=True)
class Stems:
    """A row for each text and a column for each stem. The first column is for no word."""

    counts: NDArray[np.uint8]
    is_early: Flags
    is_in_aim: Flags

    @classmethod
    def of(cls, text: CodedText) -> Self:
        shape = len(text.first_words), int(_columns()[0].max()) + 1
        stems = cls(np.zeros(shape, np.uint8), np.zeros(shape, bool), np.zeros(shape, bool))
        stems.add(text)
        return stems

    def add(self, text: CodedText) -> None:
        lengths = np.diff(text.first_words, append=len(text.words))
        cells = np.repeat(np.arange(len(lengths)) * self.counts.shape[1], lengths)
        skipped = len(text.words) - len(cells)
        cells += columns_of(text.words[skipped:])
        np.add.at(self.counts.ravel(), cells, np.uint8(1))
        openings, aims = _spans(text, text.first_words, OPENING), _spans(text, _aims(text), AIM)
        self.is_early.ravel()[cells[openings - skipped]] = True
        self.is_in_aim.ravel()[cells[aims - skipped]] = True
        self.counts[:, 0] = self.is_early[:, 0] = self.is_in_aim[:, 0] = 0

    def features(self, rows: pl.Series, names: NDArray[np.int16]) -> pl.DataFrame:
        """For names as the columns of their words, from the last."""
        cells = rows.cast(pl.Int64).to_numpy() * self.counts.shape[1] + names.T
        uses, is_word = np.log1p(self.counts.take(cells), dtype=np.float32), names.T > 0
        length = is_word.sum(axis=0)
        return pl.DataFrame(
            {
                "name_length": length,
                "word_share": (uses > 0).sum(axis=0) / length,
                "early_share": self.is_early.take(cells).sum(axis=0) / length,
                "aim_share": self.is_in_aim.take(cells).sum(axis=0) / length,
                "rarest_word": np.where(is_word, uses, np.inf).min(axis=0),
                "mean_word": uses.sum(axis=0) / length,
                "last_word": uses[0],
            }
        )


def columns_of(words: Hashes) -> NDArray[np.int16]:
    return _columns()[0].take(_slots(words))


def of_tasks(tasks: pl.Series) -> NDArray[np.int16]:
    return _columns()[1].take(tasks.to_numpy(), axis=0)


def of_phrases(names: pl.Series) -> NDArray[np.int16]:
    text = CodedText.of(names, names)
    lasts = text.first_words + names.str.count_matches("[ -]").to_numpy()
    return columns_of(text.words[lasts[:, None] - np.arange(MOST_WORDS)])


def _aims(text: CodedText) -> Indices:
    """Where the authors first speak of themselves, in each text in which they do."""
    we, paper = codes_of(["we", "paper"])
    openers = np.flatnonzero((text.words == we) | (text.words == paper))
    return openers[opens_run(text.rows(openers))]


def _spans(text: CodedText, firsts: Indices, length: int) -> Indices:
    """So many words from each of these, within its text."""
    lasts = np.append(text.first_words[1:], len(text.words))[text.rows(firsts)] - 1
    spans: Indices = np.minimum(firsts[:, None] + np.arange(length), lasts[:, None])
    return spans


def _slots(words: Hashes) -> Indices:
    return bucket_of(first_letters(words, STEM_LETTERS), SLOT_BITS).view(np.int64)


@cache
def _columns() -> tuple[NDArray[np.int16], NDArray[np.int16]]:
    """That of the stem in each slot, and those of each task's name."""
    names = taxonomy().select(searchable(pl.col("name")).str.replace_all(LINKS, " ")).to_series()
    words = names.str.extract_all(r"\S+").list.reverse().list.head(MOST_WORDS)
    stems = words.list.eval(pl.element().str.strip_suffix("s").str.head(STEM_LETTERS))
    known = stems.explode().unique().sort().to_list()
    columns = (1 + len(known) + np.arange(2**SLOT_BITS) % SHARED_COLUMNS).astype(np.int16)
    columns[0] = 0
    for ending in ("s", ""):
        columns[_slots(codes_of([stem + ending for stem in known]))] = 1 + np.arange(len(known))
    numbers = {stem: number for number, stem in enumerate(known, 1)}
    of_names = np.zeros((len(names), MOST_WORDS), np.int16)
    for row, name in zip(of_names, stems.to_list(), strict=True):
        row[: len(name)] = [numbers[stem] for stem in name]
    return columns, of_names
