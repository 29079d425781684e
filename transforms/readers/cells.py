"""Split delimited text into cells, so that a stray quote harms no row but its own."""

import re
from collections.abc import Iterator
from functools import cache

# No cell runs over more lines than this; past it, an open quote is taken as a stray one.
LONGEST_ROW = 2_000
LONGEST_UNTIDY_ROW = 40
EXCEL_TEXT = re.compile(r'^="(.*)"$')
# The apostrophe that keeps a spreadsheet from running a cell; not a quote, as in: '-ing' forms
FORMULA_GUARD = re.compile(r"^'(?='* *[-=+@\t\r])(?![^' ]{1,30}'\W)")


def next_row(
    lines: list[str], start: int, separator: str, width: int | None
) -> tuple[list[str], int]:
    """The cells of the row at `start`, and the line after it. `width` is the header's."""
    line = lines[start]
    if '"' not in line:
        return line.split(separator), start + 1
    first = None
    for cells, end in _possible_rows(lines, start, separator, width):
        if width is None or fits(cells, width):
            return cells, end
        first = first or (cells, end)
    assert first is not None
    return first


def unguarded(cell: str) -> str:
    return FORMULA_GUARD.sub("", cell) if cell.startswith("'") else cell


def fits(cells: list[str], width: int) -> bool:
    return len(cells) >= width and not any(cell.strip() for cell in cells[width:])


def first_rows(lines: list[str], separator: str, count: int) -> list[tuple[list[str], int]]:
    rows: list[tuple[list[str], int]] = []
    start = 0
    while start < len(lines) and len(rows) < count:
        rows.append(next_row(lines, start, separator, None))
        start = rows[-1][1]
    return rows


def _possible_rows(
    lines: list[str], start: int, separator: str, width: int | None
) -> Iterator[tuple[list[str], int]]:
    """Ways to read a row, from the standard's to the most forgiving."""
    line = lines[start]
    strict, *forgiving = _cell_patterns(separator)
    end, quotes = start + 1, line.count('"')
    while quotes % 2 and end < min(len(lines), start + LONGEST_ROW):
        quotes += lines[end].count('"')
        end += 1
    for stop in dict.fromkeys([start + 1, end]):
        if cells := _split("\n".join(lines[start:stop]), strict):
            yield cells, stop
    for pattern in forgiving:
        if cells := _split(line, pattern):
            yield cells, start + 1
    yield line.split(separator), start + 1
    for stop in range(start + 2, min(len(lines), start + LONGEST_UNTIDY_ROW) + 1):
        following = lines[stop - 1]
        # A whole row with quotes of its own is the next row, so this one lacks its closing quote.
        is_row = f'{separator}"' in following and len(_split(following, strict) or ()) == width
        if is_row and (cells := _split("\n".join(lines[start : stop - 1]) + '"', strict)):
            yield cells, stop - 1
        if is_row or (following.startswith('"') and len(following) > 1):
            break
        if cells := _split("\n".join(lines[start:stop]), forgiving[1]):
            yield cells, stop
            break


@cache
def _cell_patterns(separator: str) -> list[re.Pattern[str]]:
    mark = re.escape(separator)
    end = rf"({mark}|\Z)"
    bare = rf'(?! *")([^{mark}\n]*)'
    quoted = [
        r'(?>(?:[^"]++|"")*)',
        r'(?>(?:[^"\\]++|\\.|"")*)',  # quotes escaped by a backslash
        rf'(?>(?:[^"]++|""(?!{mark}")|"(?! *(?:{mark}(?! )|\Z)))*)',  # quotes not escaped at all
    ]
    patterns = [rf'(?: *"({inside})" *|{bare}){end}' for inside in quoted]
    # A cell that only begins with a quote, as in: "Smart" meters
    patterns.append(rf'(?: *"({quoted[0]})" *|([^{mark}\n]*)){end}')
    return [re.compile(pattern, re.DOTALL) for pattern in patterns]


def _split(text: str, cell: re.Pattern[str]) -> list[str] | None:
    cells: list[str] = []
    place = 0
    has_backslashes = cell.pattern.count("\\\\.") > 0
    while match := cell.match(text, place):
        if match[1] is None:
            cells.append(EXCEL_TEXT.sub(r"\1", match[2]))
        else:
            inside = match[1].replace('\\"', '"') if has_backslashes else match[1]
            cells.append(EXCEL_TEXT.sub(r"\1", inside.replace('""', '"')))
        if not match[3]:
            return cells
        place = match.end()
    return None
