"""Give each row its labels: its own, those that span several rows, and its group's heading."""

import math
from bisect import bisect, insort
from itertools import groupby

from .captions import join_lines
from .grid import Column, RowBlock
from .words import Phrase, overlap

TICKS = "✓✔√✗✘×•"


def place_labels(
    block: RowBlock, columns: list[Column]
) -> tuple[list[str], dict[int, list[Phrase]]]:
    """Each row's heading, and the loose labels by the `id` of their column, which may be new."""
    heights = [row[-1].middle for row in block.body]
    headings, loose = [""] * len(heights), dict[int, list[Phrase]]()
    first = min(
        (c for c in columns if len(c.cells) > len(heights) / 2),
        key=lambda c: c.left,
        default=columns[0],
    )
    for label in block.labels:
        following = bisect(heights, label.middle)
        under = [column for column in columns if overlap(label, column.left, column.right) > 0]
        is_between = min(abs(y - label.middle) for y in heights) < 0.9 * label.size
        goes_on = following and (
            label.text[0] in "([" or block.body[following - 1][0].text[-1] == "-"
        )
        if len(under) < 2 and (
            is_between or goes_on or label.is_turned or label.right < first.left
        ):
            if not under:
                under = [Column(label.left, label.right)]
                insort(columns, under[0], key=lambda column: column.left)
            loose.setdefault(id(under[0]), []).append(label)
        else:
            headings[following:] = [label.text] * (len(heights) - following)
    return headings, loose


def spread_labels(block: RowBlock, column: Column, loose: list[Phrase], spans: bool) -> list[str]:
    """The label of each row in one column. If it `spans`, a label may stand for several rows."""
    heights = [row[-1].middle for row in block.body]
    cuts = [rule.y for rule in block.rules if rule.left < column.centre < rule.right]
    labels = sorted([*column.cells.values(), *loose], key=lambda label: label.baseline)
    texts = [""] * len(heights)
    spans = (
        spans
        and len(column.cells) < 0.8 * len(heights)
        and any(label.text not in TICKS for label in labels)
    )
    for band, positions in groupby(range(len(heights)), key=lambda n: bisect(cuts, heights[n])):
        rows = list(positions)
        inside = [label for label in labels if bisect(cuts, label.middle) == band]
        ys = [heights[n] for n in rows]
        if len(inside) >= len(rows) > 1 or not spans:
            texts[rows[0] : rows[-1] + 1] = _nearest(inside, ys)
        elif inside:
            texts[rows[0] : rows[-1] + 1] = _spanning(_unwrapped(inside, ys), ys)
    return texts


def _nearest(labels: list[Phrase], heights: list[float]) -> list[str]:
    lines: list[list[str]] = [[] for _ in heights]
    for label in labels:
        # The second line of a label may be as near to the next row as to its own.
        y = label.middle - 0.25 * label.size
        lines[min(range(len(heights)), key=lambda n: abs(heights[n] - y))].append(label.text)
    return [join_lines(each) for each in lines]


def _unwrapped(labels: list[Phrase], heights: list[float]) -> list[list[Phrase]]:
    """Join the lines of a label. Two labels of one row each are level with their rows."""
    runs = [[labels[0]]]
    for label in labels[1:]:
        last = runs[-1][-1]
        is_level = all(min(abs(y - each.middle) for y in heights) < 1 for each in (last, label))
        is_centred = (
            abs(labels[0].middle + labels[-1].middle - heights[0] - heights[-1]) < label.size
        )
        is_open = last.text[-1] == "-" or label.text[0] == "(" or not is_level or is_centred
        if label.baseline - last.baseline < 1.45 * label.size and is_open:
            runs[-1].append(label)
        else:
            runs.append([label])
    return runs


def _spanning(labels: list[list[Phrase]], heights: list[float]) -> list[str]:
    """A label, given by its lines, stands at the first of its rows or in their middle."""
    slack = 0.45 * labels[0][0].size
    is_at_top = labels[0][0].middle < heights[0] + slack
    texts: list[str] = []
    for lines, limit in zip(
        labels, [*(each[0].middle for each in labels[1:]), math.inf], strict=True
    ):
        end = bisect(heights, limit - slack)
        if not is_at_top and len(texts) < end and limit < math.inf:
            mirrored = lines[0].middle + lines[-1].middle - heights[len(texts)]
            end = min(end, bisect(heights, mirrored + slack))
        texts += [join_lines([line.text for line in lines])] * (end - len(texts))
    return texts
