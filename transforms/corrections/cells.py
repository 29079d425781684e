"""Apply a correction to the numbers of one paper's tables."""

import math

from .correction import Correction, NoMatchError
from .rows import Row, apply_to

SETTABLE = ("method", "dataset", "metric", "setting", "whose", "better")


def correct_cells(rows: list[Row], _abstract: str, correction: Correction) -> list[Row]:
    value, quote = correction.value or 0, _plain(correction.quote or "")
    valued = [row for row in rows if math.isclose(row["value"], value)]
    matching = [row for row in valued if quote in _plain(row["evidence"])]
    if not matching:
        where = f" with the words {correction.quote}" if valued else ""
        raise NoMatchError(f"The paper's tables have no cell of {value:g}{where}.")
    changes: Row = correction.changes(*SETTABLE)
    changes |= {f"{name}_name": changes[name] for name in ("method", "dataset") if name in changes}
    if correction.to:
        changes["value"] = _number(correction.to)
    return apply_to(rows, matching, correction, changes)


def naming_cell(row: Row, _rows: list[Row], _abstract: str) -> Row:
    return {"value": row["value"], "quote": row["evidence"]}


def _plain(text: str) -> str:
    return " ".join(text.split()).casefold()


def _number(text: str) -> float:
    try:
        number = float(text)
    except ValueError:
        number = math.nan
    if not math.isfinite(number):
        raise NoMatchError(f"{text} is not a number.")
    return number
