"""Tell a paper from a book of abstracts, and read as few of its pages as that takes."""

from collections.abc import Sequence
from typing import Any

import pypdfium2 as pdfium

from ..options import RefusedFileError
from . import books, parts
from .abstracts import is_paragraph
from .addresses import with_addresses
from .blocks import Block
from .columns import read_pages
from .document import has_pictures, opened, pages
from .front import Front, find_front, read_front
from .geometry import Page
from .margins import text_lines
from .spans import Span

# A repository may put a cover before a paper, and a thesis has several pages before its abstract.
OPENING_PAGES, FRONT_PAGES = 2, 12
# A paper may have its abstract in a second language.
MOST_ABSTRACTS = 2
SCANNED = "it is a scanned PDF, with pictures of its pages and no text. Run it through OCR first."
NO_TEXT = (
    "it is a PDF without running text that can be read: a drawing, slides, or letters in fonts"
    " that do not say which they are. If it is a paper, run it through OCR first."
)


def read_paper_or_book(content: bytes, is_paper: bool | None) -> dict[str, Any] | str:
    """A paper's fields, or a book's text."""
    with opened(content) as document:
        lines: list[list[Span]] = []
        for page in pages(document):
            lines.append(with_addresses(page, text_lines(page.lines)))
            if page.number <= OPENING_PAGES and is_paper is not False:
                blocks = read_pages(lines)
                if _opens_a_paper(blocks):
                    return _fields(document, blocks, page)
        blocks = read_pages(lines)
        if not any(is_paragraph(block, shortest=60) for block in blocks):
            raise RefusedFileError(SCANNED if has_pictures(document) else NO_TEXT)
        entries = books.find_entries(blocks)
        if not is_paper and _is_book(entries, blocks):
            return books.as_labelled_text(entries, blocks)
        fields = _fields(document, blocks)
        if is_paper is None:
            abstracts = max(_count_abstracts(blocks), books.count_bylines_after_text(blocks))
            is_paper = abstracts <= MOST_ABSTRACTS and (
                _has_parts_of_one_paper(blocks) or len(entries) == 1 or len(fields["authors"]) > 1
            )
        return fields if is_paper else books.as_markdown(blocks)


def _opens_a_paper(blocks: Sequence[Block]) -> bool:
    """It has a numbered first section. So may a book's foreword, but not under an abstract."""
    openings = (parts.OPENING_SECTION.match(block.text) for block in blocks)
    first = next((at for at, opening in enumerate(openings) if opening and opening[1]), None)
    return first is not None and any(map(is_paragraph, blocks[:first]))


def _is_book(entries: Sequence[books.Entry], blocks: Sequence[Block]) -> bool:
    """A paper's figures and appendices hold the odd entry too, but not most of its text."""
    short = [entry for entry in entries if entry[-1].page - entry[0].page <= 2]
    in_entries = sum(len(block.text) for entry in short for block in entry)
    is_mostly_entries = 2 * in_entries > sum(len(block.text) for block in blocks)
    headed = [each for each in entries if any(parts.ABSTRACT.match(b.text) for b in each[:12])]
    return len(headed) > MOST_ABSTRACTS or (len(short) > 1 and is_mostly_entries)


def _count_abstracts(blocks: Sequence[Block]) -> int:
    """A thesis has a summary in each chapter."""
    labels = (parts.ABSTRACT.match(each.text) for each in blocks)
    return sum(not label[0].lower().startswith("s") for label in labels if label)


def _has_parts_of_one_paper(blocks: Sequence[Block]) -> bool:
    abstracts = sum(bool(parts.ABSTRACT.match(each.text)) for each in blocks)
    sections = [each.text for each in blocks if parts.KNOWN_SECTION.match(each.text)]
    references = sum(bool(parts.SKIPPED_SECTION.match(each.text)) for each in blocks)
    has_sections_once = len(sections) > 1 and len(set(sections)) > 0.6 * len(sections)
    return abstracts == 1 or references in (1, 2) or has_sections_once


def _find_front(document: pdfium.PdfDocument, blocks: Sequence[Block]) -> Front:
    blocks = [block for block in blocks if block.page <= FRONT_PAGES] or blocks
    declared = document.get_metadata_value("Title")
    headed = next((each.page for each in blocks if parts.ABSTRACT.match(each.text)), 0)
    # Behind a cover, the paper's own first page has the title again, above the abstract.
    if headed > blocks[0].page:
        inner = find_front([each for each in blocks if each.page >= headed], declared)
        if inner.title and inner.title[0].box.size > 1.15 * inner.abstract_size:
            return inner
    return find_front(blocks, declared)


def _fields(
    document: pdfium.PdfDocument, blocks: Sequence[Block], opened_page: Page | None = None
) -> dict[str, Any]:
    front = _find_front(document, blocks)
    number = (front.title or front.abstract or blocks)[0].page
    page = opened_page if opened_page and opened_page.number == number else Page(document, number)
    return read_front(page, front, [each for each in blocks if 0 <= each.page - number < 2])
