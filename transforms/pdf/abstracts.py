"""Find the blocks that make up a paper's abstract, under a heading or without one."""

from collections.abc import Sequence
from functools import partial
from itertools import dropwhile, pairwise

from . import parts
from .blocks import Block, are_alike, rejoin
from .bylines import names_in

# Without a heading, it takes a paragraph of so many characters, mostly in lower case.
SHORTEST_UNHEADED, LONGEST_UNHEADED = 200, 3_000


def is_paragraph(block: Block, shortest: int = SHORTEST_UNHEADED) -> bool:
    """Unlike a long list of names or of affiliations."""
    words = block.text.split()
    is_lower_case = sum(word.islower() and "@" not in word for word in words) > 0.5 * len(words)
    return len(block.text) >= shortest and block.is_prose and is_lower_case


def find_abstract(blocks: Sequence[Block]) -> list[Block]:
    """Among the blocks that follow a title. A heading, if there is one, comes first."""
    for at, block in enumerate(blocks):
        if label := parts.ABSTRACT.match(block.text):
            if label.end() < len(block.text):
                return _gather(blocks[at:])
            below = list(dropwhile(partial(_is_beside, block), blocks[at + 1 :]))
            return [block, *_gather(below)]
        if (opening := parts.OPENING_SECTION.match(block.text)) and opening[1]:
            blocks = blocks[:at]
            break
    for at, block in enumerate(blocks):
        is_before_keywords = any(parts.KEYWORDS.match(b.text) for b in blocks[at + 1 : at + 2])
        shortest = SHORTEST_UNHEADED // 2 if is_before_keywords else SHORTEST_UNHEADED
        if is_paragraph(block, shortest) and not _is_aside(block):
            is_structured = at > 0 and parts.ABSTRACT_PART.fullmatch(blocks[at - 1].text)
            found = _gather(blocks[at - 1 if is_structured else at :])
            if sum(len(each.text) for each in found) <= LONGEST_UNHEADED:
                return found
            # The body follows in the same font.
            return rejoin(found[bool(is_structured) :])[:1]
    return []


def _is_beside(heading: Block, block: Block) -> bool:
    """Some journals print the article's history and keywords to the left of its abstract."""
    is_left = block.box.right < heading.box.left and len(block.text) < 45 * len(block.lines)
    return block.page == heading.page and is_left


def _is_aside(block: Block) -> bool:
    labels = (parts.IMPRINT, parts.CAPTION, parts.AFTER_ABSTRACT, parts.KEYWORDS)
    return any(label.match(block.text) for label in labels)


def _gather(blocks: Sequence[Block]) -> list[Block]:
    found = list(blocks[:1])
    is_structured = bool(
        found and parts.ABSTRACT_PART.match(parts.ABSTRACT.sub("", found[0].text, 1))
    )
    for block in blocks[1:]:
        last = found[-1]
        is_in_same_column = block.page == last.page and block.box.overlaps(last.box)
        is_in_same_font = are_alike(block.box.size, last.box.size)
        is_part = is_structured and parts.ABSTRACT_PART.match(block.text)
        if is_part and any(each.text[:8] == block.text[:8] for each in found):
            break
        if is_part or (is_structured and parts.ABSTRACT_PART.fullmatch(last.text)):
            found.append(block)
        elif is_in_same_column and is_in_same_font and not _ends_abstract(block, last):
            if last.ends_sentence and not _is_next_paragraph(block, found):
                break
            found.append(block)
        elif (last.ends_sentence and is_in_same_column) or _is_heading(block):
            break
        elif not last.ends_sentence and is_in_same_font and _carries_on(block):
            # Past the footnotes, in the next column or on the next page.
            found.append(block)
        elif block.page > last.page + 1 or (last.ends_sentence and block.box.left > last.box.left):
            break
    return found


def _is_heading(block: Block) -> bool:
    return bool(parts.OPENING_SECTION.match(block.text) or parts.KEYWORDS.match(block.text))


def _ends_abstract(block: Block, last: Block) -> bool:
    is_far = block.box.baseline - last.lines[-1].baseline > 3.2 * block.box.size
    is_emphasised = block.box.is_bold and not last.box.is_bold
    return is_far or is_emphasised or _is_aside(block) or _is_heading(block)


def _is_next_paragraph(block: Block, found: Sequence[Block]) -> bool:
    """The body that follows an abstract without a heading of its own is wider, or not bold."""
    size, widest = block.box.size, max(found, key=lambda each: each.box.width).box
    is_as_wide = block.box.left > widest.left - size and block.box.right < widest.right + size
    is_text = block.is_prose or "http" in block.text
    gaps = [below.box.top - above.lines[-1].bottom for above, below in pairwise([*found, block])]
    is_as_near = gaps[-1] < gaps[0] + 0.5 * size
    return is_as_wide and is_as_near and is_text and block.box.is_bold == found[0].box.is_bold


def _carries_on(block: Block) -> bool:
    is_text = block.is_prose or block.ends_sentence
    return (
        is_text
        and not _is_aside(block)
        and not names_in(block.text[:60])
        and (block.text[0].islower() or is_paragraph(block))
    )
