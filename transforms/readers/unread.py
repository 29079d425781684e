"""What a record's fields lost in reading, for the checks and for the choice among its copies."""

import polars as pl

from ...schema.intake import UNREAD
from ..text import PLACEHOLDER
from . import dates
from .picking import FieldPicker
from .vocabulary import key_of, keys_in

NO_VALUE = rf"{PLACEHOLDER}|^\W*(?:n\W*d|s\W*d|no date|undated|nat|in press|forthcoming)\W*$"
MORE_AUTHORS = r"(?i)(?:…|\.\.\.|\bet\.? al\b|\bothers\W*$)"
WHOLE_DATE = r"^\d{4}-(?:0[1-9]|[1-9]\d)-\d\d"


def note_unread(picker: FieldPicker, field: str) -> None:
    """Keep what the source gave for a field that is still empty. Call it before any fallback."""
    if not picker.get(field).has_nulls():
        return
    for name in picker.candidates.get(field, ()):
        if key_of(name) not in keys_in("words", "fields_of_mixed_use"):
            given = pl.lit(_texts(picker, name))
            is_bad = pl.lit(picker.get(field).is_null()) & ~given.str.contains(NO_VALUE)
            unread = pl.select(pl.when(is_bad).then(given)).to_series()
            if field == "published_on" and unread.count():
                unread = _no_dates(unread)
            picker.fields[UNREAD[field]] = picker.get(UNREAD[field]).fill_null(unread)


def note_more_authors(picker: FieldPicker) -> None:
    for name in picker.candidates.get("authors", ()):
        is_cut = _texts(picker, name).str.contains(MORE_AUTHORS) & picker.used.get(name, False)
        picker.fields["has_more_authors"] = picker.get("has_more_authors") | is_cut


def _texts(picker: FieldPicker, name: str) -> pl.Series:
    values = picker.values[name]
    return values if values.dtype == pl.String else values.list.join("; ")


def _no_dates(texts: pl.Series) -> pl.Series:
    """A year, a month or a season alone is too little for a date, and yet no fault."""
    is_part = dates.years(texts).is_not_null() | dates.months(texts).is_not_null()
    is_part |= texts.str.contains(r"(?i)^(?:spr|sum|fal|aut|win)")
    return pl.select(pl.when(~is_part | texts.str.contains(WHOLE_DATE)).then(texts)).to_series()
