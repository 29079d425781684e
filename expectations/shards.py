"""The work on a shard of records: a pure function, so that it can run on any worker."""

import polars as pl

from ..transforms.records import normalise
from .content import with_measures


def prepare(batch: pl.DataFrame) -> pl.DataFrame:
    return with_measures(normalise(batch))
