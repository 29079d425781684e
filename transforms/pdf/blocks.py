"""Gather a page's lines into blocks: paragraphs, headings, captions and the like."""

import re
from collections import Counter, deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from . import parts
from .spans import Span

# A line of so many characters belongs to a column of text.
LONG_LINE = 25
FEWEST_LINES_OF_A_COLUMN = 4
# All in font sizes.
WIDEST_SPACE, INDENT, USUAL_LEADING, WIDEST_LEADING = 2.6, 0.6, 1.3, 2.6
ROWS_SEARCHED, MOST_INTERRUPTIONS = 16, 6
BULLET = re.compile(r"[•◦▪●■–∗*†‡] ?[^\W\d]|\[\d{1,3}\] [A-Z]|\d{1,2}(?: ?https?:|[A-Z][a-z])")
WORD = re.compile(r"[^\W\d_]{3,}")


@dataclass
class Block:
    page: int
    lines: list[Span]

    @cached_property
    def text(self) -> str:
        """With its line ends, at which a hyphen may be part of a word or not."""
        return "\n".join(line.text for line in self.lines)

    @cached_property
    def box(self) -> Span:
        """The first line's height, the width of all, and the font of the longest."""
        first, longest = self.lines[0], max(self.lines, key=lambda line: len(line.text))
        left, right = min(each.left for each in self.lines), max(each.right for each in self.lines)
        is_bold = all(line.is_bold for line in self.lines)
        return Span("", left, right, first.baseline, longest.size, is_bold, first.start, first.end)

    @cached_property
    def is_prose(self) -> bool:
        """Unlike a formula, a table's cells or a figure's labels."""
        words = WORD.findall(self.text)
        is_worded = sum(map(len, words)) > 0.45 * len(self.text)
        is_sentence = len(words) >= 3 and self.ends_sentence
        is_running = sum(map(str.islower, words)) >= max(5, 2 * len(self.lines))
        return is_worded and (is_running or is_sentence)

    @property
    def ends_sentence(self) -> bool:
        return bool(parts.SENTENCE_END.search(self.lines[-1].text[-8:]))


def body_size(blocks: Iterable[Block]) -> float:
    """The size in which most of the running text is set."""
    sizes = Counter[float]()
    for line in (line for block in blocks for line in block.lines):
        sizes[line.size] += len(line.text) if len(line.text) >= LONG_LINE else 1
    return max(sizes, key=sizes.__getitem__, default=0)


def are_alike(one: float, other: float) -> bool:
    return abs(one - other) <= 0.04 * max(one, other)


def blocks_of(lines: Sequence[Span], page: int) -> list[Block]:
    """From the top down, whatever their column."""
    rows = sorted(_rows(lines), key=lambda row: row.baseline)
    leadings = _leadings(rows)
    blocks: list[list[Span]] = []
    recent = deque[list[Span]](maxlen=ROWS_SEARCHED)
    for row in rows:
        above = next((each for each in reversed(recent) if _is_under(row, each[-1])), None)
        if above and _continues(above, row, leadings):
            above.append(row)
            recent.append(above)
        else:
            blocks.append([row])
            recent.append(blocks[-1])
    return [Block(page, each) for each in blocks]


def rejoin(blocks: Sequence[Block]) -> list[Block]:
    """Join the parts of a paragraph that a column's end, a footnote or a figure came between."""
    joined: list[Block] = []
    ends: list[Block] = []
    for block in blocks:
        recent = range(len(joined))[-MOST_INTERRUPTIONS:]
        alike = (at for at in reversed(recent) if _is_of_a_kind(joined[at], block))
        at = next(alike, None)
        if at is not None and _is_resumed(ends[at], block):
            joined[at], ends[at] = Block(joined[at].page, joined[at].lines + block.lines), block
        else:
            joined.append(block)
            ends.append(block)
    return joined


def _is_of_a_kind(paragraph: Block, block: Block) -> bool:
    return are_alike(paragraph.box.size, block.box.size) and not parts.CAPTION.match(paragraph.text)


