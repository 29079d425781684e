"""The tables on one page. This runs in the PDF's own process, so it imports no Polars."""

import re
from contextlib import closing
from typing import Any

from ..geometry import Page
from .captions import CAPTION
from .layout import lay_out
from .regions import find_regions
from .words import Phrase, as_phrase, read_rules, read_words

Row = dict[str, Any]


def find_panels(page: Page) -> list[Row]:
    """Rows of `table_panels`, without their keys."""
    captions = [line for line in page.lines if CAPTION.match(line.text) and not line.angle]
    tables = _upright_tables(page, read_words(page, captions)) if captions else []
    # PDFium may run the lines of turned text together.
    angles = {page.span(at.start(), at.end()).angle for at in re.finditer("Table|TABLE", page.text)}
    for angle in sorted(angles & {90, 270}):
        tables += _sideways_tables(page, angle)
    return tables


def _upright_tables(page: Page, words: list[Phrase]) -> list[Row]:
    regions = find_regions(words, read_rules(page))
    regions.sort(key=lambda region: (len(region.caption.label), region.caption.label))
    return [
        {
            "table_label": region.caption.label,
            "page": page.number,
            "caption": caption,
            **vars(panel),
        }
        for region in regions
        for caption, panel in lay_out(region)
    ]


def _sideways_tables(page: Page, angle: int) -> list[Row]:
    """Turn the page, as its reader would. This changes the open document, and not its file."""
    rotation = page.pdfium_page.get_rotation()
    page.pdfium_page.set_rotation((rotation + angle) % 360)
    try:
        with closing(Page(page.pdfium_page.pdf, page.number)) as turned:
            words = [as_phrase(turned, word) for word in turned.words() if word.text]
            return _upright_tables(turned, words)
    finally:
        page.pdfium_page.set_rotation(rotation)
