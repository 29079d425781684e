"""Find the methods and data sets that an abstract names."""

import polars as pl

from ....schema.names import MENTIONS
from .candidates import find_candidates
from .choice import choose_mentions
from .lists import name_list
from .model import load_model


def find_mentions(
    documents: pl.DataFrame, sentences: pl.DataFrame, acronyms: pl.DataFrame
) -> pl.DataFrame:
    """One row per paper and method or data set, as `MENTIONS` declares it."""
    readable = documents.filter(pl.col("abstract").cast(pl.String).str.contains(r"\pL"))
    if readable.is_empty():
        return MENTIONS.empty()
    model = load_model()
    candidates = find_candidates(
        readable, sentences, acronyms, model.vocabulary, name_list("common")
    )
    if candidates.names.is_empty():
        return MENTIONS.empty()
    return choose_mentions(candidates, model.chances(candidates))
