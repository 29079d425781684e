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
    panels_before, contests = 0, dict[object, int]()
    for table in tables:
        caption = CAPTION.sub("", table.caption, count=1).strip(" :.")
        cells = read_cells(table.panels, read_caption(caption, context), context)
        bold = directions_by_bold(cells)
        for cell in cells:
            place = {
                "cell": len(rows) + 1,
                "table_label": table.label,
                "table_number": _number(table.label),
                "page": table.page,
                "caption": caption,
                "panel": panels_before + cell.panel + 1,
                "contest": contests.setdefault((panels_before, cell.result.contest), len(contests)),
            }
            rows.append(place | _row(table.panels[cell.panel], cell, bold))
        panels_before += len(table.panels)
    return rows


def _number(label: str) -> int | None:
    if not re.fullmatch("[IVXL]+", label):
        return int(label) if label.isdigit() else None
    values = [ROMAN[letter] for letter in label]
    return sum(-v if v < max(values[n:]) else v for n, v in enumerate(values))


def _row(panel: Panel, cell: Cell, bold: dict[str | None, bool]) -> dict[str, Any]:
    result, measure = cell.result, cell.measure
    is_cost = bool(words("costs").search(result.metric or "") or words("cost_units").fullmatch(measure.unit))
    is_lower = is_lower_better(result, bold)
    is_entry = result.is_own and not (result.is_ablation or is_cost) and result.dataset not in (None, "Average")
    doubt = result.doubt or (None if result.metric else "no metric is named")
    doubt = doubt or ("it is unknown whether higher is better" if is_lower is None else None)
    return {
        "row_position": cell.row,
        "column_position": cell.column,
        "row_headers": panel.stub,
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
        "is_lower_better": is_lower,
        "is_cost": is_cost,
        "is_own": result.is_own,
        "is_ablation": result.is_ablation,
        "is_yardstick": bool(words("unnamed_rivals").fullmatch(result.method or "none")),
        "confidence": round(result.confidence, 2),
        "doubt": doubt,
        # Only a cell that would stand on a board is worth a curator's time.
        "needs_review": is_entry and doubt is not None,
    }
