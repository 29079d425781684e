"""The tables on one page. This runs in the PDF's own process, so it imports no Polars."""

import re
from contextlib import closing
from dataclasses import dataclass

from ..geometry import Page
from .captions import CAPTION
from .layout import Panel, lay_out
from .regions import find_regions
from .words import Phrase, as_phrase, read_rules, read_words


@dataclass
class PrintedTable:
    page: int
    label: str
    caption: str
    panels: list[Panel]


def find_tables(page: Page) -> list[PrintedTable]:
    has_caption = any(CAPTION.match(line.text) and not line.angle for line in page.lines)
    tables = _upright_tables(page, read_words(page)) if has_caption else []
    # PDFium may run the lines of turned text together.
    angles = {page.span(at.start(), at.end()).angle for at in re.finditer("Table|TABLE", page.text)}
    for angle in sorted(angles & {90, 270}):
        tables += _sideways_tables(page, angle)
    return tables


def _upright_tables(page: Page, words: list[Phrase]) -> list[PrintedTable]:
    regions = find_regions(words, read_rules(page))
    regions.sort(key=lambda region: (len(region.caption.label), region.caption.label))
    return [
        PrintedTable(page.number, region.caption.label, region.caption.text, lay_out(region))
        for region in regions
    ]


def _sideways_tables(page: Page, angle: int) -> list[PrintedTable]:
    """Turn the page, as its reader would. This changes the open document, and not its file."""
    rotation = page.pdfium_page.get_rotation()
    page.pdfium_page.set_rotation((rotation + angle) % 360)
    try:
        with closing(Page(page.pdfium_page.pdf, page.number)) as turned:
            words = [as_phrase(turned, word) for word in turned.words() if word.text]
            return _upright_tables(turned, words)
    finally:
        page.pdfium_page.set_rotation(rotation)
