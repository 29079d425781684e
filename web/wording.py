"""Jinja filters that put values into words."""

import re
from datetime import UTC, date, datetime
from urllib.parse import quote

from ..transforms.plurals import count

NOTHING = "–"
UNIT_SIGNS = {"percent": "%", "times": "×"}


def number(value: float | None) -> str:
    if value is None:
        return NOTHING
    return f"{value:,.0f}" if value == round(value) else f"{value:,.6g}"


def percent(share: float | None) -> str:
    """100% means that nothing failed."""
    if share is None:
        return NOTHING
    return f"{min(round(100 * share, 2), 100 if share == 1 else 99.99):g}%"


def confidence(value: float) -> str:
    """No extractor is certain."""
    return f"{min(value, 0.99):.0%}"


def amount(value: float, unit: str) -> str:
    return f"{value:,.10g}{UNIT_SIGNS.get(unit, '')}"


def day(value: date | None) -> str:
    return f"{value.day} {value:%b %Y}" if value else NOTHING


def moment(value: datetime | str | None) -> str:
    return f"{day(_parsed(value))}, {_parsed(value):%H:%M} UTC" if value else NOTHING


def ago(value: date | str) -> str:
    now = datetime.now(UTC).replace(tzinfo=None)
    then = _parsed(value) if isinstance(value, str) else value
    if not isinstance(then, datetime):
        days = (now.date() - then).days
        if days < 0:
            return f"in {count(-days, 'day')}"
        return {0: "today", 1: "yesterday"}.get(days, f"{days:,} days ago")
    seconds = (now - then).total_seconds()
    for unit, length in (("day", 86_400), ("hour", 3_600), ("minute", 60)):
        if seconds >= length:
            return f"{count(int(seconds // length), unit)} ago"
    return "just now"


def duration(seconds: float) -> str:
    return f"{seconds:.1f} s" if seconds < 60 else f"{seconds // 60:.0f} min {seconds % 60:.0f} s"


def type_name(entity_type: str) -> str:
    return "data set" if entity_type == "dataset" else entity_type


def as_options(values: list[str], blank: str) -> dict[str, str]:
    return {"": blank} | {value: value for value in values}


def segment(text: str) -> str:
    """One segment of a path, whatever the text holds."""
    return quote(text, safe="")


def own_page(address: str) -> str:
    """With one slash in front and no backslash, it is a page of ours, whoever wrote it."""
    return "/" + quote(address.lstrip("/"), safe="/?&=%+:")


def is_web_address(url: str | None) -> bool:
    return bool(url and re.fullmatch(r"https?://[^\s\x00-\x1f]+", url, re.IGNORECASE))


def is_past(value: datetime | None) -> bool:
    return value is not None and value <= datetime.now(UTC).replace(tzinfo=None)


def _parsed(value: datetime | str) -> datetime:
    return datetime.fromisoformat(value) if isinstance(value, str) else value


FILTERS = (
    number,
    percent,
    confidence,
    amount,
    day,
    moment,
    ago,
    duration,
    type_name,
    as_options,
    segment,
)
