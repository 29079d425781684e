"""Read CSV and TSV: well-formed stretches in Polars, and the rest row by row."""

from collections.abc import Generator, Iterator
from dataclasses import dataclass

import polars as pl

from ..options import RefusedFileError
from . import headers, limits
from .cells import LONGEST_ROW, first_rows, fits, next_row, unguarded
from .headers import Header
from .input_file import InputFile, RawRecord, Records, Rows
from .key_values import ON_ITS_SIDE, find_key_column, read_key_values
from .text_blocks import ZEROS

SEPARATORS = ("\t", ",", ";", "|")
NO_SEPARATOR = "\x1f"
ROWS_SNIFFED = 60
# Past this, a line with a space after its commas is prose, and Polars' patterns grow too slow.
MANY_COLUMNS = 200


@dataclass(frozen=True)
class TableLayout:
    separator: str
    header: Header
    first_line: int
    # Where the table lies on its side: the column that names the fields.
    key_column: int | None = None


def find_layout(source: InputFile, is_forced: bool = False) -> TableLayout | None:
    """The separator under which the first lines are a table. Unless `is_forced`, prose is not."""
    lines = source.text.head.split("\n")[: None if source.text.fits_in_head else -1]
    found: list[tuple[tuple[int, int], TableLayout]] = []
    for separator in SEPARATORS:
        if not lines and source.text.head.count(separator) > source.text.head.count(" "):
            # The first line runs on past the head.
            headers.check_width(source.text.head.count(separator) + 1)
        rows = first_rows(lines, separator, ROWS_SNIFFED)
        cells = [row for row, _ in rows]
        header = headers.find_header(cells, source) or headers.plain_header(cells)
        if (key_column := find_key_column(cells, header, source)) is not None:
            return TableLayout(separator, ON_ITS_SIDE, 0, key_column)
        if header is None and (is_forced or separator == "\t" or _are_quoted(lines, separator)):
            header = headers.guessed_header([row for row in cells if any(row)])
            if not is_forced and _is_numbered_prose(cells):
                continue
        if header is None or len(header.names) < 2:
            continue
        top = max(header.row + 1, bool(headers.heading_above(cells)))
        body = [row for row in cells[top:] if any(row)]
        fitting = sum(fits(row, len(header.names)) for row in body)
        is_even = fitting >= max(1 - header.row, 0.9 * len(body))
        # In a sentence, a space follows each comma.
        is_sentence = header.row == 0 and any(cell.startswith(" ") for cell in cells[0])
        if is_sentence and not fitting and len(header.names) > MANY_COLUMNS:
            continue
        is_table = (
            (header.score >= 2 and (header.row == 0 or header.score >= 3 or not body))
            or (header.score >= 1 and body and fitting >= len(body) / 2)
            or (header.row <= 0 and is_even and not is_sentence)
        )
        is_markdown = separator == "|" and body and set("".join(body[0])) <= set("-: ")
        if is_forced or (is_table and not is_markdown):
            first_line = rows[header.row][1] if header.row >= 0 else 0
            found.append(((header.score, fitting), TableLayout(separator, header, first_line)))
    if found and (
        not is_forced or max(rank for rank, _ in found)[0] or not _single_column(lines, source)
    ):
        return max(found, key=lambda pair: pair[0])[1]
    return _single_column(lines, source)


def read_delimited(source: InputFile) -> Records:
    layout = find_layout(source, is_forced=True)
    if layout is None:
        raise RefusedFileError("no row of it looks like a header. Add one: title,abstract.")
    if layout.key_column is not None:
        rows = _all_rows(source.text.whole().split("\n"), layout.separator)
        yield from read_key_values(rows, layout.key_column, source)
        return
    headers.use_header(layout.header, source)
    lines: list[str] = []
    top = first_rows(source.text.head.split("\n", 1)[:1], layout.separator, 1)
    source.heading = headers.heading_above([row for row, _ in top])
    first, skip = 1, max(layout.first_line, bool(source.heading))
    for batch in source.text.line_batches():
        lines += batch[skip:]
        first += min(skip, len(batch))
        skip = max(0, skip - len(batch))
        done = yield from _read_lines(lines, first, layout, is_last=False)
        lines, first = lines[done:], first + done
    yield from _read_lines(lines, first, layout, is_last=True)


def _all_rows(lines: list[str], separator: str) -> Iterator[tuple[int, list[str]]]:
    start = 0
    for cells, end in first_rows(lines, separator, len(lines)):
        yield start + 1, cells
        start = end


