"""Text and Markdown."""

from ..source import Entry, Records, Source
from ..venues import venue_heading


def read_prose(source: Source) -> Records:
    context: dict[str, str] = {}
    for number, line in source.text.lines():
        if heading := venue_heading(line):
            context = heading
        elif line.strip():
            yield Entry(number, line, context | {"abstract": line})
