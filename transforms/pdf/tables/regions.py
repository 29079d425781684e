"""Find the rows that belong to each caption: above or below it, and beside whatever else."""

import math
from dataclasses import dataclass
from itertools import pairwise

from .captions import (
    OTHER_CAPTION,
    PART_CAPTION,
    Caption,
    cells_of,
    find_captions,
    is_prose,
    lines_of,
)
from .numbers import is_figure, is_score, read_measures
from .words import Phrase, Rule, overlap

Row = list[Phrase]
# In font sizes: the widest gap between two rows, and between a caption and its table's first rule,
# where notes may stand.
ROW_GAP = 3.2
NOTES_GAP = 11


@dataclass
class Region:
    caption: Caption
    rows: list[Row]
    rules: list[Rule]
    # From the caption, in points. Whatever makes it less like a table counts as further away.
    distance: float
    # The page's lines such as `(a) CIFAR-10`, each of which may caption a part of this table.
    part_captions: list[Phrase]


def find_regions(words: list[Phrase], rules: list[Rule]) -> list[Region]:
    lines = lines_of(words)

    def heights_under(line: Phrase) -> list[float]:
        return [r.y for r in rules if overlap(r, line.left, line.right) > 0 and _is_long(r, line)]

    captions = find_captions(lines, heights_under)
    if not captions:
        return []
    cells = sorted(cells_of(words), key=lambda cell: cell.baseline)
    stops = [line for each in captions for line in each.lines]
    stops += [line for line in lines if OTHER_CAPTION.match(line.text)]
    parts = [line for line in lines if PART_CAPTION.match(line.text)]
    page = _Page(cells, [line for line in lines if is_prose(line)], stops, rules, parts)
    return _choose(
        [[*filter(None, (page.region(each, way) for way in (1, -1)))] for each in captions]
    )


def _is_long(rule: Rule, text: Phrase) -> bool:
    return rule.right - rule.left > 7 * text.size


def _choose(candidates: list[list[Region]]) -> list[Region]:
    """Between two tables, a caption takes the one that no other caption needs, else the nearer."""
    chosen: list[Region] = []
    while candidates := [each for each in candidates if each]:
        candidates.sort(key=lambda each: (len(each), min(region.distance for region in each)))
        chosen.append(min(candidates.pop(0), key=lambda region: region.distance))
        taken = {id(cell) for row in chosen[-1].rows for cell in row}
        candidates = [
            [region for region in each if not any(id(row[0]) in taken for row in region.rows)]
            for each in candidates
        ]
    return chosen


