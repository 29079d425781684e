"""Sort a table's rows into header and body, and its cells into columns."""

import re
from bisect import insort
from dataclasses import dataclass, field, replace
from itertools import pairwise

from .captions import PART_CAPTION, split_cell
from .numbers import ASIDE, BLANK, UNFINISHED, is_figure, is_score, read_measures
from .regions import Region, Row
from .vocabulary import METRICS, words
from .words import Phrase, Rule, overlap


@dataclass
class Column:
    left: float
    right: float
    # By the position of their row in the body.
    cells: dict[int, Phrase] = field(default_factory=dict)

    @property
    def centre(self) -> float:
        return (self.left + self.right) / 2

    @property
    def holds_figures(self) -> bool:
        texts = [cell.text for cell in self.cells.values() if not BLANK.fullmatch(cell.text)]
        return bool(self.cells) and sum(map(is_figure, texts)) >= 0.6 * len(texts)


@dataclass
class RowBlock:
    """Rows of numbers under one header. A table has several if its header is given anew."""

    header: list[Row]
    body: list[Row]
    # Lines between the rows that hold no number: headings of groups, and labels of several rows.
    labels: list[Phrase]
    rules: list[Rule]


def split_blocks(region: Region) -> list[RowBlock]:
    rows = [row for row in _unwrapped(region.rows) if not _is_aside(row)]
    start = _body_start(rows, region.rules)
    numbers = [cell for row in rows[start:] for cell in row[1:] if is_score(cell.text)]
    numbers = numbers or [c for row in rows[start:] for c in row[1:] if read_measures(c.text)]
    if not numbers:
        return []
    edge = min(cell.left for cell in numbers)
    blocks = [RowBlock([], [], [], region.rules)]
    for position, row in enumerate(rows):
        over_numbers = [cell for cell in row if cell.right > edge]
        is_data = position >= start and any(is_figure(cell.text) for cell in over_numbers)
        is_asides = all(ASIDE.fullmatch(cell.text) for cell in over_numbers)
        if is_data and not (len(row) == 1 and not is_score(row[0].text)):
            blocks[-1].body.append(row)
        elif position == 0 or (
            position < start and not _is_heading(row, rows, position, start, edge, region.rules)
        ):
            blocks[-1].header.append(row)
        elif is_asides or len(row) == 1:
            blocks[-1].labels += [cell for cell in row if not ASIDE.fullmatch(cell.text)]
        elif len(over_numbers) > 1 or words(*METRICS).search(over_numbers[0].text):
            if blocks[-1].body:
                blocks.append(RowBlock([], [], [], region.rules))
            blocks[-1].header.append(row)
    return [block for block in blocks if block.body]


def _is_aside(row: Row) -> bool:
    """A row of spreads, or one such as `# Molecules` that gives the data sets' sizes."""
    is_count = re.match("# ?[A-Za-z]", row[0].text) and not words(*METRICS).search(row[0].text)
    if (
        is_count
        and len(row) > 1
        and all(is_figure(c.text) and not is_score(c.text) for c in row[1:])
    ):
        return True
    return all(ASIDE.fullmatch(cell.text) for cell in row)


def _unwrapped(rows: list[Row]) -> list[Row]:
    """Join a number to the rest of its spread or interval, which a narrow column has put below."""
    rows = [list(row) for row in rows]
    for row, below in pairwise(rows):
        for position, cell in enumerate(row):
            rest = below if UNFINISHED.fullmatch(cell.text) else ()
            if end := next((c for c in rest if overlap(c, cell.left, cell.right) > 0), None):
                row[position] = replace(cell, text=f"{cell.text} {end.text}", words=())
                below.remove(end)
    return [row for row in rows if row]


def _body_start(rows: list[Row], rules: list[Rule]) -> int:
    """The first row with numbers, unless they are a header's, as numbers of shots are."""
    numeric = [n for n, row in enumerate(rows) if n and any(read_measures(c.text) for c in row[1:])]
    if len(numeric) < 2:
        return numeric[0] if numeric else len(rows)
    first, second = rows[numeric[0]], rows[numeric[1]]
    width = second[-1].right - second[0].left
    full = [rule.y for rule in rules if rule.right - rule.left > 0.9 * width]
    is_ruled_off = any(first[0].middle < y < rows[numeric[0] + 1][0].middle for y in full)
    is_under_header = any(rows[0][0].middle < y < first[0].middle for y in full)
    is_round = _decimals(first) < _decimals(second)
    is_header = (is_ruled_off and not is_under_header) or (is_round and len(first) < len(second))
    return numeric[1] if is_header else numeric[0]


def _decimals(row: Row) -> int:
    return max((len(d) for cell in row[1:] for d in re.findall(r"\.(\d+)", cell.text)), default=0)


def _is_heading(
    row: Row, rows: list[Row], position: int, start: int, edge: float, rules: list[Rule]
) -> bool:
    """Whether a line just above the first numbers is the body's, and not the header's last."""
    if position < start - 2 or any(len(each) > 1 for each in rows[position:start]):
        return False
    (cell,), above = row, rows[position - 1][0]
    if cell.text[0] == "(" and not PART_CAPTION.match(cell.text):
        return False
    is_ruled_off = any(
        above.middle < r.y < cell.middle and r.left < edge - cell.size for r in rules
    )
    return is_ruled_off or (
        cell.left < edge - cell.size and cell.baseline - above.baseline > cell.size
    )


def find_columns(body: list[Row]) -> list[Column]:
    """The fullest rows lay the columns out. A label across several does not widen any."""
    columns: list[Column] = []
    for position, row in sorted(enumerate(body), key=lambda each: -len(each[1])):
        for cell in (part for each in row for part in _unglued(each, columns)):
            under = _under(cell, columns)
            if not under:
                insort(
                    columns, Column(cell.left, cell.right, {position: cell}), key=lambda c: c.left
                )
            elif len(under) > 1:
                if not is_figure(cell.text):
                    max(under, key=lambda c: len(c.cells)).cells.setdefault(position, cell)
            elif position not in under[0].cells:
                under[0].left = min(under[0].left, cell.left)
                under[0].right = max(under[0].right, cell.right)
                under[0].cells[position] = cell
            elif not is_figure((earlier := under[0].cells[position]).text):
                under[0].cells[position] = replace(earlier, text=f"{earlier.text} {cell.text}")
    return columns


def _under(cell: Phrase, columns: list[Column]) -> list[Column]:
    return [column for column in columns if column.left < cell.right and cell.left < column.right]


def _unglued(cell: Phrase, columns: list[Column]) -> list[Phrase]:
    if not cell.words or len(under := _under(cell, columns)) < 2:
        return [cell]
    parts = split_cell(cell, [column.left - cell.size / 2 for column in under[1:]])
    return parts if any(is_figure(part.text) for part in parts) else [cell]
