"""Restore ordinary line ends and blank lines, where a file's producer had other ideas."""

import re
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import pairwise

from . import shapes
from .unfolding import Unfold, find_unfolding
from .wrapping import starts_in_lower_case

Lines = Iterable[tuple[int, str]]

# What programs put between texts instead of a blank line.
BREAK = re.compile(r"(?>(?:[\f\x1e\x00\u2029\u2028\x85]|<\|endoftext\|>)+)(?![a-z ])")


class Spacing:
    def __init__(self, head: list[str]) -> None:
        filled = [line for line in head if line.strip()]
        breaks = sum(len(BREAK.findall(line.strip())) for line in filled)
        has_breaks = 2 * breaks >= len(filled)
        self._unfold = partial(BREAK.sub, "\n\n") if has_breaks else find_unfolding(head)
        blanks = [line for line in head[: len(head) - 1] if not line.strip()]
        broken = sum(
            not shapes.ends_sentence(line.rstrip()) and starts_in_lower_case(following)
            for line, following in pairwise(filled)
        )
        # A blank line after every line, even in mid-sentence.
        self._is_double = len(blanks) >= len(filled) - 1 and broken > max(3, len(filled) / 2)
        self._is_double &= not any(a.strip() and b.strip() for a, b in pairwise(head))

    def restore(self, lines: Lines) -> Lines:
        """The lines keep the numbers that they have in the file."""
        if self._is_double:
            return _single_spaced(lines)
        return _unfolded(lines, self._unfold) if self._unfold else lines


def _single_spaced(lines: Lines) -> Iterator[tuple[int, str]]:
    after_text = False
    for number, line in lines:
        is_text = bool(line.strip())
        if is_text or not after_text:
            yield number, line
        after_text = is_text


def _unfolded(lines: Lines, unfold: Unfold) -> Iterator[tuple[int, str]]:
    for number, line in lines:
        for part in unfold(line).split("\n"):
            yield number, part
