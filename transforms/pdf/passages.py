"""A paper's paragraphs in reading order, each with its page and section."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from . import parts
from .addresses import text_with_addresses
from .blocks import Block, are_alike, body_size, rejoin
from .front import find_front

LONGEST_HEADING = 160
# An entry of a list of references that has no heading.
REFERENCE = re.compile(r"\[\d{1,3}\] [A-Z].*\b(?:19|20)\d\d\b", re.DOTALL)
# All that a page had room for of a paragraph.
FIRST_LINE = re.compile(r"[A-Z][a-z]*(?: [a-z]+){3,}")
CLASSIFIERS = (parts.KEYWORDS, parts.AFTER_ABSTRACT)
ADDRESS = re.compile(r"https?:|github\.|www\.")


class Passage(NamedTuple):
    page: int
    section: str | None
    text: str


def find_passages(blocks: Sequence[Block]) -> Iterator[Passage]:
    for section, members in _sections(blocks):
        for block in rejoin([each for each in members if _is_text(each)]):
            text = text_with_addresses(block, hidden=True)
            text = parts.without_label(text) if section == "Abstract" else text
            # One that nothing continued is a figure's label.
            if not FIRST_LINE.fullmatch(text):
                yield Passage(block.page, section, text)


def _is_text(block: Block) -> bool:
    text = block.text
    labels = (parts.IMPRINT, *CLASSIFIERS) if block.page == 1 else ()
    if REFERENCE.match(text) or any(label.match(text) for label in labels):
        return False
    is_last_line = text[0].islower() and block.ends_sentence and text[:3].isalpha()
    return (
        block.is_prose
        or is_last_line
        or bool(FIRST_LINE.fullmatch(text))
        or bool(parts.CAPTION.match(text) or ADDRESS.search(text))
    )


def _sections(blocks: Sequence[Block]) -> Iterator[tuple[str | None, list[Block]]]:
    """Of the references and of what stands above the abstract, only captions and links are kept."""
    if not blocks:
        return
    size = body_size(blocks)
    abstract = find_front([each for each in blocks if each.page < blocks[0].page + 3]).abstract
    taken = {id(line) for block in abstract for line in block.lines}
    start = next((at for at, each in enumerate(blocks) if id(each.lines[0]) in taken), 0)
    yield (
        None,
        [each for each in blocks[:start] if ADDRESS.search(each.text) and "@" not in each.text],
    )
    yield "Abstract", abstract
    body = _without_classifiers([each for each in blocks[start:] if id(each.lines[0]) not in taken])
    section: str | None = None
    members: list[Block] = []
    skipped: Block | None = None
    for at, block in enumerate(body):
        if parts.SKIPPED_SECTION.match(block.text) or (not skipped and _opens_references(block)):
            skipped = block
        elif _is_heading(block, body[at + 1 : at + 4], size) and (
            _outranks(block, skipped) if skipped else _may_follow(block, section)
        ):
            yield section, members
            section, members, skipped = block.text, [], None
        elif not skipped:
            members.append(block)
        elif parts.CAPTION.match(block.text):
            yield section, members
            section, members = None, [block]
    yield section, members


def _without_classifiers(blocks: Sequence[Block]) -> list[Block]:
    """Keywords and the like, under a heading of their own."""
    headings = {
        at
        for at, block in enumerate(blocks)
        if block.page == 1 and any(each.fullmatch(block.text.rstrip(":")) for each in CLASSIFIERS)
    }
    return [block for at, block in enumerate(blocks) if headings.isdisjoint((at, at - 1))]


def _opens_references(block: Block) -> bool:
    return block.text.startswith("[1] ") and bool(REFERENCE.match(block.text))


def _is_heading(block: Block, following: Sequence[Block], size: float) -> bool:
    """Unlike a table's or a figure's labels, it has text or a caption soon after it."""
    text, box = block.text, block.box
    letters = sum(map(str.isalpha, text))
    if len(text) > LONGEST_HEADING or letters < max(4, 0.6 * len(text)) or box.size < 0.78 * size:
        return False
    if parts.CAPTION.match(text) or not any(each.is_prose for each in following):
        return False
    is_larger = box.size > 1.06 * size
    is_marked = is_larger or text.isupper() or (box.is_bold and box.size > 0.95 * size)
    if numbered := parts.NUMBERED.match(text):
        is_subsection = re.fullmatch(r"[A-Z]\.|\w+(?:\.\d+)+\.?", numbered[1])
        is_alone = len(block.lines) == 1 and are_alike(box.size, size) and not block.ends_sentence
        below = following[0].box
        is_centred = abs(box.centre - below.centre) < size < box.left - below.left
        return is_marked or (is_alone and bool(is_subsection or is_centred))
    is_known = parts.KNOWN_SECTION.match(text) and following[0].is_prose
    is_titled = box.is_bold and not block.ends_sentence and text[0].isupper()
    return bool(is_marked and is_known) or (
        is_titled and (is_larger or _stands_over(block, following[0], size))
    )


def _stands_over(line: Block, paragraph: Block, size: float) -> bool:
    """A heading may be no larger than its text, as in a word processor's manuscript."""
    is_near = 0 < paragraph.box.baseline - line.box.baseline < 3.5 * size
    is_body = paragraph.is_prose and are_alike(paragraph.box.size, size)
    is_label = parts.CAPTION.match(paragraph.text) or re.search(r"[:\d]", line.text)
    return is_near and is_body and len(line.lines) == 1 and not is_label


def _may_follow(heading: Block, section: str | None) -> bool:
    """Among numbered sections, bold words without a number belong to a table or a figure."""
    is_known = parts.NUMBERED.match(heading.text) or parts.KNOWN_SECTION.match(heading.text)
    return bool(is_known) or not parts.NUMBERED.match(section or "")


def _outranks(heading: Block, skipped: Block) -> bool:
    """An entry such as "A. Author" in the references, or a checklist's item, ends neither."""
    is_as_marked = heading.box.is_bold >= skipped.box.is_bold and (
        heading.text.isupper() >= skipped.text.isupper() or heading.box.is_bold
    )
    return is_as_marked and heading.box.size > 0.9 * skipped.box.size
