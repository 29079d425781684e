"""The word lists for scores and benchmarks, in `data/`."""

from functools import partial
from pathlib import Path

from ..wordlists import read_wordlists

vocabulary = partial(read_wordlists, Path(__file__).parent / "data")