@dataclass
class _Page:
    cells: list[Phrase]
    prose: list[Phrase]
    stops: list[Phrase]
    rules: list[Rule]
    part_captions: list[Phrase]

    def region(self, caption: Caption, way: int) -> Region | None:
        """The table below the caption if `way` is 1, and above it if -1."""
        edge = caption.lines[-1 if way == 1 else 0]
        start = edge.middle + way * 0.45 * edge.size
        frame = self._frame(caption, start, way)
        left, right = (
            (frame.left - 4, frame.right + 4) if frame else self._lane(caption, start, way)
        )
        ahead = (
            way * (s.middle - start) - s.size / 2 for s in self.stops if overlap(s, left, right) > 5
        )
        reach = min((distance for distance in ahead if distance > 0), default=math.inf)
        rules = [
            rule
            for rule in self.rules[::way]
            if 0 < way * (rule.y - start) < reach and left - 4 < rule.left < rule.right < right + 4
        ]
        borders = [r.y for r in rules if frame and r.right - r.left > 0.9 * (right - left - 8)]
        origin = start
        inside = [
            cell
            for cell in self.cells
            if 0 < way * (cell.middle - start) < reach and left < cell.centre < right
        ]
        rows = _rows_of(inside)[::way]
        if frame and not any(
            _has_figures(row) or (len(row) > 1 and not self._is_text(row))
            for row in rows
            if way * (row[0].middle - frame.y) < 0
        ):
            rows, origin = [row for row in rows if way * (row[0].middle - frame.y) > 0], frame.y
        rows = _trimmed(self._run(rows, origin, borders, edge.size)[::way], sorted(borders))
        if sum(len(row) > 1 for row in rows) < 2:
            return None
        nearest = rows[0 if way == 1 else -1][0].middle
        doubts = (len(borders) < 2) + (not any(map(_has_figures, rows)))
        if doubts == 2:
            return None
        doubts += not any(is_score(cell.text) for row in rows for cell in row)
        distance = abs(nearest - start) + 20 * doubts - 3 * way
        return Region(caption, rows, rules[::way], distance, self.part_captions)

    def _frame(self, caption: Caption, start: float, way: int) -> Rule | None:
        """The table's outer rule on the caption's side."""
        line = caption.lines[0]
        near = [
            rule
            for rule in self.rules[::way]
            if 0 < way * (rule.y - start) < NOTES_GAP * line.size
            and _is_long(rule, line)
            and overlap(rule, caption.left, caption.right) > 0
        ]
        if not near:
            return None
        # Two panels may stand side by side under one caption.
        widest = max(near, key=lambda rule: round((rule.right - rule.left) / 8))
        if abs(widest.y - near[0].y) > 3 * line.size:
            widest = near[0]
        level = [rule for rule in near if abs(rule.y - widest.y) < 1]
        return Rule(widest.y, min(r.left for r in level), max(r.right for r in level))

    def _lane(self, caption: Caption, start: float, way: int) -> tuple[float, float]:
        """Without rules, a table reaches to the text or caption that stands beside it."""
        left, right, size = -math.inf, math.inf, caption.lines[0].size
        for line in (*self.prose, *self.stops):
            if -2 * size < way * (line.middle - start) < 6 * size:
                share = 0.5 if line in self.stops else 0
                if line.right < caption.left:
                    left = max(left, line.right + share * (caption.left - line.right))
                elif line.left > caption.right:
                    right = min(right, line.left - share * (line.left - caption.right))
        return left, right

    def _is_text(self, row: Row) -> bool:
        level = [
            line for line in self.prose if abs(line.baseline - row[0].baseline) < line.size / 2
        ]
        return all(any(overlap(line, c.left, c.right) > 0 for line in level) for c in row)

    def _run(self, rows: list[Row], start: float, borders: list[float], size: float) -> list[Row]:
        """The rows up to a wide gap or a paragraph."""
        last, is_after_text = start, False
        for count, row in enumerate(rows):
            y, is_text = row[0].middle, self._is_text(row)
            steps = sorted([last, y, *(b for b in borders if min(last, y) < b < max(last, y))])
            if max(b - a for a, b in pairwise(steps)) > ROW_GAP * max(size, row[0].size):
                return rows[:count]
            if is_text and is_after_text:
                return rows[: count - 1]
            last, is_after_text = y, is_text
        return rows


def _rows_of(cells: list[Phrase]) -> list[Row]:
    rows: list[Row] = []
    for cell in cells:
        if rows and cell.baseline - rows[-1][0].baseline < 0.33 * max(cell.size, rows[-1][0].size):
            rows[-1].append(cell)
        else:
            rows.append([cell])
    return [sorted(row, key=lambda cell: cell.left) for row in rows]


def _has_figures(row: Row) -> bool:
    return any(read_measures(cell.text) for cell in row[1:]) or (
        len(row) > 2 and all(is_figure(cell.text) for cell in row[1:])
    )


def _trimmed(rows: list[Row], borders: list[float]) -> list[Row]:
    """Without the headings, notes and figures that stand around the table."""
    full = [row[0].middle for row in rows if len(row) > 1]
    if not full:
        return []
    ruled = [y for y in full if borders and borders[0] < y < borders[-1]]
    if len(ruled) < max(2, len(full) / 3):
        top = next((y for y in reversed(borders) if y < full[0]), full[0] - 1.6 * rows[0][0].size)
        return [row for row in rows if top < row[0].middle <= full[-1]]
    top = max(y for y in borders if y < ruled[0])
    bottom = min(y for y in borders if y > ruled[-1])
    # A table may lack its top or its bottom rule.
    for row in reversed(rows):
        if 0 < top - row[0].middle < 1.6 * row[0].size and (len(row) > 1 or top > borders[0]):
            top = row[0].middle - 1
    for row in rows:
        if 0 < row[0].middle - bottom < 1.7 * row[0].size and _has_figures(row):
            bottom = row[0].middle + 1
    return [row for row in rows if top < row[0].middle < bottom]
