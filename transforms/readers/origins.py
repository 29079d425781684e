"""Where the objects of a JSON text and the elements of an XML text stand, which parsers forget.

Each text is scanned beside its parser, which has vouched for its syntax.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple
from xml.etree.ElementTree import Element

NEXT_BRACE = re.compile(r'(?>(?:[^"{}]+|"(?>(?:[^"\\]+|\\.)*)")*)([{}]|\Z)', re.DOTALL)
NEXT_TAG = re.compile(
    r"""<!--.*?-->|<!\[CDATA\[.*?\]\]>|<\?.*?\?>|(</?[^\W\d](?>(?:[^>"']+|"[^"]*"|'[^']*')*)>)""",
    re.DOTALL,
)


class Span(NamedTuple):
    line: int
    start: int
    end: int


def object_spans(text: str, document: Span) -> Iterator[Span]:
    """Those of a JSON document's objects, in the order in which they close."""
    opened: list[tuple[int, int]] = []
    line, counted = document.line, document.start
    for match in NEXT_BRACE.finditer(text, document.start, document.end):
        if match[1] == "{":
            line += text.count("\n", counted, match.end())
            counted = match.end()
            opened.append((line, match.start(1)))
        elif match[1]:
            yield Span(*opened.pop(), match.end())


class ElementOrigins:
    """Follows an XML parser's events through the text that it is fed."""

    def __init__(self) -> None:
        self._text, self._line = "", 1
        # Offsets count from the file's start, of which `_dropped` characters are no longer held.
        self._dropped = self._needed = self._scanned = 0
        self._is_in_empty_tag = False
        self._opened: list[Span] = []
        self._spans: dict[Element, Span] = {}

    def feed(self, block: str) -> None:
        self._text = self._text[self._needed - self._dropped :] + block
        self._dropped = self._needed

    def follow(self, event: str, element: Element) -> None:
        if event == "start":
            self._opened.append(self._next_tag())
            self._is_in_empty_tag = self._text.endswith("/>", 0, self._scanned - self._dropped)
            return
        if not self._is_in_empty_tag:
            self._next_tag()
        self._is_in_empty_tag = False
        line, start, _ = self._opened.pop()
        self._spans[element] = Span(line, start, self._scanned)

    def of(self, element: Element) -> tuple[int, str]:
        """The line and the text of an element that has ended."""
        line, start, end = self._spans[element]
        return line, self._text[start - self._dropped : end - self._dropped]

    def forget(self) -> None:
        """Nothing that has begun so far will be asked for."""
        self._needed = self._scanned
        self._spans.clear()

    def _next_tag(self) -> Span:
        scanned = self._scanned - self._dropped
        tag = next(match for match in NEXT_TAG.finditer(self._text, scanned) if match[1])
        line = self._line + self._text.count("\n", scanned, tag.start())
        self._line, self._scanned = line + tag[1].count("\n"), self._dropped + tag.end()
        return Span(line, self._dropped + tag.start(), self._scanned)
