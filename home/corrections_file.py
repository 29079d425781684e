"""`corrections.csv`, as a person or a spreadsheet writes it."""

import csv
import io
from dataclasses import dataclass

from filelock import FileLock
from pydantic import ValidationError

from ..transforms.corrections.correction import Correction
from ..transforms.decoding import DecodedStream
from .durable import write_atomically
from .errors import PaperhouseError
from .layout import Home

COLUMNS = list(Correction.model_fields)
# A leading apostrophe keeps a spreadsheet from taking a cell for a formula.
FORMULA_STARTS = ("=", "+", "-", "@")


@dataclass(frozen=True)
class _Sheet:
    delimiter: str
    header: list[str]
    rows: dict[int, list[str]]


def read_corrections(home: Home) -> tuple[dict[int, Correction], dict[int, str]]:
    """The corrections by line, and what is wrong with each of the other lines."""
    try:
        sheet = _read_sheet(home)
    except PaperhouseError as error:
        return {}, {1: str(error)}
    corrections, faults = {}, {}
    for line, cells in sheet.rows.items():
        named = zip(sheet.header, map(_unguard, cells), strict=False)
        try:
            corrections[line] = Correction.model_validate(
                {name: cell for name, cell in named if cell}
            )
        except ValidationError as error:
            faults[line] = describe_invalid(error)
    return corrections, faults


def add_correction(home: Home, correction: Correction) -> None:
    """Add a line, replacing the file in one step so that no run reads half of it."""
    with FileLock(home.root / ".corrections.lock"):
        sheet = _read_sheet(home)
        header = sheet.header + [name for name in COLUMNS if name not in sheet.header]
        cells = correction.model_dump()
        text = io.StringIO()
        csv.writer(text, delimiter=sheet.delimiter, lineterminator="\n").writerows(
            [header, *sheet.rows.values(), [_guard(cells.get(name)) for name in header]]
        )
        write_atomically(home.corrections, text.getvalue())


def describe_invalid(error: ValidationError) -> str:
    faults = (
        "".join(f"{name}: " for name in fault["loc"])
        + (
            "no such column"
            if fault["type"] == "extra_forbidden"
            else fault["msg"].removeprefix("Value error, ")
        )
        for fault in error.errors()
    )
    return "; ".join(faults) + "."


def _read_sheet(home: Home) -> _Sheet:
    content = home.corrections.read_bytes() if home.corrections.exists() else b""
    text = DecodedStream(io.BytesIO(content)).read().removeprefix("\ufeff")
    delimiter = max(",;\t", key=text.lstrip().partition("\n")[0].count)
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter)
    try:
        rows = dict((reader.line_num, cells) for cells in reader if "".join(cells).strip())  # noqa: C402
    except csv.Error as error:
        raise PaperhouseError(f"{home.corrections.name} is not CSV: {error}.") from error
    header = [name.strip().lower() for name in rows.pop(min(rows))] if rows else COLUMNS
    if not {"action", "what"} <= set(header):
        raise PaperhouseError(
            f"{home.corrections.name} must start with a header that has at least action and what."
        )
    return _Sheet(delimiter, header, rows)


def _guard(cell: str | float | None) -> str | float | None:
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(FORMULA_STARTS) else cell


def _unguard(cell: str) -> str:
    return cell[1:] if cell[:1] == "'" and cell[1:].startswith(FORMULA_STARTS) else cell.strip()
