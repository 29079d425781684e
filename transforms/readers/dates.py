"""Read the usual spellings of dates and years."""

import re
from collections.abc import Callable
from datetime import UTC, date, datetime, timedelta
from typing import NamedTuple

import polars as pl

from .vocabulary import data_file

YEAR = re.compile(r"(?<!\d)(?:14[5-9]\d|1[5-9]\d\d|20\d\d|2100)(?!\d)")
YEAR_FIRST = re.compile(r"(\d{4})\s?[-/.年 ]\s?(\d\d?)(?:\s?[-/.月 ]\s?(\d\d?))?(?!\d)")
COMPACT = re.compile(r"(\d{4})(\d\d)(\d\d)(?:$|T)")
YEAR_LAST = re.compile(r"(?:(\d\d?)([-/.]) ?)?(\d\d?)[-/.] ?(\d{4}|\d\d)(?![\d/-])")
DAY_MONTH_SHORT_YEAR = re.compile(r"(?<!\d)(\d\d?)[- ]([^\W\d]{3,})[- ](\d\d)(?![\d:])")
CLOCK = re.compile(r"\d\d?:\d\d.*")
DAY = re.compile(r"(?<!\d)\d\d?(?!\d)")
WORD = re.compile(r"[^\W\d]{3,}")
SPREADSHEET_EPOCH = date(1899, 12, 30)


class Parts(NamedTuple):
    year: int | None = None
    month: int | None = None
    day: int | None = None


PARTS = pl.Schema(dict.fromkeys(Parts._fields, pl.Int32))


def date_parts(texts: pl.Series, note: Callable[[str], None]) -> pl.DataFrame:
    """Year, month and day of each value, as far as it gives them."""
    spellings = texts.drop_nulls().unique(maintain_order=True)
    day_first = _is_day_first(spellings.to_list(), texts.name, note)
    parts = [_parse(text[:200].strip(), day_first) for text in spellings]
    lookup = pl.DataFrame(parts, PARTS, orient="row").with_columns(text=spellings)
    return texts.to_frame("text").join(lookup, "text", "left", maintain_order="left").drop("text")


def years(texts: pl.Series) -> pl.Series:
    # A spreadsheet may have written 2024 as 2,024.
    plain = texts.str.replace(r"^([12])[,.' \xa0\u202f](\d{3})(?:[.,]0+)?$", "$1$2")
    return date_parts(plain, lambda _: None)["year"]


def months(texts: pl.Series) -> pl.Series:
    numbers = {text: _month_in(text) for text in texts.drop_nulls().unique()}
    named = texts.replace_strict(numbers, default=None, return_dtype=pl.Int32)
    return named.fill_null(texts.str.extract(r"^(0?[1-9]|1[0-2])$").cast(pl.Int32))


def calendar_dates(parts: pl.DataFrame) -> pl.Series:
    """The dates that exist. A month without a day stands for its first."""
    text = pl.format("{}-{}-{}", "year", "month", pl.col("day").fill_null(1))
    return parts.select(text.str.to_date("%Y-%m-%d", strict=False)).to_series()


def _is_day_first(texts: list[str], name: str, note: Callable[[str], None]) -> bool | None:
    """The order of a column's 03/04/2024, which one value past the 12th settles for all."""
    found = [match for text in texts if (match := YEAR_LAST.match(text)) and match[1]]
    day_first = any(int(match[1]) > 12 or match[2] == "." for match in found)
    month_first = any(int(match[3]) > 12 for match in found)
    if day_first != month_first:
        return day_first
    for match in found:
        if int(match[1]) != int(match[3]) and max(int(match[1]), int(match[3])) <= 12:
            note(
                f"Dates in {name!r}, such as {match[0]}, may have the day or the month first, so "
                "only their year is used. Write them as YYYY-MM-DD, or name another column with "
                "--map published_on=COLUMN."
            )
            break
    return None


def _parse(text: str, day_first: bool | None) -> Parts:
    if re.fullmatch(r"\d{9,10}(?:\d{3})?(?:\.\d+)?|\d{12}", text):
        seconds = float(text) / (1000 if float(text) > 1e11 else 1)
        return _checked(*datetime.fromtimestamp(seconds, UTC).timetuple()[:3])
    if re.fullmatch(r"[2-5]\d{4}(?:\.\d+)?", text):
        return _checked(*(SPREADSHEET_EPOCH + timedelta(float(text))).timetuple()[:3])
    if match := COMPACT.match(text) or YEAR_FIRST.match(text):
        return _checked(int(match[1]), int(match[2]), int(match[3] or 0))
    if (match := YEAR_LAST.match(text)) and (match[1] or len(match[4]) == 4):
        return _year_last(int(match[1] or 0), int(match[3]), _full_year(match[4]), day_first)
    if match := DAY_MONTH_SHORT_YEAR.search(text):
        return _checked(_full_year(match[3]), _month_in(match[2]), int(match[1]))
    year, month = YEAR.search(text), _month_in(text)
    day = DAY.search(CLOCK.sub("", text)) if month else None
    return Parts(int(year[0]) if year else None, month, int(day[0]) if day else None)


def _year_last(first: int, second: int, year: int, day_first: bool | None) -> Parts:
    if not first:
        return _checked(year, second, None)
    if first > 12 or first == second or (day_first and second <= 12):
        return _checked(year, second, first)
    if second > 12 or day_first is False:
        return _checked(year, first, second)
    return _checked(year, None, None)


def _checked(year: int, month: int | None, day: int | None) -> Parts:
    if not YEAR.fullmatch(str(year)):
        return Parts()
    return Parts(year, month, day or None) if month and month <= 12 else Parts(year)


def _full_year(digits: str) -> int:
    if len(digits) == 4:
        return int(digits)
    return int(digits) + (1900 if int(digits) >= 50 else 2000)


def _month_in(text: str) -> int | None:
    for word in WORD.findall(text.casefold()):
        for number, names in enumerate(data_file("words")["months"], start=1):
            if any(name.startswith(word) for name in names):
                return number
    return None
