"""Put a page's blocks in reading order, by where they stand and not by when they were drawn."""

from collections.abc import Sequence
from itertools import combinations, groupby

from .blocks import LONG_LINE, Block, blocks_of
from .margins import without_running_heads
from .spans import Span

# A line may jut this many points into the gap between columns.
OVERHANG = 12
# Enough to find the columns, however many blocks a page has.
BLOCKS_COMPARED = 30


def read_pages(pages: Sequence[list[Span]]) -> list[Block]:
    """The blocks of a document's first pages, or of all."""
    numbered = enumerate(without_running_heads(pages), start=1)
    return [block for number, lines in numbered for block in _in_order(blocks_of(lines, number))]


def _in_order(blocks: Sequence[Block]) -> list[Block]:
    """Between the blocks that span both columns, read the left one and then the right one."""
    gutter = _gutter(blocks)
    if gutter is None:
        return list(blocks)

    def spans(block: Block) -> bool:
        return block.box.left < gutter - OVERHANG and block.box.right > gutter + OVERHANG

    ordered: list[Block] = []
    for is_spanning, members in groupby(blocks, spans):
        band = list(members)
        if is_spanning:
            ordered += band
        else:
            ordered += _in_order([each for each in band if each.box.centre < gutter])
            ordered += _in_order([each for each in band if each.box.centre >= gutter])
    return ordered


def _gutter(blocks: Sequence[Block]) -> float | None:
    """Where paragraphs run side by side for the longest way."""
    paragraphs = [each for each in blocks if len(each.text) > LONG_LINE * max(len(each.lines), 2)]
    tallest = sorted(paragraphs, key=lambda each: -len(each.lines))[:BLOCKS_COMPARED]
    gaps = [
        (height, left.box.right, right.box.left)
        for left, right in combinations(sorted(tallest, key=lambda each: each.box.left), 2)
        if left.box.left < left.box.right < right.box.left
        and (height := _shared_height(left, right)) > 0
    ]
    middles = [(start + end) / 2 for _, start, end in sorted(gaps, reverse=True)]
    return max(
        middles[:BLOCKS_COMPARED],
        key=lambda x: sum(height for height, start, end in gaps if start < x < end),
        default=None,
    )


def _shared_height(one: Block, other: Block) -> float:
    return min(one.lines[-1].bottom, other.lines[-1].bottom) - max(one.box.top, other.box.top)