def _read_lines(
    lines: list[str], first: int, layout: TableLayout, is_last: bool
) -> Generator[RawRecord | Rows, None, int]:
    """Yield the rows that are sure to be whole, and return how many lines they took."""
    is_narrow = len(layout.header.names) <= MANY_COLUMNS
    if lines and is_narrow and (tidy := _tidy_rows(lines, first, layout)):
        rows, values, done = tidy
        for start in range(0, rows.height, limits.BATCH_ROWS):
            part = rows.slice(start, limits.BATCH_ROWS)
            yield Rows(part["line"], part["text"], values.slice(start, limits.BATCH_ROWS))
        if not is_last or done == len(lines):
            return done
    else:
        done = 0
    names = layout.header.names
    while done < len(lines) - (0 if is_last else LONGEST_ROW):
        cells, end = next_row(lines, done, layout.separator, len(names))
        entry = RawRecord(first + done, "\n".join(lines[done:end]))
        done = end
        if not any(map(str.strip, cells)) or headers.column_names(cells) == names:
            continue
        if any(map(str.strip, cells[len(names) :])) or len(cells) == 1 < len(names) - 1:
            entry.error = (
                f"the row has {len(cells)} cells and the header {len(names)}; "
                "look for a separator or line break outside quotes"
            )
        else:
            entry.fields = dict(zip(names, map(unguarded, cells), strict=False))
        yield entry
    return done


def _tidy_rows(
    lines: list[str], first: int, layout: TableLayout
) -> tuple[pl.DataFrame, pl.DataFrame, int] | None:
    """Rows, cells and the lines used, if every whole row is standard CSV of the right width."""
    names, text = layout.header.names, pl.col("text")
    is_closed = text.str.count_matches('"', literal=True).cum_sum() % 2 == 0
    frame = pl.DataFrame({"text": lines}).with_row_index("line", first)
    frame = frame.with_columns(is_closed=is_closed, row=is_closed.shift(fill_value=True).cum_sum())
    ends = frame["is_closed"].arg_true()
    done = ends[-1] + 1 if len(ends) else 0
    if not done or len(lines) - done > LONGEST_ROW:
        return None
    rows = frame.head(done).group_by("row", maintain_order=True)
    whole = rows.agg(pl.col("line").first(), text.str.join("\n"))
    mark = rf"\x{ord(layout.separator):02x}"
    whole = whole.filter(text.str.contains(rf'[^\s"{mark}]'))
    cell = rf'(?:"(?:[^"]|"")*"|[^"\n{mark}]*)'
    is_standard = text.str.contains(rf"^{cell}(?:{mark}{cell}){{{len(names) - 1}}}$")
    needs_care = rf"""{ZEROS}|"=""|(?:^|{mark})"?'+ *[-=+@\t\r]"""
    is_plain = (text.str.len_bytes() <= limits.RECORD_SIZE) & ~text.str.contains(needs_care)
    try:
        if not whole.select((is_standard & is_plain).all()).item():
            return None
        values = pl.read_csv(
            whole["text"].str.join("\n").item().encode(),
            has_header=False,
            separator=layout.separator,
            schema=dict.fromkeys(names, pl.String),
        )
    except pl.exceptions.PolarsError:
        return None
    # Exports joined end to end repeat their header, which the slower path drops.
    if values.height != whole.height or (values[:, -1] == names[-1]).any():
        return None
    return whole, values, done


def _single_column(lines: list[str], source: InputFile) -> TableLayout | None:
    """A table of one column. In prose, a lone "Abstract" recurs or has a blank line after it."""
    name = lines[0].strip(' "') if lines else ""
    header = headers.find_header([[name]], source)
    is_prose = len(lines) < 2 or not lines[1].strip() or name.endswith(":") or lines[0] in lines[1:]
    rows = [row[0].strip() for row, _ in first_rows(lines[1:], NO_SEPARATOR, ROWS_SNIFFED)]
    is_wrapped = sum(row[:1].islower() for row in rows) > len(rows) / 4
    if (
        header is None
        or not name[0].isalpha()
        or (not source.options.format and (is_prose or is_wrapped))
    ):
        return None
    return TableLayout(NO_SEPARATOR, header, 1)


def _is_numbered_prose(rows: list[list[str]]) -> bool:
    """A heading, then a number and a tab before each paragraph, as a word processor saves lists."""
    is_numbered = all(len(row) == 2 and row[0].strip(".)").isdigit() for row in rows[1:] if row[1:])
    return bool(rows) and len(rows[0]) == 1 and is_numbered


def _are_quoted(lines: list[str], separator: str) -> bool:
    rows = [line for line in lines[:ROWS_SNIFFED] if line]
    return sum(f'{separator}"' in line for line in rows) > len(rows) / 2
