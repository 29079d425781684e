"""The tables on one page. This runs in the PDF's own process, so it imports no Polars."""

from contextlib import closing
from dataclasses import dataclass

from ..geometry import Page
from .captions import CAPTION
from .layout import Panel, lay_out
from .regions import find_regions
from .words import read_rules, read_words


@dataclass
class PrintedTable:
    page: int
    label: str
    caption: str
    panels: list[Panel]


def find_tables(page: Page) -> list[PrintedTable]:
    angles = {line.angle for line in page.lines if CAPTION.match(line.text)}
    tables = _upright_tables(page) if 0 in angles else []
    for angle in sorted(angles & {90, 270}):
        tables += _sideways_tables(page, angle)
    return tables


def _upright_tables(page: Page) -> list[PrintedTable]:
    regions = find_regions(read_words(page), read_rules(page))
    return [
        PrintedTable(page.number, region.caption.label, region.caption.text, lay_out(region))
        for region in sorted(regions, key=lambda each: (len(each.caption.label), each.caption.label))
    ]


def _sideways_tables(page: Page, angle: int) -> list[PrintedTable]:
    """Turn the page, as its reader would. This changes the open document, and not its file."""
    rotation = page.pdfium_page.get_rotation()
    page.pdfium_page.set_rotation((rotation + angle) % 360)
    try:
        with closing(Page(page.pdfium_page.pdf, page.number)) as turned:
            return _upright_tables(turned)
    finally:
        page.pdfium_page.set_rotation(rotation)
