"""Read a table that lies on its side: a field's name in each row, and its value beside it."""

from collections.abc import Iterable, Iterator, Sequence

from .headers import Header
from .input_file import InputFile, RawRecord
from .vocabulary import TEXT_FIELDS

Row = Sequence[str]

ON_ITS_SIDE = Header(-1, [], "common", 1)


def find_key_column(rows: Sequence[Row], header: Header | None, source: InputFile) -> int | None:
    """The column that names the fields: the first, or the second after a column of ids."""
    filled = [row for row in rows if any(row)]
    if header and header.score >= 2:
        return None
    for column in (0, 1):
        keyed = [row for row in filled if len(row) > column + 1]
        keys = [row[column] for row in keyed]
        fields = source.vocabulary.candidates(keys).keys()
        # A title or an abstract that heads another column shows an ordinary table.
        heading = header.names[column : column + 1] if header and header.score else keys
        if not source.vocabulary.candidates(heading):
            continue
        if len(fields) >= 2 and fields & set(TEXT_FIELDS) and len(keyed) >= 0.7 * len(filled):
            return column
    return None


def read_key_values(
    rows: Iterable[tuple[int, Row]], key_column: int, source: InputFile
) -> Iterator[RawRecord]:
    """A paper ends where its id changes, or where the first field or the title comes again."""
    field_of = source.vocabulary.field_of
    held: list[tuple[int, Row]] = []
    seen: list[str] = []
    for number, row in rows:
        if len(row) <= key_column + 1 or not any(map(str.isalnum, row[key_column])):
            continue
        key = row[key_column]
        is_repeat = key in seen and (key == seen[0] or field_of(key) in TEXT_FIELDS)
        if held and (is_repeat or row[:key_column] != held[0][1][:key_column]):
            yield from _papers(held, key_column, source)
            held, seen = [], []
        held.append((number, row))
        if field_of(key):
            seen.append(key)
    yield from _papers(held, key_column, source)


def _papers(rows: list[tuple[int, Row]], key_column: int, source: InputFile) -> Iterator[RawRecord]:
    """One for each column of values. A header names no field of ours, or only "key"."""
    if source.vocabulary.candidates(row[key_column] for _, row in rows).keys() <= {"source_id"}:
        return
    for column in range(key_column + 1, max(len(row) for _, row in rows)):
        pairs = [(row[key_column].strip(), row[column]) for _, row in rows if column < len(row)]
        fields = {"id": rows[0][1][0]} if key_column else {}
        for key, value in pairs:
            if value.strip():
                fields[key] = f"{fields[key]}; {value}" if key in fields else value
        if len(fields) > key_column:
            yield RawRecord(rows[0][0], "\n".join(map("\t".join, pairs)), fields)
