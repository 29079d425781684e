"""From a paper's tables to rows of `table_cells`."""

import re
from typing import Any

from .captions import CAPTION
from .context import read_context
from .directions import directions_by_bold, is_lower_better
from .layout import Panel
from .finding import PrintedTable
from .results import Cell, read_caption, read_cells
from .vocabulary import words

ROMAN = {"I": 1, "V": 5, "X": 10, "L": 50}
UNITS = {"%": "percent", "x": "times", "X": "times", "×": "times"}


def read_results(tables: list[PrintedTable], title: str, text: str) -> list[dict[str, Any]]:
    """One row for each measured number. `text` is the whole paper's."""
    tables = [table for table in tables if table.panels]
    if not tables:
        return []
    context = read_context(title, text)
    rows: list[dict[str, Any]] = []
    for position, table in enumerate(tables):
        caption = CAPTION.sub("", table.caption, count=1).strip()
        cells = read_cells(table.panels, read_caption(caption, context), context)
        place = {
            "table_position": position,
            "table_label": table.label,
            "table_number": _number(table.label),
            "page": table.page,
            "caption": caption,
        }
        bold = directions_by_bold(cells)
        rows += [place | _row(table.panels[cell.panel], cell, bold) for cell in cells]
    return [row | {"cell": position} for position, row in enumerate(rows)]


def _number(label: str) -> int | None:
    if not re.fullmatch("[IVXL]+", label):
        return int(label) if label.isdigit() else None
    values = [ROMAN[letter] for letter in label]
    return sum(-v if v < max(values[n:]) else v for n, v in enumerate(values))


def _row(panel: Panel, cell: Cell, bold: dict[str | None, bool]) -> dict[str, Any]:
    result, measure = cell.result, cell.measure
    return {
        "panel": cell.panel,
        "row": cell.row,
        "column": cell.column,
        "stub": panel.stub,
        "row_labels": panel.row_labels[cell.row],
        "column_labels": panel.column_labels[cell.column],
        "printed": panel.cells[cell.row][cell.column],
        "method": result.method,
        "dataset": result.dataset,
        "metric": result.metric,
        "setting": ", ".join(result.settings) or None,
        "value": measure.value,
        "spread": measure.spread,
        "unit": UNITS.get(measure.unit, "percent" if result.is_percent else "none"),
        "is_lower_better": is_lower_better(result, bold),
        "is_cost": bool(words("costs").search(result.metric or "")),
        "is_own": result.is_own,
        "is_ablation": result.is_ablation,
        "confidence": round(result.confidence, 2),
    }
