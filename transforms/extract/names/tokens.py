"""Abstracts as one flat array of tokens. Each regex runs once per distinct word, not per token."""

from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property

import numpy as np
import polars as pl
from numpy.typing import NDArray

from ...arrays import Flags, Indices
from ...markup.rewriting import rewrite
from ...splitting import Tokens, number_distinct, split_within_words
from ..wordlists import any_of, wordlists

URL = r"(?:https?://|www\.|github\.com/)\S*[^\s.,;)]"
# A dot joins "GPT-4.1" and "llama.cpp" but not "shifts.Moreover"; a slash joins only "ViT-B/32".
WORD = r"(?:[\pL\pN]+-[A-Za-z]/\d\d\b|[\pL\pN]+)(?:[-‐‑_'’&@^][\pL\pN]+|\.[\da-z][\pL\pN]*)*"
# With the space after it, so that lengths add up to offsets.
TOKEN = rf"(?:{URL}|{WORD}(?:\++(?:-[\pL\pN]+)*|\*)?|\S)\s*|\s+"
VERSION = r"[vV]?\d+(?:\.\d+)*[a-zBKMT]?\+?|[\d.]+[xbBM]?[-x][\d.]+[bBM]?"
# A score or a measurement, unlike a version, has many digits round its point, or a unit.
FIGURE = rf"\d\d+\.\d+|0\.\d\d+|(?:[\d.]+x-)?[\d.-]+{any_of('names', 'attached_units')}"
# Two tokens close each paper, so that a look at a word's neighbours never sees another paper.
PADDING = " ¶ ¶"
NUMBERS = {
    "figure": rf"^(?:{FIGURE})$",
    "year": r"^(?:19|20)\d\d$",
    "size": r"^(?:\dx)?[\d.]+[bBM]$",
    "version": r"^(?:[vV]\d[\d.]*|\d\.\d)$",
    "digit": r"^\d$",
}
# Each replaces one character by one, which keeps the offsets.
FALSE_JOINS = [
    # "CLIP+LoRA" is two names, "MBPP+" one.
    (r"(?-u:\b)\+(?-u:\b)", "/"),
    # A hyphen typed for a dash: "two models-BERT and T5-which".
    (r"( [a-z]{3,}[a-rt-z]s)-([A-Z])", "$1—$2"),
    (r"-(an?|the|which|that|including|such|and|with|to|are|is|across|using|on) ", "—$1 "),
    (" – ", " — "),
]


class Shape(IntEnum):
    """How much a word looks like a name, least first."""

    MARK = 0
    LOWER = 1
    CONNECTOR = 2
    NUMBER = 3
    CAPITALISED = 4
    COINED = 5


@dataclass(frozen=True)
class ShapedTokens(Tokens):
    """A word's `stem` lacks the `suffix` that is no part of a name: "CLIP" of "CLIP-based".

    `start` counts code points through all of the abstracts, and `origin` is where each begins.
    """

    paper: Indices
    origin: Indices

    def is_listed_in(self, wordlist: str) -> Flags:
        return self.is_one_of(*wordlists("names")[wordlist])

    def pick(self, places: Indices) -> "ShapedTokens":
        """Only these tokens, so that a test of their words is not spread over all."""
        word, sentence, start, paper = (
            each.take(places, mode="clip")
            for each in (self.word, self.sentence, self.start, self.paper)
        )
        return ShapedTokens(self.words, word, sentence, start, paper, self.origin)

    def count_listed(self, wordlist: str, start: Indices, stop: Indices) -> Indices:
        """How many words of a list stand in each stretch of tokens."""
        places = np.flatnonzero(self.is_listed_in(wordlist))
        return np.searchsorted(places, stop) - np.searchsorted(places, start)

    def at(self, paper: Indices, offset: Indices) -> Indices:
        """The token that holds a character of an abstract."""
        return np.searchsorted(self.start, self.origin[paper] + offset, side="right") - 1

    def within(self, first: Indices, last: Indices) -> Flags:
        """The tokens that any of these stretches covers."""
        opened = np.bincount(first, minlength=len(self))
        return np.cumsum(opened - np.bincount(last + 1, minlength=len(self))) > 0

    @cached_property
    def shape(self) -> NDArray[np.int8]:
        return np.asarray(self.words["shape"].to_numpy()[self.word])

    @cached_property
    def opens_sentence(self) -> Flags:
        return np.not_equal(np.diff(self.sentence, prepend=-1), 0)

    @cached_property
    def sentence_starts(self) -> Indices:
        return np.flatnonzero(self.opens_sentence)


def tokenise(
    papers: pl.DataFrame, sentences: pl.DataFrame, vocabulary: pl.DataFrame
) -> ShapedTokens:
    """Split `papers`, which have a `doc_id`, an `abstract` and their row number as `paper`."""
    texts = rewrite(papers["abstract"], FALSE_JOINS) + PADDING
    split = split_within_words(texts, TOKEN)
    bare_word, spellings = number_distinct(split.spellings.str.strip_chars_end())
    words = _describe(spellings).join(vocabulary, on="lower", how="left", maintain_order="left")
    words = words.fill_null(0).with_columns(pl.col("is_opener").fill_null(False))

    start, _ = split.offsets()
    origin = start[np.searchsorted(split.row, np.arange(len(papers)))]
    word = bare_word[split.word]
    is_written = (words["text"] != "").to_numpy()[word]
    word, start, paper = word[is_written], start[is_written], split.row[is_written]

    placed = sentences.join(papers.select("doc_id", "paper"), on="doc_id")
    openings = origin[placed["paper"].to_numpy()] + placed["char_start"].to_numpy()
    opens = np.zeros(len(word) + 1, np.int64)
    opens[np.searchsorted(start, np.concatenate([origin, openings]))] = 1
    return ShapedTokens(words, word, np.cumsum(opens[:-1]) - 1, start, paper, origin)


def _describe(spellings: pl.Series) -> pl.DataFrame:
    text, stem = pl.col("text"), pl.col("stem")
    suffix = rf"(?:['’]s|-(?:[a-z]{{2,}}ed|{any_of('names', 'suffixes')})(?:-[a-z]+)*)$"
    shape = (
        pl.when(text.is_in(wordlists("names")["connectors"]))
        .then(Shape.CONNECTOR)
        .when(text.str.contains(rf"^[^\pL\pN]|^{URL}$"))
        .then(Shape.MARK)
        .when(stem.str.contains(rf"^(?:{VERSION}|{FIGURE})$"))
        .then(Shape.NUMBER)
        .when(stem.str.contains(r"[\pL\pN]\p{Lu}|\pL.*\pN|\pN\pL|\p{Greek}-|\pL\+"))
        .then(Shape.COINED)
        .when(stem.str.contains(r"\p{Lu}"))
        .then(Shape.CAPITALISED)
        .otherwise(Shape.LOWER)
    )
    return (
        pl.DataFrame({"text": spellings})
        .with_columns(lower=text.str.to_lowercase(), stem=text.str.replace(suffix, ""))
        .with_columns(
            suffix=text.str.slice(stem.str.len_chars()),
            shape=shape.cast(pl.Int8),
            number=_kind_of_number(stem),
        )
    )


def _kind_of_number(text: pl.Expr) -> pl.Expr:
    kinds = (pl.when(text.str.contains(rule)).then(pl.lit(kind)) for kind, rule in NUMBERS.items())
    return pl.coalesce(*kinds, pl.lit(""))
