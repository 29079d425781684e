"""A table as printed: its numbers, each with the labels of its row and its column."""

from dataclasses import dataclass

from .grid import Column, RowBlock, find_columns, split_blocks
from .headers import label_columns
from .numbers import is_figure
from .regions import Region
from .row_labels import place_labels, spread_labels
from .settings import is_setting_column
from .words import overlap

MAX_COLUMNS = 60


@dataclass
class Panel:
    """Columns of numbers, and the columns that label their rows."""

    # The header of each column of labels. The first, without one, holds the groups' headings.
    stub: list[str]
    row_labels: list[list[str]]
    column_labels: list[list[str]]
    # By row, then by column.
    cells: list[list[str]]
    bold: list[list[bool]]


def lay_out(region: Region) -> list[tuple[str, Panel]]:
    """Each panel with its caption, whose second line, if any, is that of its part of the table."""
    panels: list[Panel] = []
    captions: list[str] = []
    blocks = split_blocks(region)
    # The parts' captions all stand above them, or all below.
    way = -1 if blocks and _part_caption(region, blocks[0], -1) else 1
    for block in blocks:
        columns = find_columns(block.body)
        if len(columns) <= MAX_COLUMNS:
            found = _panels(block, columns)
            if panels and found:
                _inherit(found[0], panels[0], len(block.header))
            panels += found
            part = _part_caption(region, block, way)
            captions += [f"{region.caption.text}\n{part}".rstrip()] * len(found)
    corners = [panel.stub[-1] for panel in panels]
    if len(set(corners)) == len(corners) > 1 and all(corners):
        # Each block's corner names it, as `Draft length 16` does.
        for panel in panels:
            for labels in panel.row_labels:
                labels[0] = labels[0] or panel.stub[-1]
    return list(zip(captions, panels, strict=True))


def _part_caption(region: Region, block: RowBlock, way: int) -> str:
    """The one just below the block if `way` is 1, and just above it if -1."""
    row = (
        block.body[-1] if way == 1 else next((r for r in block.header if len(r) > 1), block.body[0])
    )
    near = [
        line
        for line in region.part_captions
        if 0 < way * (line.middle - row[0].middle) < 3.5 * line.size
        and overlap(line, row[0].left, row[-1].right) > 0
    ]
    return near[0].text if len(near) == 1 else ""


def _panels(block: RowBlock, columns: list[Column]) -> list[Panel]:
    """One panel, or several if a table is folded so that its halves stand side by side."""
    headings, loose = place_labels(block, columns)
    headers = label_columns(block.header, columns, block.rules)
    starts = [n for n, header in enumerate(headers) if n == 0 or (header and header == headers[0])]
    starts = [
        n
        for n in starts
        if n == 0 or (columns[n - 1].holds_figures and not columns[n].holds_figures)
    ]
    panels = []
    for start, end in zip(starts, [*starts[1:], len(columns)], strict=True):
        values: list[int] = []
        for n in range(start + (len(block.body) > 1), end):
            if _holds_results(columns[n], headers[n], not values and n < end - 1):
                values.append(n)
        stub = [n for n in range(start, end) if n not in values]
        # Of the labels that stand before the numbers, all but the last may span rows.
        labels = [
            spread_labels(block, columns[n], loose.get(id(columns[n]), []), n < min(values))
            for n in (stub if values else [])
        ]
        cells = [[columns[n].cells.get(row) for n in values] for row in range(len(block.body))]
        if values:
            names = ["", *(" ".join(headers[n]) for n in stub)]
            rows = [list(row) for row in zip(headings, *labels, strict=True)]
            texts = [[cell.text if cell else "" for cell in row] for row in cells]
            bold = [[bool(cell and cell.is_bold) for cell in row] for row in cells]
            panels.append(Panel(names, rows, [headers[n] for n in values], texts, bold))
    return panels


def _holds_results(column: Column, header: list[str], is_first: bool) -> bool:
    texts = [cell.text for cell in column.cells.values() if is_figure(cell.text)]
    return bool(texts) and column.holds_figures and not is_setting_column(header, texts, is_first)


def _inherit(panel: Panel, first: Panel, header_rows: int) -> None:
    """A header in mid-table keeps the first one's upper levels, or adds one label to them all."""
    if len(panel.column_labels) != len(first.column_labels):
        return
    given = {label for labels in panel.column_labels for label in labels}
    for labels, earlier in zip(panel.column_labels, first.column_labels, strict=True):
        labels[:] = [*earlier, *given] if len(given) < 2 else [*earlier[:-header_rows], *labels]
