"""Read what can be read of a damaged JSON list of papers, so that a fault costs one record."""

import json
import re
from collections.abc import Callable, Iterator
from typing import Any

from .input_file import InputFile, RawRecord
from .trees import PaperFinder

# A list of objects that is the document, or stands under a key beside plain values alone.
LIST_START = re.compile(
    r'(?:\{(?>(?:\s*"[^"]*"\s*:\s*(?:"[^"]*"|[\w.-]+)\s*,)*)\s*"[^"]*"\s*:\s*)?'
    r'\[(\s*)(?=\{\s*("[^"]*"))'
)
SLICE_SIZE = 50_000
GAP = re.compile(r"[\s,]*")
END = re.compile(r"[\s\]}]*\Z")
CLOSING = re.compile(r"[\]}]\s*\Z")
Decode = Callable[[str, int], tuple[Any, int]]


def salvage(text: str, start: int, decode: Decode, source: InputFile) -> Iterator[RawRecord]:
    """An entry for each object and each broken stretch; none if the text is no such list."""
    opening = LIST_START.match(text, start)
    if opening is None:
        return
    # Objects nested in a paper have another indent, or as a rule another first key.
    indent = opening[1] if "\n" in opening[1] else ""
    indent = re.escape(indent[indent.rfind("\n") :])
    next_paper = re.compile(rf"{indent}\{{\s*{re.escape(opening[2])}\s*:")
    envelope = text[start : opening.end()]
    finder, is_closed = PaperFinder(source), False
    context = finder.context_of(_members(envelope))
    place, line = opening.end(), text.count("\n", 0, opening.end()) + 1
    while not END.match(text, place):
        # An error takes as long to raise as the text before it is long, hence a slice.
        beyond = next_paper.search(text, place + SLICE_SIZE)
        try:
            value, size = decode(text[place : beyond.start() if beyond else None], 0)
        except json.JSONDecodeError as error:
            following = next_paper.search(text, place + 1)
            end = following.start() if following else len(text)
            fault = f"not valid JSON: {error.msg} (line {line + error.lineno - 1})"
            yield RawRecord(line, text[place:end], error=fault)
            # The last stretch holds the list's end, unless the parser ran out of text.
            is_closed = not following and bool(CLOSING.search(text, place + error.pos))
        else:
            end, is_closed = place + size, False
            for entry in finder.entries(value, line, text[place:end]):
                entry.fields = context | entry.fields
                yield entry
        gap = GAP.match(text, end)
        assert gap is not None
        line += text.count("\n", place, gap.end())
        place = gap.end()
    if not is_closed and "]" not in text[place:]:
        source.note(f"It is cut off in line {line}, so any later records are lost. Copy it again.")


def _members(envelope: str) -> dict[str, Any]:
    """The plain values that stand before the list."""
    try:
        return dict(json.loads(envelope + "]}"))
    except ValueError:
        return {}
