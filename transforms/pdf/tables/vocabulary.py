"""The word lists for tables, in `data/`."""

import re
from functools import cache
from pathlib import Path

from ...wordlists import one_of, read_wordlists

METRICS = ("higher_is_better", "lower_is_better", "undirected_metrics", "costs")


@cache
def abbreviations() -> dict[str, list[str]]:
    return read_wordlists(Path(__file__).parent / "data", "abbreviations")


def any_of(*names: str) -> str:
    lists = read_wordlists(Path(__file__).parent / "data", "tables")
    return one_of([pattern for name in names for pattern in lists[name]])


@cache
def words(*names: str) -> re.Pattern[str]:
    """Matches any entry of these lists as whole words, in any case."""
    return re.compile(rf"(?<![^\W_]){any_of(*names)}(?![^\W_])", re.IGNORECASE)
