"""Find a table's header row, and name its columns."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..options import RefusedFileError
from . import limits
from .input_file import InputFile
from .venues import venue_heading
from .vocabulary import TEXT_FIELDS, data_file, vocabulary_for

ROWS_SEARCHED = 50
LONGEST_NAME = 120
DIALECTS = ("common", "wos+common", "ris+common", "ovid+common")


@dataclass(frozen=True)
class Header:
    """`score` counts the fields of ours that the row names; it is 0 without title or abstract."""

    row: int
    names: list[str]
    dialect: str
    score: int


def find_header(rows: Sequence[Sequence[str]], source: InputFile) -> Header | None:
    """The row that names most of our fields; notes and search queries may stand above it."""
    best = None
    mapping = tuple(source.options.mapping.items())
    for number, cells in enumerate(rows[:ROWS_SEARCHED]):
        if sum(len(cell) > LONGEST_NAME for cell in cells) > len(cells) // 8:
            continue
        for dialect in DIALECTS:
            if dialect != "common" and not {"TI", "T1", "AB"} & {c.strip().upper() for c in cells}:
                continue
            fields = vocabulary_for(dialect, mapping).candidates(cells).keys()
            score = len(fields) if fields & set(TEXT_FIELDS) else 0
            if score > (best.score if best else 0):
                best = Header(number, column_names(cells), dialect, score)
    return best


def plain_header(rows: Sequence[Sequence[str]]) -> Header | None:
    """The first full row of short cells, for a table whose names are all unknown to us."""
    widest = max((sum(map(bool, cells)) for cells in rows[:ROWS_SEARCHED]), default=0)
    for number, cells in enumerate(rows[:ROWS_SEARCHED]):
        if widest and sum(map(bool, cells)) >= max(widest - 1, min(widest, 2)):
            is_names = all(len(cell.split()) <= 5 and len(cell) < 60 for cell in cells)
            return Header(number, column_names(cells), "common", 0) if is_names else None
    return None


def guessed_header(rows: Sequence[Sequence[str]]) -> Header | None:
    """Names for a table without any: its longest column is the abstract, the next its title."""
    width = max(map(len, rows), default=0)
    words = [
        sum(len(cells[column].split()) for cells in rows if column < len(cells)) / len(rows)
        for column in range(width)
    ]
    if not words or max(words) < 15:
        return None
    names = column_names([""] * width)
    abstract = words.index(max(words))
    names[abstract] = "abstract"
    if title := [column for column in range(abstract) if 3 <= words[column] <= 30]:
        names[title[0]] = "title"
    return Header(-1, names, "common", 0)


def heading_above(rows: Sequence[Sequence[str]]) -> dict[str, str]:
    """The venue and year of a first row such as "ICML 2025 Papers"."""
    cells = [cell for cell in rows[0] if cell.strip()] if rows else []
    heading = venue_heading(cells[0].strip()) if len(cells) == 1 else None
    return (
        heading
        if heading and heading.keys() == {"venue", "year"} and _names_paper_list(cells[0])
        else {}
    )


def _names_paper_list(text: str) -> bool:
    """Unlike "EMBASE 2024", which names where an export came from."""
    words = data_file("words")
    return not set(text.casefold().split()).isdisjoint(words["list_words"] + words["venues"])


def check_width(columns: int) -> None:
    if columns > limits.COLUMNS:
        raise RefusedFileError(
            f"it has more columns than the limit of {limits.COLUMNS:,}. Export fewer of them."
        )


def use_header(header: Header, source: InputFile) -> None:
    check_width(len(header.names))
    source.dialect = header.dialect
    if header.row < 0:
        source.note(
            f"It has no header row, so its columns were taken as: {', '.join(header.names)}. "
            "Add a header row to name them."
        )


def column_names(cells: Sequence[str]) -> list[str]:
    """Distinct names. A repeated one gains a mark, which matching by alias ignores."""
    names: dict[str, None] = {}
    for number, cell in enumerate(cells, start=1):
        name = " ".join(cell.split()).strip("^$*") or f"column {number}"
        if name in names:
            name = f"{name}'" if f"{name}'" not in names else f"{name} (column {number})"
        names[name] = None
    return list(names)
