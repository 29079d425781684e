"""Align the letters of many short forms with the phrases that may spell them out.

Schwartz and Hearst's greedy match takes the nearest letters, so it reads PPO as "Policy
Optimization". This is a best-path alignment instead: a letter earns most at the start of a word,
and each word that the long form covers without using it has a cost. All pairs advance together,
one letter of the short form at a time.
"""

import numpy as np
import polars as pl
from numpy.typing import NDArray

from ..arrays import Flags
from ..markup.rewriting import where
from .wordlists import any_of

WIDTH = 128
MAX_LETTERS = 14
# Few enough pairs for their grids to stay in the processor's cache.
PAIRS_AT_ONCE = 2_000

INITIAL, INNER_CAPITAL, NEXT_LETTER, INNER_LETTER = 10, 9, 6, 1
MISSING_LETTER, MISSING_MINOR_LETTER = -12, -2
WORD_COST, JOINED_WORD_COST, LIGHT_WORD_COST, FUNCTION_WORD_COST, COMMA_COST = 6, 3, 2, 1, 4
# Typed, so that their products with flags stay 32 bits wide.
FUNCTION_WORD_DOUBT, START_INSIDE_WORD = np.int32(3), np.int32(-8)
START_AT_FUNCTION_WORD, START_AFTER_HYPHEN = np.int32(-12), np.int32(-4)
IMPOSSIBLE = -(2**28)

Grid = NDArray[np.int32]
Characters = NDArray[np.uint8]


def align(short_forms: pl.Series, phrases: pl.Series, *, to_end: bool) -> pl.DataFrame:
    """Each pair's best long form: `start` and `end` in the phrase, and a `fit` of at most 1.

    With `to_end`, the long form runs to the end of the phrase, as it does before a bracket.
    """
    if phrases.is_empty():
        return pl.DataFrame(schema={"start": pl.Int32, "end": pl.Int32, "fit": pl.Float64})
    # Phrases of like length share a grid, which is no wider than the longest of them.
    order = phrases.str.len_chars().arg_sort()
    pairs = pl.DataFrame({"short_forms": short_forms, "phrases": phrases})[order]
    found = pl.concat(_align(*some, to_end=to_end) for some in pairs.iter_slices(PAIRS_AT_ONCE))
    return found[order.arg_sort()]


def _align(short_forms: pl.Series, phrases: pl.Series, *, to_end: bool) -> pl.DataFrame:
    letters = _characters(short_forms.str.replace_all("[^A-Za-z0-9]", ""), MAX_LETTERS)
    words = _Phrases(phrases)
    # A cell holds score * WIDTH + start, so that a running maximum carries the start along.
    paths = np.full(words.lower.shape, IMPOSSIBLE, np.int32)
    for place, letter in enumerate(letters.T):
        rows = np.flatnonzero(letter != ord(" "))
        paths[rows] = _advance(paths[rows], letter[rows], words, rows, is_first=place == 0)

    totals = paths - (words.spent[:, -1:] if to_end else words.spent) * WIDTH
    last = totals.argmax(axis=1)
    best = totals.max(axis=1)
    is_beyond_word = ~words.in_word & (np.arange(words.width) > last[:, None])
    return pl.DataFrame(
        {
            "start": best % WIDTH,
            "end": phrases.str.len_chars() if to_end else is_beyond_word.argmax(axis=1),
            "fit": best // WIDTH / (INITIAL * (letters != ord(" ")).sum(axis=1).clip(1)),
        }
    ).cast({"start": pl.Int32, "end": pl.Int32})


