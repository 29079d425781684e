"""Apply a correction to one paper's mentions or claims."""

import math
import re
from typing import Any

from .correction import Correction, NoMatchError

Row = dict[str, Any]

BY_THE_USER = {"confidence": 1.0, "needs_review": False, "is_corrected": True}
NUMBER = re.compile(r"(?<![\d.])((?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.\d+)?|\.\d+)(\s?[%×])?")
SIGNS = {"percent": "%", "times": "×", "none": ""}


def correct_mentions(rows: list[Row], abstract: str, correction: Correction) -> list[Row]:
    name = correction.name or ""
    matching = [row for row in rows if _key(name) in (_key(row["name"]), _key(row["long_form"]))]
    changes: Row = correction.changes("type", "role", "long_form")
    if correction.action == "add" and not matching:
        if not correction.type:
            raise NoMatchError(f"{name} was not extracted, so give its type: method or dataset.")
        return [
            *rows,
            {"role": "existing", "long_form": None}
            | _find_name(abstract, name)
            | changes
            | BY_THE_USER,
        ]
    if not matching:
        raise NoMatchError(f"The paper has no mention of {name}.")
    if correction.to:
        changes |= _find_name(abstract, correction.to)
        # The new name takes the place of any mention that already has it.
        rows = [row for row in rows if row in matching or row["name"] != changes["name"]]
    return _apply(rows, matching, correction, changes)


def correct_claims(rows: list[Row], abstract: str, correction: Correction) -> list[Row]:
    value, unit = correction.value or 0, correction.unit or "none"
    matching = [row for row in rows if math.isclose(row["value"], value) and row["unit"] == unit]
    # A value that stands twice is told apart by its data set.
    matching = [row for row in matching if _is_on(row, correction.dataset)] or matching
    changes: Row = correction.changes("kind", "metric", "dataset", "baseline", "method")
    if correction.action == "add" and not matching:
        if not correction.kind:
            raise NoMatchError(f"{value:g} was not extracted, so give its kind: score or gain.")
        return [*rows, _find_value(abstract, value, unit) | changes | BY_THE_USER]
    if not matching:
        raise NoMatchError(f"The paper has no claim of {value:g} in the unit {unit}.")
    if correction.to in SIGNS:
        changes["unit"] = correction.to
    elif correction.to:
        if not NUMBER.fullmatch(correction.to):
            raise NoMatchError(f"{correction.to} is neither a number nor a unit.")
        changes |= _find_value(abstract, _number(correction.to), unit)
    return _apply(rows, matching, correction, changes)


def _apply(rows: list[Row], matching: list[Row], correction: Correction, changes: Row) -> list[Row]:
    others = [row for row in rows if row not in matching]
    if correction.action == "remove":
        return others
    return others + [row | changes | BY_THE_USER for row in matching]


def _find_name(abstract: str, name: str) -> Row:
    for flags in (re.NOFLAG, re.IGNORECASE):
        if found := re.search(rf"(?<!\w){re.escape(name)}(?!\w)", abstract, flags):
            return {"name": found[0], "char_start": found.start(), "char_end": found.end()}
    raise NoMatchError(f"The abstract does not say {name}.")


def _find_value(abstract: str, value: float, unit: str) -> Row:
    places = [each for each in NUMBER.finditer(abstract) if math.isclose(_number(each[0]), value)]
    if not places:
        raise NoMatchError(f"The abstract does not say {value:g}.")
    best = max(places, key=lambda place: (place[2] or "").strip() == SIGNS[unit])
    return {"value": value, "unit": unit, "char_start": best.start(), "char_end": best.end()}


def _number(text: str) -> float:
    return float(re.sub(r"[^\d.]", "", text))


def _is_on(row: Row, dataset: str | None) -> bool:
    return dataset is not None and _key(row.get("dataset")) == _key(dataset)


def _key(name: str | None) -> str | None:
    return name and re.sub(r"[^\w+]", "", name.casefold())
