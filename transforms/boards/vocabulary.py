"""The word lists for scores and benchmarks, in `data/`."""

from functools import partial
from pathlib import Path

from ..wordlists import one_of, read_wordlists

vocabulary = partial(read_wordlists, Path(__file__).parent / "data")


def caseless(patterns: str | list[str]) -> str:
    """One expression for a pattern or several. A word boundary of Unicode would be far slower."""
    joined = one_of([patterns] if isinstance(patterns, str) else patterns)
    return "(?i)" + joined.replace(r"\b", r"(?-u:\b)")
