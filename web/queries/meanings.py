"""Which papers name which methods and data sets, held in memory."""

import re

import polars as pl

from ..snapshots import Snapshot

IS_USE = pl.col("role").is_not_null()


def all_entities(data: Snapshot) -> pl.DataFrame:
    return data.whole("index/entities")


def all_meanings(data: Snapshot) -> pl.DataFrame:
    return data.whole("index/meanings")


def as_spelling(written: str) -> str:
    """As the macro of this name."""
    return re.sub("[-_ ]", "", written.lower())
