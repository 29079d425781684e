"""Where the work on shards runs."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, TypeVar

import polars as pl

from .cluster import open_cluster

Result = TypeVar("Result")

# Polars spreads each shard over the cores itself; a few at a time fill the gaps between its calls.
MOST_LOCAL_SHARDS = 4


@dataclass(frozen=True)
class Workers:
    # Starts the work on a shard, and gives back a call that waits for its result.
    start: Callable[..., Callable[[], Any]]
    shards_in_flight: int

    def map(
        self, work: Callable[[pl.DataFrame], Result], shards: Iterable[pl.DataFrame]
    ) -> Iterator[Result]:
        """Results in the shards' order. Only a few shards exist at a time, so memory stays flat."""
        running: deque[Callable[[], Result]] = deque()
        for shard in shards:
            running.append(self.start(work, shard))
            if len(running) > self.shards_in_flight:
                yield running.popleft()()
        while running:
            yield running.popleft()()


@contextmanager
def open_workers(cluster: str | None) -> Iterator[Workers]:
    """The workers of the Dask scheduler at this address, else threads of this process."""
    if cluster:
        with open_cluster(cluster) as remote:
            yield Workers(remote.start, shards_in_flight=2 * remote.threads)
        return
    threads = min(os.cpu_count() or 1, MOST_LOCAL_SHARDS)
    local = ThreadPoolExecutor(threads, thread_name_prefix="shard")
    try:
        yield Workers(
            lambda work, shard: local.submit(work, shard).result, shards_in_flight=threads
        )
    finally:
        local.shutdown(cancel_futures=True)
