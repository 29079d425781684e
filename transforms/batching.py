"""Gather small frames into batches that are worth a fixed cost, and no bigger."""

from collections.abc import Iterable, Iterator, Mapping

import polars as pl


def gather(frames: Iterable[pl.DataFrame], megabytes: float) -> Iterator[pl.DataFrame]:
    for _, batch in gather_by_name(({"": frame} for frame in frames), megabytes):
        yield batch


def gather_by_name(
    parts: Iterable[Mapping[str, pl.DataFrame]], megabytes: float
) -> Iterator[tuple[str, pl.DataFrame]]:
    """Batches of the frames that go by the same name, each in the order in which they came."""
    waiting: dict[str, list[pl.DataFrame]] = {}
    sizes: dict[str, float] = {}
    for part in parts:
        for name, frame in part.items():
            waiting.setdefault(name, []).append(frame)
            sizes[name] = sizes.get(name, 0) + frame.estimated_size("mb")
            if sizes[name] >= megabytes:
                del sizes[name]
                yield name, pl.concat(waiting.pop(name), rechunk=True)
    for name, frames in waiting.items():
        yield name, pl.concat(frames, rechunk=True)
