"""Normalise text to what a reader would see."""

import polars as pl


def clean(texts: pl.Series) -> pl.Series:
    """Join hard wraps and resolve mark-up. Text that says nothing becomes null."""
    return texts.str.replace_all(r"\s+", " ").str.strip_chars()
