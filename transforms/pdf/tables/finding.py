"""The tables on one page. This runs in the PDF's own process, so it imports no Polars."""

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
    if not any(CAPTION.match(line.text) for line in page.lines):
        return []
    return [
        PrintedTable(page.number, region.caption.label, region.caption.text, lay_out(region))
        for region in find_regions(read_words(page), read_rules(page))
    ]