class _Phrases:
    """Phrases as grids, with a row for each and a column for each character."""

    def __init__(self, phrases: pl.Series) -> None:
        plain = _as_ascii(phrases)
        self.width = min(int(plain.str.len_bytes().to_numpy().max()) + 1, WIDTH)
        text = _characters(plain, self.width)
        self.lower = (text | 32).astype(np.uint8)
        self.in_word = _is_between(self.lower, "a", "z") | _is_between(text, "0", "9")
        is_initial = self.in_word & ~_shifted(self.in_word)
        is_capital = _is_between(text, "A", "Z")

        cost = np.full(text.shape, WORD_COST, np.int32)
        is_joined = _shifted(text == ord("-"))
        cost[is_joined] = JOINED_WORD_COST
        cost[_starts_of("light_words", plain, self.width)] = LIGHT_WORD_COST
        is_function_word = _starts_of("function_words", plain, self.width)
        cost[is_function_word] = FUNCTION_WORD_COST
        cost *= is_initial
        cost[text == ord(",")] = COMMA_COST
        self.spent = cost.cumsum(axis=1, dtype=np.int32)

        # "Explainable" gives its "x" as readily as a capital would.
        is_x = (self.lower == ord("x")) & _shifted(is_initial & (self.lower == ord("e")))
        inner = np.where(is_capital | is_x, np.int32(INNER_CAPITAL), np.int32(INNER_LETTER))
        self.gain = np.where(
            is_initial, INITIAL + cost - FUNCTION_WORD_DOUBT * is_function_word, inner
        )
        self.is_plain_inner = self.gain == INNER_LETTER
        columns = np.arange(self.width, dtype=np.int32)
        word_start = np.maximum.accumulate(is_initial * columns, axis=1)
        doubt = START_AT_FUNCTION_WORD * is_function_word + START_AFTER_HYPHEN * is_joined
        opening = np.take_along_axis(self.spent - cost + doubt, word_start, axis=1)
        self.opening = (opening + START_INSIDE_WORD * self.is_plain_inner) * WIDTH + word_start


def _advance(
    paths: Grid, letter: Characters, words: _Phrases, rows: NDArray[np.intp], *, is_first: bool
) -> Grid:
    """The best path that ends at each character, once one more letter is placed or given up."""
    if is_first:
        arriving = words.opening[rows]
    else:
        arriving = np.full_like(paths, IMPOSSIBLE)
        bonus = words.is_plain_inner[rows, 1:] * np.int32((NEXT_LETTER - INNER_LETTER) * WIDTH)
        earlier = np.maximum.accumulate(paths[:, :-1], axis=1)
        arriving[:, 1:] = np.maximum(earlier, paths[:, :-1] + bonus)
    matches = (words.lower[rows] == (letter | 32)[:, None]) & words.in_word[rows]
    placed = np.where(matches, arriving + words.gain[rows] * WIDTH, IMPOSSIBLE)
    # A plural "s" or the "2" of "T2I" need not be in the long form.
    loss = np.where(
        _is_between(letter, "0", "9") | (letter == ord("s")), MISSING_MINOR_LETTER, MISSING_LETTER
    )
    advanced: Grid = np.maximum(placed, paths + (loss * WIDTH).astype(np.int32)[:, None])
    return advanced


def _as_ascii(texts: pl.Series) -> pl.Series:
    """One ASCII character for each character: "É" is "E", and any other foreign letter "q"."""
    return where(texts, "[^ -~]", _transliterate)


def _transliterate(texts: pl.Series) -> pl.Series:
    latin = texts.str.replace_all(r"[[\pL\pM]--[A-Za-zÀ-ſ]]", "q")
    unaccented = latin.str.normalize("NFD").str.replace_all(r"\pM", "")
    return unaccented.str.replace_all(r"[\pL--[A-Za-z]]", "q").str.replace_all("[^ -~]", "-")


def _characters(texts: pl.Series, width: int) -> Characters:
    """ASCII texts as rows of codes, cut or padded with spaces to one width."""
    codes = np.array(texts.cast(pl.Binary).to_list(), f"S{width}").view(np.uint8)
    padded: Characters = np.maximum(codes, ord(" ")).reshape(-1, width)
    return padded


def _starts_of(wordlist: str, phrases: pl.Series, width: int) -> Flags:
    """Where a listed word begins. In lower-case text, a capital is free to mark the place."""
    pattern = rf"(?-u:\b){any_of('acronyms', wordlist)}(?-u:\b)"
    starts = phrases.str.to_lowercase().str.replace_all(pattern, "A${0}").str.replace_all("A.", "A")
    found: Flags = _characters(starts, width) == ord("A")
    return found


def _is_between(characters: Characters, low: str, high: str) -> Flags:
    return (characters >= ord(low)) & (characters <= ord(high))


def _shifted(flags: Flags) -> Flags:
    """Each character's left neighbour's flag."""
    return np.pad(flags[:, :-1], ((0, 0), (1, 0)))
