"""Find the blocks that make up a paper's abstract, under a heading or without one."""

from collections.abc import Sequence

from . import parts
from .blocks import Block, are_alike
from .bylines import names_in

# Without a heading, it takes a paragraph of so many characters, mostly in lower case.
SHORTEST_UNHEADED = 200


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
                return _gather(blocks[at:], is_headed=True)
            below = [each for each in blocks[at + 1 :] if not _is_beside(each, block)]
            return [block, *_gather(below, is_headed=True)]
        if (opening := parts.OPENING_SECTION.match(block.text)) and opening[1]:
            break
    for at, block in enumerate(blocks):
        if is_paragraph(block) and not _is_aside(block):
            is_structured = at > 0 and parts.ABSTRACT_PART.fullmatch(blocks[at - 1].text)
            return _gather(blocks[at - 1 if is_structured else at :], is_headed=False)
    return []


def _is_beside(block: Block, heading: Block) -> bool:
    """Some journals print the article's history and keywords to the left of its abstract."""
    is_left = block.box.right < heading.box.left and len(block.text) < 45 * len(block.lines)
    return block.page == heading.page and is_left


def _is_aside(block: Block) -> bool:
    labels = (parts.IMPRINT, parts.CAPTION, parts.AFTER_ABSTRACT, parts.KEYWORDS)
    return any(label.match(block.text) for label in labels)


def _gather(blocks: Sequence[Block], *, is_headed: bool) -> list[Block]:
    found = list(blocks[:1])
    is_structured = bool(found and parts.ABSTRACT_PART.match(parts.ABSTRACT.sub("", found[0].text, 1)))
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
            if last.ends_sentence and not (is_headed and _is_next_paragraph(block, found)):
                break
            found.append(block)
        elif last.ends_sentence and is_in_same_column or _is_heading(block):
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
    return is_as_wide and is_text and block.box.is_bold == found[0].box.is_bold


def _carries_on(block: Block) -> bool:
    is_text = block.is_prose or block.ends_sentence
    return is_text and not _is_aside(block) and not names_in(block.text[:60]) and (
        block.text[0].islower() or is_paragraph(block)
    )
