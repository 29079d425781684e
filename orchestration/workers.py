"""Where the work on shards runs."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TypeVar

import polars as pl

Result = TypeVar("Result")

# Polars spreads each shard over the cores itself; a few at a time fill the gaps between its calls.
MOST_LOCAL_SHARDS = 4


@dataclass(frozen=True)
class Workers:
    executor: Executor
    shards_in_flight: int

    def map(
        self, work: Callable[[pl.DataFrame], Result], shards: Iterable[pl.DataFrame]
    ) -> Iterator[Result]:
        """Results in the shards' order. Only a few shards exist at a time, so memory stays flat."""
        running: deque[Future[Result]] = deque()
        for shard in shards:
            running.append(self.executor.submit(work, shard))
            if len(running) > self.shards_in_flight:
                yield running.popleft().result()
        while running:
            yield running.popleft().result()


@contextmanager
def local_workers() -> Iterator[Workers]:
    threads = min(os.cpu_count() or 1, MOST_LOCAL_SHARDS)
    executor = ThreadPoolExecutor(threads, thread_name_prefix="shard")
    try:
        yield Workers(executor, threads)
    finally:
        executor.shutdown(cancel_futures=True)
