"""Write a book of abstracts out as text that the prose reader can cut into records."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise, takewhile

from . import parts
from .abstracts import is_paragraph
from .addresses import text_with_addresses
from .blocks import Block, body_size, rejoin
from .bylines import is_all_names, names_in

LONGEST_TITLE = 300
NUMBER = re.compile(r"(?m)^Title: (?:\d{1,4}[.)]?|[A-Z]{1,4}[-.]?\d[\d.-]*:?) +(?=\w)")
Entry = Sequence[Block]


def find_entries(blocks: Sequence[Block]) -> list[Entry]:
    """Each run of a title, names and text. A table of contents has no text, and so gives none."""
    size = body_size(blocks)
    starts = {at for at, pair in enumerate(pairwise(blocks)) if _opens_entry(*pair, size)}
    # Under a session's heading, a title in capitals may pass for a name.
    places = sorted(at for at in starts if at + 1 not in starts or "," in blocks[at + 1].text)
    entries = (blocks[start:end] for start, end in pairwise([*places, len(blocks)]))
    return [entry for entry in entries if any(map(_is_text, entry[2:]))]


def as_labelled_text(entries: Sequence[Entry], blocks: Sequence[Block]) -> str:
    """The cover's lines lead, since they name the venue and the year."""
    size = body_size(blocks)
    entries = [part for entry in entries for part in _parted_at_like_titles(entry)]
    cover = takewhile(lambda block: block.page == 1 and block is not entries[0][0], blocks)
    headings = (f"# {_flat(block)}" for block in cover if _stands_out(block, size))
    papers = (each for each in entries if not parts.BOOK.fullmatch(each[0].text))
    text = "\n\n".join([*headings, *("\n".join(_labelled(each, size)) for each in papers)])
    unnumbered, numbers = NUMBER.subn("Title: ", text)
    return unnumbered if 2 * numbers > len(entries) else text


def count_bylines_after_text(blocks: Sequence[Block]) -> int:
    """Many of them show a book that puts the names above the titles."""
    return sum(
        _is_text(above) and "," in block.text and is_all_names(_flat(block))
        for above, block in pairwise(blocks)
    )


def as_markdown(blocks: Sequence[Block]) -> str:
    size = body_size(blocks)
    return "\n\n".join(
        f"## {_flat(block)}" if _is_title(block, size) else _flat(block) for block in rejoin(blocks)
    )


def _parted_at_like_titles(entry: Entry) -> Iterator[Entry]:
    """An entry whose names were not recognised still has its title in the others' type."""
    style, start = entry[0].box, 0
    for at in range(3, len(entry) - 2):
        title, byline, *rest = entry[at : at + 6]
        is_alike = (title.box.size, title.box.is_bold) == (style.size, style.is_bold)
        is_marked = (title.box.size, title.box.is_bold) > (byline.box.size, byline.box.is_bold)
        is_title = is_alike and is_marked and len(title.text.split()) > 3
        if is_title and not _is_text(byline) and any(map(_is_text, rest)):
            yield entry[start:at]
            start = at
    yield entry[start:]


def _flat(block: Block) -> str:
    return re.sub(r"(?<=\w-)\n(?=[A-Z\d])", "", text_with_addresses(block)).replace("\n", " ")


def _is_text(block: Block) -> bool:
    return is_paragraph(block, shortest=60) and (block.ends_sentence or len(block.lines) > 2)


def _stands_out(block: Block, size: float) -> bool:
    is_marked = block.box.is_bold or block.box.size > 1.08 * size or block.text.isupper()
    return is_marked and len(block.text) < LONGEST_TITLE


def _is_title(block: Block, size: float) -> bool:
    labels = (parts.ABSTRACT, parts.ABSTRACT_PART, parts.KNOWN_SECTION, parts.SKIPPED_SECTION)
    is_label = parts.CAPTION.match(block.text) or any(each.fullmatch(block.text) for each in labels)
    return _stands_out(block, size) and not is_label


def _opens_entry(title: Block, byline: Block, size: float) -> bool:
    if not _is_title(title, size) or _is_text(byline) or not names_in(byline.lines[0].text):
        return False
    # "A. Background" under "II. METHOD" has the form of a name.
    is_subsection = all(parts.NUMBERED.match(each.text) for each in (title, byline))
    if (is_subsection and "," not in byline.text) or parts.OPENING_SECTION.match(byline.text):
        return False
    # Some books put the names first, and a title in capitals may pass for one.
    if "," in title.text and is_all_names(_flat(title)):
        return False
    is_lesser = (byline.box.size, byline.box.is_bold) < (title.box.size, title.box.is_bold)
    return is_lesser or (title.text.isupper() and not byline.text.isupper())


def _labelled(entry: Entry, size: float) -> Iterator[str]:
    title, _, *rest = entry
    yield f"Title: {_flat(title)}"
    yield f"Authors: {'; '.join(_authors(entry))}"
    text: list[Block] = []
    for block in rejoin(rest):
        if parts.KEYWORDS.match(block.text):
            yield f"Keywords: {parts.KEYWORDS.sub('', _flat(block), 1)}"
        elif text and _ends_entry(block, size):
            break
        elif _is_text(block) or parts.ABSTRACT_PART.match(block.text) or (text and block.is_prose):
            text.append(block)
    yield f"Abstract: {parts.without_label(' '.join(map(_flat, text)))}"


def _authors(entry: Entry) -> list[str]:
    """A full line may end within a name, or within the brackets behind one."""
    margin = max(block.box.right for block in entry)
    blocks = takewhile(lambda block: not _is_text(block), entry[1:])
    rows = [entry[1].lines[0].text]
    for above, line in pairwise(line for block in blocks for line in block.lines):
        first_word = line.text.partition(" ")[0]
        is_full = above.right + line.width * (len(first_word) + 2) / len(line.text) > margin
        is_new = line.text[0].isdigit() or parts.NOT_PERSON.search(line.text.partition("(")[0])
        if is_full and not is_new and line.size == above.size:
            rows[-1] += " " * (not above.text.endswith("-")) + line.text
        elif line in entry[1].lines:
            rows.append(line.text)
        else:
            break
    return [name for row in takewhile(names_in, rows) for name in names_in(row)]


def _ends_entry(block: Block, size: float) -> bool:
    """At its references, at a session's heading, or where a whole paper's body begins."""
    opening = parts.OPENING_SECTION.match(block.text)
    is_body = bool(opening and opening[1])
    return is_body or bool(parts.SKIPPED_SECTION.match(block.text)) or _is_title(block, size)
