"""The measured numbers in a cell: `31.2±0.4†`, `85%`, `6.1s`, `31.2/0.91`."""

import re
from functools import lru_cache
from typing import NamedTuple
from unicodedata import normalize

from .vocabulary import any_of

# The comma of 0,123 is a decimal one, so no other comma or point can follow it.
GROUPED = r"(?!0,\d{3}[,.]\d)\d{1,3}(?:,\d{3})+(?:\.\d+)?"
DIGITS = rf"(?:{GROUPED}|\d+,\d{{1,2}}(?!\d)|\d*[.·]\d+|\d+)"
EXPONENT = r"(?:[eE]| ?[×·x] ?10 ?(?=[-−]|[⁰¹²³⁴-⁹]))[-+−]?[\d⁰¹²³⁴-⁹]{1,2}"
NUMBER = rf"{DIGITS}(?:{EXPONENT})?"
MARKS = r"[*∗⋆★†‡§¶•◦○●♢♦✓↑↓⁰¹²³⁴-⁹\s]*"
BRACKETS = r"\([^()]*\)|\[[^\[\]]*\]"
UNIT = rf"%|[×xX]|{any_of('measures')}(?![a-zA-Z])"
# Over another row. A range, such as 3-5, has none.
GAIN = rf"(?:[+↑↓▲▼]|(?<= )[-−](?! )|(?<=\.\d)[-−](?=\d\.\d\b)) ?{NUMBER}%?"
VALUE = re.compile(
    rf"{MARKS}(?P<sign>[-−–+]?) ?(?P<number>{NUMBER}) ?(?P<unit>{UNIT})?{MARKS}"
    rf"(?:(?:±|\+/?[-−]|∓) ?(?P<spread>{NUMBER}) ?(?P<late_unit>{UNIT})?)?"
    # The last letter is that of a note, or of a group in a test of significance.
    rf"(?:{MARKS}(?:{BRACKETS}|{GAIN})){{0,2}}(?: ?[a-d](?<=\.\d\d[a-d]))?{MARKS}"
)
LONGEST_CELL = 80
COUNT = re.compile(rf"[~∼≈<>]? ?{NUMBER} ?[kKMBGT]")
BLANK = re.compile(r"[-–—−/\\×✗✘?. ]+|(?i:n/?a|n\.a\.|oom|oot|nan)")
UNFINISHED = re.compile(rf"[-−]?{NUMBER}%? ?(?:±|[(\[][^)\]]*)")
ASIDE = re.compile(rf"(?:±|[(\[] ?[-−+±↑↓]?) ?{NUMBER}[-–−+,;%\d. ]*[)\]]?")


class Measure(NamedTuple):
    value: float
    unit: str
    spread: float | None


@lru_cache(maxsize=4096)
def read_measures(text: str) -> tuple[Measure | None, ...]:
    """One entry for each part of the cell, or none at all if it holds anything but numbers."""
    if len(text) > LONGEST_CELL:
        return ()
    parts = [text] if VALUE.fullmatch(text) else [part.strip() for part in text.split("/")]
    found = [VALUE.fullmatch(part) for part in parts]
    if not any(found) or not all(
        match or BLANK.fullmatch(part) for match, part in zip(found, parts, strict=True)
    ):
        return ()
    return tuple(match and _measure(match) for match in found)


@lru_cache(maxsize=4096)
def is_figure(text: str) -> bool:
    """Whether it is what a column of numbers holds: a measure, a count such as 7B, or a dash."""
    return bool(read_measures(text) or COUNT.fullmatch(text) or BLANK.fullmatch(text))


def is_score(text: str) -> bool:
    """A whole number may as well be a year, a size or a header."""
    return bool(read_measures(text) and re.search(r"[.·]\d|\d,\d\d?\b", text))


def _measure(match: re.Match[str]) -> Measure:
    sign = -1 if match["sign"] not in ("", "+") else 1
    spread = _as_float(match["spread"]) if match["spread"] else None
    return Measure(
        sign * _as_float(match["number"]), match["unit"] or match["late_unit"] or "", spread
    )


def _as_float(number: str) -> float:
    if number.isascii() and number.replace(".", "").isdigit():
        return float(number)
    number = normalize("NFKC", re.sub(r" ?[×·x] ?10 ?(?=[-−⁰¹²³⁴-⁹])", "e", number))
    without_thousands = re.sub(r"(?<!^0),(?=\d{3})", "", number)
    return float(re.sub("[,·]", ".", without_thousands).replace("−", "-"))
