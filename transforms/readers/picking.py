"""Choose, record by record, which of a source's fields fills each of ours."""

import re
from collections.abc import Callable
from functools import cache

import polars as pl

from ...schema.intake import READ_RECORDS
from ..text import without_control_codes
from . import limits
from .gathering import Chunk
from .input_file import InputFile
from .values import as_text
from .vocabulary import LIST_FIELDS

CLEANED_LATER = ("title", "abstract", "comment")

Convert = Callable[[pl.Series], pl.Series]


class FieldPicker:
    """Picks each record's first usable value for a field, and remembers what was left over."""

    def __init__(self, chunk: Chunk, source: InputFile, mapping: dict[str, str]) -> None:
        self.height = len(chunk.rows.lines)
        self.values = _trimmed(chunk.rows.values).to_dict()
        self.candidates = source.vocabulary.candidates(self.values)
        self.fields: dict[str, pl.Series] = {}
        self.used: dict[str, pl.Series] = {}
        self.mapping = mapping

    def get(self, field: str) -> pl.Series:
        return self.fields[field] if field in self.fields else _blank()[field].head(self.height)

    def mentions(self, hint: str, fields: tuple[str, ...]) -> bool:
        """Whether any candidate for these fields holds a pattern, as a cheap first test."""
        names = [name for field in fields for name in self.candidates.get(field, ())]
        texts = [str(value) for name in names for value in self.values[name].to_list()]
        return re.search(hint, "\n".join(texts)) is not None

    def fill(self, field: str, convert: Convert, among: str | None = None) -> None:
        """Fill a field's gaps from its own candidates, or from those of the field `among`."""
        for name in self.candidates.get(among or field, ()):
            so_far = self.fields.get(field)
            if so_far is not None and not so_far.has_nulls():
                return
            values = self.values[name]
            if values.dtype != pl.String and field not in LIST_FIELDS:
                texts = [as_text(items, field) for items in values.to_list()]
                values = pl.Series(name, texts, pl.String)
            if values.dtype == pl.String and field not in CLEANED_LATER:
                values = without_control_codes(values)
            found = convert(values)
            if not found.count():
                continue
            self.mapping.setdefault(field, name)
            taken = found.is_not_null()
            if so_far is not None:
                taken &= so_far.is_null()
                found = found.zip_with(taken, so_far)
            self.fields[field] = found
            if among is None:
                self.used[name] = taken | self.used[name] if name in self.used else taken


def _trimmed(values: pl.DataFrame) -> pl.DataFrame:
    texts = pl.col(pl.String).str.strip_chars()
    return values.with_columns(pl.when(texts != "").then(texts))


@cache
def _blank() -> pl.DataFrame:
    schema = {**READ_RECORDS, "month": pl.Int32(), "day": pl.Int32()}
    return pl.DataFrame(schema=schema).clear(limits.BATCH_ROWS)
