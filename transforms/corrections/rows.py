"""Apply a correction to one paper's mentions or claims."""

import math
import re
from typing import Any

from .correction import Correction, NoMatchError
from .quotes import find_quote, quote_from

Row = dict[str, Any]

BY_THE_USER = {"confidence": 1.0, "needs_review": False, "is_corrected": True}
NUMBER = re.compile(r"(?<![\d.])((?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.\d+)?|\.\d+)(\s?[%×])?")
SIGNS = {"percent": "%", "times": "×", "none": ""}


def correct_mentions(rows: list[Row], abstract: str, correction: Correction) -> list[Row]:
    name = correction.name or ""
    matching = _quoted(_called(rows, name), abstract, correction.quote)
    changes: Row = correction.changes("type", "role", "long_form")
    if correction.action == "add" and not matching:
        if not correction.type:
            raise NoMatchError(f"{name} was not extracted, so give its type: method or dataset.")
        return [
            *rows,
            {"role": "existing", "long_form": None}
            | _find_name(abstract, name, correction.quote)
            | changes
            | BY_THE_USER,
        ]
    if not matching:
        raise NoMatchError(f"The paper has no mention of {name}.")
    if correction.to:
        changes |= _find_name(abstract, correction.to)
        # The new name takes the place of any mention that already has it.
        rows = [row for row in rows if row in matching or row["name"] != changes["name"]]
    return apply_to(rows, matching, correction, changes)


def correct_claims(rows: list[Row], abstract: str, correction: Correction) -> list[Row]:
    value, unit = correction.value or 0, correction.unit or "none"
    matching = _quoted(_valued(rows, value, unit), abstract, correction.quote)
    # Without a quote, a value that stands twice is told apart by its data set.
    matching = [row for row in matching if _is_on(row, correction.dataset)] or matching
    changes: Row = correction.changes("kind", "metric", "dataset", "baseline", "method")
    if correction.action == "add" and not matching:
        if not correction.kind:
            raise NoMatchError(f"{value:g} was not extracted, so give its kind: score or gain.")
        place = _find_value(abstract, value, unit, correction.quote)
        return [*rows, place | changes | BY_THE_USER]
    if not matching:
        raise NoMatchError(f"The paper has no claim of {value:g} in the unit {unit}.")
    if correction.to:
        changes |= _new_amount(abstract, correction.to, unit)
    return apply_to(rows, matching, correction, changes)


def naming_mention(row: Row, rows: list[Row], abstract: str) -> Row:
    """The cells of a correction that means this mention and no other."""
    is_alone = len(_called(rows, row["name"])) == 1
    return {
        "name": row["name"],
        "quote": None if is_alone else quote_from(abstract, row["char_start"]),
    }


def naming_claim(row: Row, rows: list[Row], abstract: str) -> Row:
    """The same for a claim. A number that stands twice may be a claim of a later model."""
    value, unit = row["value"], row["unit"]
    is_alone = len(_valued(rows, value, unit)) == len(_places_of(value, abstract)) == 1
    return {
        "value": value,
        "unit": unit,
        "quote": None if is_alone else quote_from(abstract, row["char_start"]),
    }


def apply_to(
    rows: list[Row], matching: list[Row], correction: Correction, changes: Row
) -> list[Row]:
    """All rows afterwards. Those that the correction does not touch stay the same objects."""
    others = [row for row in rows if row not in matching]
    if correction.action == "remove":
        return others
    return others + [row | changes | BY_THE_USER for row in matching]


def _called(rows: list[Row], name: str) -> list[Row]:
    return [row for row in rows if _key(name) in (_key(row["name"]), _key(row["long_form"]))]


def _valued(rows: list[Row], value: float, unit: str) -> list[Row]:
    return [row for row in rows if math.isclose(row["value"], value) and row["unit"] == unit]


def _quoted(rows: list[Row], abstract: str, quote: str | None) -> list[Row]:
    """The first of the rows that the quote holds, or all of them if there is no quote."""
    if quote is None:
        return rows
    start, end = find_quote(abstract, quote)
    within = [row for row in rows if row["char_start"] < end and row["char_end"] > start]
    return sorted(within, key=lambda row: row["char_start"])[:1]


def _new_amount(abstract: str, to: str, unit: str) -> Row:
    """From a number, a unit, or both."""
    number, _, new_unit = to.rpartition(" ")
    if new_unit in SIGNS:
        unit = new_unit
    else:
        number = to
    if not number:
        return {"unit": unit}
    if not NUMBER.fullmatch(number):
        raise NoMatchError(f"{number} is neither a number nor a unit.")
    return _find_value(abstract, _number(number), unit)


def _find_name(abstract: str, name: str, quote: str | None = None) -> Row:
    within = find_quote(abstract, quote) if quote else (0, len(abstract))
    for flags in (re.NOFLAG, re.IGNORECASE):
        if found := re.compile(rf"(?<!\w){re.escape(name)}(?!\w)", flags).search(abstract, *within):
            return {"name": found[0], "char_start": found.start(), "char_end": found.end()}
    raise NoMatchError(f"The {'quote' if quote else 'abstract'} does not say {name}.")


def _find_value(abstract: str, value: float, unit: str, quote: str | None = None) -> Row:
    start, end = find_quote(abstract, quote) if quote else (0, len(abstract))
    places = [each for each in _places_of(value, abstract) if start <= each.start() < end]
    if not places:
        raise NoMatchError(f"The {'quote' if quote else 'abstract'} does not say {value:g}.")
    best = max(places, key=lambda place: (place[2] or "").strip() == SIGNS[unit])
    return {"value": value, "unit": unit, "char_start": best.start(), "char_end": best.end()}


def _places_of(value: float, abstract: str) -> list[re.Match[str]]:
    return [each for each in NUMBER.finditer(abstract) if math.isclose(_number(each[0]), value)]


def _number(text: str) -> float:
    return float(re.sub(r"[^\d.]", "", text))


def _is_on(row: Row, dataset: str | None) -> bool:
    return dataset is not None and _key(row.get("dataset")) == _key(dataset)


def _key(name: str | None) -> str | None:
    return name and re.sub(r"[^\w+]", "", name.casefold())
