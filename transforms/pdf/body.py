"""Go through a paper's pages once, for all that is read from its body."""

from typing import Any

from .addresses import with_addresses
from .columns import read_pages
from .document import opened, pages
from .margins import text_lines
from .passages import find_passages
from .spans import Span
from .tables.finding import find_panels


def read_body(content: bytes) -> dict[str, list[Any]]:
    """Plain rows, by the name of their table."""
    lines: list[list[Span]] = []
    panels: list[dict[str, Any]] = []
    with opened(content) as document:
        for page in pages(document):
            panels += find_panels(page)
            lines.append(with_addresses(page, text_lines(page.lines)))
    passages = find_passages(read_pages(lines))
    return {"passages": list(map(tuple, passages)), "table_panels": panels}