def _is_resumed(last: Block, block: Block) -> bool:
    if last.box.is_bold or parts.CAPTION.match(block.text):
        return False
    is_full = len(last.lines) > 1 and last.box.right - last.lines[-1].right < 2 * last.box.size
    is_elsewhere = block.page > last.page or block.box.baseline < last.box.baseline
    is_cut = is_full and is_elsewhere and block.is_prose and not block.box.is_bold
    signs = block.text[0].islower(), not last.ends_sentence, is_cut
    return sum(signs) >= 2


def _rows(lines: Sequence[Span]) -> list[Span]:
    """Rejoin the lines that a wide space parted, but not across the gap between two columns."""
    starts = Counter(round(line.left) for line in lines if len(line.text) >= LONG_LINE)
    edges = [left for left, count in starts.items() if count >= FEWEST_LINES_OF_A_COLUMN]
    rows: list[Span] = []
    for line in lines:
        last = rows[-1] if rows else None
        if last and last.is_level_with(line) and last.left < line.left:
            is_near = line.left - last.right < WIDEST_SPACE * max(last.size, line.size)
            is_across = len(last.text) > 6 and any(last.right < x < line.left + 1 for x in edges)
            if is_near and not is_across:
                rows[-1] = last.joined(line)
                continue
        rows.append(line)
    return rows


def _is_under(row: Span, line: Span) -> bool:
    # A sum's limits and the like stand between the lines of a paragraph, and do not end it.
    is_scrap = len(line.text) < 8 and line.size < 0.85 * row.size
    return row.overlaps(line) and not is_scrap


def _leadings(rows: Sequence[Span]) -> dict[float, float]:
    """For each font size, the usual distance of lines: a manuscript's is twice a journal's."""
    long = sorted(
        (row for row in rows if len(row.text) >= LONG_LINE), key=lambda row: row.left // 90
    )
    steps = Counter(
        (above.size, round(below.baseline - above.baseline))
        for above, below in pairwise(long)
        if above.size == below.size < below.baseline - above.baseline < WIDEST_LEADING * above.size
        and below.text[0].islower()
    )
    return {size: step for (size, step), _ in reversed(steps.most_common())}


def _continues(block: list[Span], row: Span, leadings: dict[float, float]) -> bool:
    last = block[-1]
    size = max(last.size, row.size)
    leading = leadings.get(size, USUAL_LEADING * size)
    step = row.baseline - last.baseline
    is_mid_sentence = row.text[0].islower() and len(last.text) >= LONG_LINE
    if step > (1.45 if is_mid_sentence else 1.17) * leading + 0.5:
        return False
    is_in_capitals = last.text.isupper() and row.text.isupper()
    if min(last.size, row.size) < (0.75 if is_in_capitals or is_mid_sentence else 0.93) * size:
        return False
    if is_mid_sentence:
        return True
    if _opens_block(row.text) or (len(block) == 1 and _stands_alone(last.text)):
        return False
    has_ended = bool(parts.SENTENCE_END.search(last.text[-8:]))
    if last.is_bold != row.is_bold and (has_ended or len(block) == 1):
        return False
    if abs(last.centre - row.centre) < 0.2 * size and abs(last.left - row.left) > 1:
        return not has_ended
    margin = max(row.right, *(line.right for line in block[-3:]))
    first_word = row.width * (len(row.text.partition(" ")[0]) + 2) / len(row.text)
    if last.right + first_word + size < margin and not last.is_bold:
        return False
    is_indented = row.left - last.left > INDENT * size
    return not (has_ended and is_indented and len(block) > 1)


def _opens_block(text: str) -> bool:
    labels = (BULLET, parts.ABSTRACT, parts.KEYWORDS, parts.AFTER_ABSTRACT, parts.SKIPPED_SECTION)
    return any(label.match(text) for label in labels)


def _stands_alone(text: str) -> bool:
    headings = (parts.ABSTRACT, parts.SKIPPED_SECTION, parts.KNOWN_SECTION)
    return any(heading.fullmatch(text) for heading in headings)
