"""Show why a paper matched: the passage that has the query's words, with those marked."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Self

from ..transforms.lexicon.wordlists import endings, word_list
from .formulas import FORMULA

EXCERPT_LENGTH = 280
# A formula is one token, so that neither a mark nor a cut falls inside it.
TOKEN = re.compile(rf"{FORMULA.pattern}|[^\W_]+(?:-[^\W_]+)*")
SENTENCE_END = re.compile(r"(?<=[.?!])\s+(?=[A-Z])")


@dataclass(frozen=True)
class QueryWords:
    written: tuple[str, ...] = ()
    stems: frozenset[str] = frozenset()

    @classmethod
    def of(cls, query: str) -> Self:
        written = dict.fromkeys(word[0] for word in TOKEN.finditer(query) if _stems(word[0]))
        return cls(tuple(written), _all_stems(written))

    def missing(self, text: str) -> list[str]:
        found = _all_stems(word[0] for word in self._found(text))
        return [word for word in self.written if found.isdisjoint(_stems(word))]

    def cut(self, text: str) -> list[tuple[str, bool]]:
        """Pieces that add up to the text, each with whether it matches."""
        pieces, done = [], 0
        for word in self._found(text):
            pieces += [(text[done : word.start()], False), (word[0], True)]
            done = word.end()
        return [*pieces, (text[done:], False)]

    def matching(self, texts: list[str]) -> list[str]:
        """Those that have the most of the words, if any."""
        counts = [len(self._found(text)) for text in texts]
        most = max([1, *counts])
        return [text for text, count in zip(texts, counts, strict=True) if count == most]

    def excerpt(self, abstract: str, heading: str | None = None) -> str:
        """From the first sentence that leads to the most of the words, if it is not the heading."""
        starts = [0, *(gap.end() for gap in SENTENCE_END.finditer(abstract))]
        if heading and abstract.casefold().startswith(heading.removesuffix(" …").casefold()):
            starts = [*starts[1:], 0]
        found = self._found(abstract)

        def words_from(start: int) -> int:
            shown = (word[0] for word in found if start <= word.start() < start + EXCERPT_LENGTH)
            return len(self.stems & _all_stems(shown))

        start = max(starts, key=words_from)
        words = TOKEN.finditer(abstract, start)
        end = next((w.end() for w in words if w.end() >= start + EXCERPT_LENGTH), len(abstract))
        if end >= len(abstract) - 1:
            return f"{'… ' * bool(start)}{abstract[start:]}"
        return f"{'… ' * bool(start)}{abstract[start:end][: 2 * EXCERPT_LENGTH]} …"

    def _found(self, text: str) -> list[re.Match[str]]:
        words = TOKEN.finditer(text) if self.stems else ()
        return [word for word in words if not self.stems.isdisjoint(_stems(word[0]))]


def _all_stems(words: Iterable[str]) -> frozenset[str]:
    return frozenset().union(*map(_stems, words))


@lru_cache(50_000)
def _stems(word: str) -> frozenset[str]:
    """The index's terms for one word, where Polars would take longer than the whole search.

    This mirrors `terms_of_words`; a test holds the two together.
    """
    letters = unicodedata.normalize("NFKD", word.lower())
    plain = "".join(each for each in letters if not unicodedata.combining(each))
    parts = {*plain.split("-"), plain.replace("-", "")}.difference(word_list("stop_words"))
    return frozenset(map(_stem, parts))


def _stem(word: str) -> str:
    for length in range(1, len(word)):
        replacement, shortest_stem = _rules().get(word[length:], ("", len(word)))
        if length >= shortest_stem:
            return word[:length] + replacement
    return word


@cache
def _rules() -> dict[str, tuple[str, int]]:
    return {ending: (replacement, shortest) for ending, replacement, shortest in endings().rows()}
