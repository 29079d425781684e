"""Close the gaps around a workbook's stray cells.

calamine makes room for every cell up to the farthest that holds a value, and aborts the process
when it cannot: one cell at XFD1048576 asks for 550 GB.
"""

import io
import re
import zipfile
from collections.abc import Callable

from xlsxwriter.utility import xl_cell_to_rowcol, xl_col_to_name  # type: ignore[import-untyped]

from ..options import RefusedFileError
from . import limits

FILLED_CELL = re.compile(rb"""(<(?:\w+:)?c\s[^>]*?\br=["'])([A-Z]{1,3})(\d{1,9})(?=[^>]*[^/]>)""")
SMALL_SHEET = 500_000
# OpenDocument writes a gap as one row or cell, and how often it repeats.
LONG_REPEAT = re.compile(rb'(number-(?:rows|columns)-repeated=")\d{4,}')


def without_gaps(content: bytes, note: Callable[[str], None]) -> bytes:
    """An xlsx or ods file whose sparse sheets have lost their empty rows and columns."""
    with zipfile.ZipFile(io.BytesIO(content)) as book:
        closed = {
            name: sheet
            for name in book.namelist()
            if "sheets/" in name and (sheet := _closed_up(book.read(name), note))
        }
        if "content.xml" in book.namelist():
            closed["content.xml"] = LONG_REPEAT.sub(rb"\g<1>1", book.read("content.xml"))
        if not closed:
            return content
        out = io.BytesIO()
        with zipfile.ZipFile(out, "w") as copy:
            for name in book.namelist():
                copy.writestr(name, closed.get(name) or book.read(name))
    return out.getvalue()


def _check_sparseness(area: int, filled: int) -> None:
    if area > max(limits.SHEET_CELLS, limits.SHEET_CELLS_PER_VALUE * filled):
        raise RefusedFileError(
            f"a sheet scatters {filled:,} values over {area:,} cells, past the limit of "
            f"{limits.SHEET_CELLS:,}. Delete the stray cells, or save the papers as CSV."
        )


def _closed_up(sheet: bytes, note: Callable[[str], None]) -> bytes | None:
    letters, digits, filled = set(), set(), 0
    for cell in FILLED_CELL.finditer(sheet):
        letters.add(cell[2])
        digits.add(cell[3])
        filled += 1
    if not filled:
        return None
    columns, rows = sorted(letters, key=_column_number), sorted(digits, key=int)
    area = int(rows[-1]) * (_column_number(columns[-1]) + 1)
    if area <= max(SMALL_SHEET, 2 * len(rows) * len(columns)):
        _check_sparseness(area, filled)
        return None
    _check_sparseness(len(rows) * len(columns), filled)
    note(
        f"A sheet has stray cells as far as column {columns[-1].decode()} and row "
        f"{rows[-1].decode()}. Its rows are numbered without the empty ones."
    )
    new_column = {name: xl_col_to_name(place).encode() for place, name in enumerate(columns)}
    new_row = {name: b"%d" % place for place, name in enumerate(rows, start=1)}
    return FILLED_CELL.sub(lambda cell: cell[1] + new_column[cell[2]] + new_row[cell[3]], sheet)


def _column_number(letters: bytes) -> int:
    return int(xl_cell_to_rowcol(f"{letters.decode()}1")[1])
