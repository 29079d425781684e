"""A few words of an abstract name one place in it, and outlive a revision as offsets would not."""

import re

from .correction import NoMatchError

# Fewer could be a bare number, which a spreadsheet would rewrite.
FEWEST_WORDS = 3


def find_quote(abstract: str, quote: str) -> tuple[int, int]:
    places = _places(abstract, quote)
    if not places:
        raise NoMatchError(f"The abstract does not say “{quote}”.")
    # No further word can tell the abstract's last words from the same words earlier on.
    if len(places) > 1 and abstract[places[-1][1] :].strip():
        raise NoMatchError(f"The abstract says “{quote}” more than once. Quote more of it.")
    return places[-1]


def quote_from(abstract: str, start: int) -> str:
    """The fewest words from here on that `find_quote` leads back to."""
    words = abstract[start:].split()
    quotes = (" ".join(words[:length]) for length in range(FEWEST_WORDS, len(words)))
    return next((each for each in quotes if len(_places(abstract, each)) == 1), " ".join(words))


def _places(abstract: str, quote: str) -> list[tuple[int, int]]:
    words = r"\s+".join(map(re.escape, quote.split()))
    # Looking ahead finds places that overlap, too.
    return [each.span(1) for each in re.finditer(f"(?=({words}))", abstract, re.IGNORECASE)]
