"""What a page carries besides its text: running heads, page numbers, line numbers and stamps."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from .spans import Span

PAGE_NUMBER = re.compile(r"(?i)\W*(?:page )?(?:\d{1,5}(?:(?::| of |/)\d+)?|[ivxl]{1,6})\W*")
FEWEST_LINE_NUMBERS = 5
# A running head has one or two rows, and stands this many font sizes clear of the text.
MOST_ROWS, CLEARANCE = 2, 1.5
LONG_DOCUMENT = 6
# Points from the top. What stands clear up there is a head, though a short paper has it only once.
TOP_MARGIN = 52


def text_lines(lines: Sequence[Span]) -> list[Span]:
    """A page's lines, less their numbers and what is turned, as arXiv's stamp is."""
    level = [line for line in lines if not line.angle and line.size > 1]
    numbers = {id(each) for each in _line_numbers(level)}
    return [line for line in level if id(line) not in numbers]


def without_running_heads(pages: Sequence[list[Span]]) -> list[list[Span]]:
    """A running head is at the edge of several pages, at one height and with the same letters."""
    edges = [[*_edge(lines, 1), *_edge(lines, -1)] for lines in pages]
    seen = Counter(key for lines in edges for key in set(map(_wording, lines)))
    enough = 3 if len(pages) > LONG_DOCUMENT else 2
    kept = []
    for number, (lines, edge) in enumerate(zip(pages, edges, strict=True), start=1):
        heads = [
            line
            for line in edge
            if _is_page_number(line, edge)
            or seen[_wording(line)] >= enough
            or (number > 1 and line.baseline < TOP_MARGIN)
        ]
        # A head that names its chapter changes, and stands beside the page's number.
        beside = {id(line) for line in edge if any(map(line.is_level_with, heads))}
        kept.append([line for line in lines if id(line) not in beside])
    return kept


def _is_page_number(line: Span, edge: Sequence[Span]) -> bool:
    """Unlike the number of a heading or a footnote, whose text follows closely."""
    gaps = (each.left - line.right for each in edge if each.is_level_with(line))
    return bool(PAGE_NUMBER.fullmatch(line.text)) and not any(
        0 < gap < CLEARANCE * line.size for gap in gaps
    )


def _wording(line: Span) -> tuple[str, int]:
    return re.sub(r"[\W\d]", "", line.text), round(line.baseline / 4)


def _edge(lines: Sequence[Span], direction: int) -> list[Span]:
    """The outermost lines at the top (1) or the bottom (-1), if they stand clear of the rest."""
    inward = sorted(lines, key=lambda line: direction * line.baseline)
    rows = 1
    for count, (outer, inner) in enumerate(pairwise(inward), start=1):
        if abs(inner.baseline - outer.baseline) > CLEARANCE * outer.size:
            return inward[:count]
        rows += not outer.is_level_with(inner)
        if rows > MOST_ROWS:
            return []
    return inward


def _line_numbers(lines: Sequence[Span]) -> Iterator[Span]:
    """Numbers that stand in a column and count up, by ones or by fives."""
    numbers = sorted((each for each in lines if _is_count(each.text)), key=lambda each: each.centre)
    columns = [0]
    for one, following in pairwise(numbers):
        columns.append(columns[-1] + (not one.overlaps(following)))
    for _, members in groupby(zip(columns, numbers, strict=False), key=lambda pair: pair[0]):
        column = sorted((number for _, number in members), key=lambda each: each.baseline)
        steps = [int(below.text) - int(above.text) for above, below in pairwise(column)]
        regular = sum(step in (1, 5) for step in steps)
        if regular >= max(FEWEST_LINE_NUMBERS - 1, 0.7 * len(steps)):
            yield from column


def _is_count(text: str) -> bool:
    return text.isdecimal() and len(text) < 6
