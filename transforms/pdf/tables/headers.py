"""Give each column the labels that stand over it, from the top down."""

from bisect import bisect
from collections import Counter
from itertools import pairwise

from .captions import join_lines, split_cell
from .grid import Column
from .regions import Row
from .words import Phrase, Rule, overlap


def label_columns(header: list[Row], columns: list[Column], rules: list[Rule]) -> list[list[str]]:
    """A label over several columns is a level of its own; lines over the same ones are joined."""
    stacks: list[list[tuple[range, Phrase]]] = [[] for _ in columns]
    starts = [cell.left for row in header for cell in row]
    is_flush = all(any(abs(column.left - start) < 0.5 for start in starts) for column in columns)
    for line in reversed(header):
        row = [part for cell in line for part in _unglued(cell, columns, line is header[-1])]
        below = [" ".join(cell.text for _, cell in stack) for stack in stacks]
        tops = [(span, cell) for stack in stacks for span, cell in stack[-1:]]
        for cell, likely in zip(row, _spans(row, columns, below, rules, is_flush), strict=True):
            span = next((span for span, top in tops if _wraps_into(cell, top, rules)), likely)
            for position in span:
                stacks[position].append((span, cell))
    return [_levels(stack, rules) for stack in stacks]


def _wraps_into(upper: Phrase, lower: Phrase, rules: list[Rule]) -> bool:
    """The lines of one label are drawn one after the other, and centred on each other."""
    is_next = 0 <= lower.start - upper.end <= 2 and abs(upper.centre - lower.centre) < 1.5
    return is_next and not _is_ruled(upper, lower, rules)


def _is_ruled(upper: Phrase, lower: Phrase, rules: list[Rule]) -> bool:
    return any(upper.middle < r.y < lower.middle and r.left < lower.centre < r.right for r in rules)


def _unglued(cell: Phrase, columns: list[Column], is_lowest: bool) -> list[Phrase]:
    """Narrow columns can bring their headers as close together as words."""
    under = [c for c in columns if overlap(cell, c.left, c.right) > 0.4 * (c.right - c.left)]
    parts = split_cell(cell, [(one.right + other.left) / 2 for one, other in pairwise(under)])
    is_spaced = all(b.left - a.right > 0.38 * cell.size for a, b in pairwise(parts))
    is_centred = all(
        abs(p.centre - c.centre) < cell.size / 3 for p, c in zip(parts, under, strict=False)
    )
    return (
        parts if len(parts) == len(under) and (is_spaced or (is_lowest and is_centred)) else [cell]
    )


def _levels(stack: list[tuple[range, Phrase]], rules: list[Rule]) -> list[str]:
    stack = sorted(stack, key=lambda each: (round(each[1].baseline), each[1].left))
    levels = [[cell.text] for _, cell in stack[:1]]
    for (upper_span, upper), (span, cell) in pairwise(stack):
        if span == upper_span and not _is_ruled(upper, cell, rules):
            levels[-1].append(cell.text)
        else:
            levels.append([cell.text])
    return [join_lines(lines) for lines in levels]


def _spans(
    row: Row, columns: list[Column], below: list[str], rules: list[Rule], is_flush: bool
) -> list[range]:
    """In a table that is set flush left, a label belongs to the column in which it starts."""
    starts = [column.left - 1 for column in columns[1:]]
    homes = [bisect(starts, cell.left) if is_flush else _nearest(cell, columns) for cell in row]
    repeats = _repeats(below)
    spans: list[range] = []
    for position, (cell, home) in enumerate(zip(row, homes, strict=True)):
        others = homes[:position] + homes[position + 1 :]
        covered = [n for n, c in enumerate(columns) if overlap(cell, c.left, c.right) > 0]
        low = min(home, spans[-1].stop if spans else 0)
        high = max(home + 1, homes[position + 1] if position + 1 < len(row) else len(columns))
        if not any(below):
            ends = [home, *(n for n in covered if n not in others)]
            spans.append(range(min(ends), max(ends) + 1))
            continue
        offered = (_underlined(cell, columns, rules), *repeats)
        fitting = (
            span
            for span in offered
            if home in span and below[home] and not any(other in span for other in others)
        )
        if (is_flush and abs(columns[home].left - cell.left) < 0.5) or home in others:
            low, high = home, home + 1
        spans.append(next(fitting, None) or _centred(cell, columns, below, home, range(low, high)))
    return spans


def _nearest(cell: Phrase, columns: list[Column]) -> int:
    def distance(position: int) -> float:
        column = columns[position]
        return abs(column.centre - cell.centre) - 2 * overlap(cell, column.left, column.right)

    return min(range(len(columns)), key=distance)


def _underlined(cell: Phrase, columns: list[Column], rules: list[Rule]) -> range:
    for rule in rules:
        if 0 < rule.y - cell.baseline < 1.2 * cell.size and rule.left < cell.centre < rule.right:
            under = [n for n, c in enumerate(columns) if rule.left < c.centre < rule.right]
            if under and under[0] > 0:
                return range(under[0], under[-1] + 1)
    return range(0)


def _repeats(below: list[str]) -> list[range]:
    """The groups of a header such as `PSNR SSIM PSNR SSIM`."""
    counts = Counter(filter(None, below))
    opener = next((label for label in below if counts[label] > 1), None)
    starts = [n for n, label in enumerate(below) if label == opener]
    groups = [range(start, end) for start, end in pairwise(starts)]
    if not groups or any(below[g.start : g.stop] != below[starts[0] : starts[1]] for g in groups):
        return []
    last = range(starts[-1], starts[-1] + len(groups[0]))
    is_same = below[last.start : last.stop] == below[starts[0] : starts[1]]
    return [*groups, last] if is_same and len(last) > 1 else []


def _centred(
    cell: Phrase, columns: list[Column], below: list[str], home: int, free: range
) -> range:
    """The widest run of labelled columns that has the cell in its middle."""
    best, is_over_figures = range(home, home + 1), columns[home].holds_figures
    usable = [n for n in free if below[n] and columns[n].holds_figures == is_over_figures]
    fits = []
    for start in (n for n in usable if n <= home):
        for end in (n for n in usable if n >= home):
            labels = below[start : end + 1]
            if all(n in usable for n in range(start, end)) and len(set(labels)) == len(labels):
                off = abs((columns[start].left + columns[end].right) / 2 - cell.centre)
                fits.append((max(off, 0.9 * cell.size), start - end, start))
    if fits:
        _, length, start = min(fits)
        best = range(start, start - length + 1)
    return best
