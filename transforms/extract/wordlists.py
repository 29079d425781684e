"""The extractors' word lists, in `data/`."""

from functools import partial
from pathlib import Path

from ..wordlists import one_of, read_wordlists

DATA = Path(__file__).parent / "data"
wordlists = partial(read_wordlists, DATA)


def any_of(subject: str, name: str) -> str:
    """A regular expression that matches any entry of one list."""
    return one_of(wordlists(subject)[name])
