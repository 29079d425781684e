"""Read an edition out of a file's name, such as `iclr2018.json` or `NeurIPS-2026-orals.txt`."""

import re
from dataclasses import dataclass
from functools import cache

from ..entities.vocabulary import vocabulary
from .vocabulary import data_file

SUFFIXES = re.compile(r"(?:\.(?!cc\b)[a-z][a-z0-9]{1,7})+$")
# The day of a download, or the number that a browser gives a second copy.
STAMP = re.compile(r"(?<!\d)20\d\d([-_.]?)[01]\d\1[0-3]\d(?!\d)|\(\d+\)")
NUMBERED_PART = re.compile(r"(?<![a-z])(?:part|page|batch|day|v)[\W_]?\d+")
YEAR = re.compile(r"19[89]\d|20[0-4]\d|[0-3]\d")


@dataclass(frozen=True)
class Edition:
    venue: str
    year: int | None = None
    decision: str | None = None

    def __str__(self) -> str:
        return f"{self.venue} {self.year}" if self.year else self.venue


def edition_in(file_name: str) -> Edition | None:
    """None unless the name says nothing else: `refs-for-icml2025.bib` lists no papers of ICML."""
    known = data_file("words")
    stem = SUFFIXES.sub("", file_name.rpartition("/")[2].casefold())
    words = re.findall(r"3dv|[^\W\d_]+|\d+", NUMBERED_PART.sub(" ", STAMP.sub(" ", stem)))
    numbers = [word for word in words if word.isdigit()]
    years = [word for word in numbers if YEAR.fullmatch(word)]
    years = [year for year in years if len(year) == 4] or years[:1]
    decisions = {word for word in words if word in known["file_name_decisions"]}
    name = [word for word in words if word not in (*numbers, *decisions, *known["file_name_words"])]
    venue = _venues().get("".join(name))
    if not venue or (not years and venue.casefold() in known["venues_needing_a_year"]):
        return None
    if len(decisions) > 1 and decisions.isdisjoint({"rejected", "withdrawn"}):
        decisions.discard("accepted")
    # "iclr2017-2020" and "iclr2017-20" span several editions.
    is_one_year = len(years) == 1 and not re.search(r"\d{4}-[12]\d(?!\d)", STAMP.sub(" ", stem))
    year = int(years[0].rjust(4, "_").replace("__", "20")) if is_one_year else None
    return Edition(venue, year, decisions.pop().capitalize() if len(decisions) == 1 else None)


@cache
def _venues() -> dict[str, str]:
    """Each known venue, by its letters."""
    shown = [*vocabulary("venues")["any_case"], *vocabulary("venues")["wordings"]]
    by_letters = {re.sub(r"\W", "", name.casefold()): name for name in shown}
    return {**by_letters, **data_file("words")["file_name_venues"]}
