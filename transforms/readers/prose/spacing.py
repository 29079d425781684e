"""Restore ordinary line ends and blank lines, where a file's producer had other ideas."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise

from . import shapes
from .wrapping import starts_in_lower_case

Lines = Iterable[tuple[int, str]]

# What programs put between texts instead of a blank line.
BREAK = re.compile(r"(?>(?:[\f\x1e\x00\u2029\u2028\x85]|<\|endoftext\|>)+)(?![a-z ])")


class Spacing:
    def __init__(self, head: list[str]) -> None:
        filled = [line for line in head if line.strip()]
        breaks = sum(len(BREAK.findall(line.strip())) for line in filled)
        self._has_breaks = 2 * breaks >= len(filled)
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
        return _split_at_breaks(lines) if self._has_breaks else lines


def _single_spaced(lines: Lines) -> Iterator[tuple[int, str]]:
    after_text = False
    for number, line in lines:
        is_text = bool(line.strip())
        if is_text or not after_text:
            yield number, line
        after_text = is_text


def _split_at_breaks(lines: Lines) -> Iterator[tuple[int, str]]:
    for number, line in lines:
        for part in BREAK.sub("\n\n", line).split("\n"):
            yield number, part
