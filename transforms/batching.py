"""Gather small frames into batches that are worth a fixed cost, and no bigger."""

from collections.abc import Iterable, Iterator

import polars as pl


def gather(frames: Iterable[pl.DataFrame], megabytes: float) -> Iterator[pl.DataFrame]:
    waiting: list[pl.DataFrame] = []
    size = 0.0
    for frame in frames:
        waiting.append(frame)
        size += frame.estimated_size("mb")
        if size >= megabytes:
            batch, waiting, size = pl.concat(waiting, rechunk=True), [], 0
            yield batch
    if waiting:
        yield pl.concat(waiting, rechunk=True)
