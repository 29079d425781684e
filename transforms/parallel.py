"""Work on several shards at once. Only a few exist at a time, so memory stays flat."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

Shard = TypeVar("Shard")
Result = TypeVar("Result")

# Polars spreads each shard over the cores itself; a few at a time fill the gaps between its calls.
MOST_THREADS = 4
THREADS = min(os.cpu_count() or 1, MOST_THREADS)


def map_in_threads(
    work: Callable[[Shard], Result], shards: Iterable[Shard], threads: int = THREADS
) -> Iterator[Result]:
    """Like `map`: the results come in the shards' order."""
    pool = ThreadPoolExecutor(threads, thread_name_prefix="shard")
    try:
        yield from in_order((pool.submit(work, shard).result for shard in shards), ahead=threads)
    finally:
        pool.shutdown(cancel_futures=True)


def in_order(started: Iterable[Callable[[], Result]], ahead: int) -> Iterator[Result]:
    """Wait for each call's result, once `ahead` later ones have been started."""
    running: deque[Callable[[], Result]] = deque()
    for wait in started:
        running.append(wait)
        if len(running) > ahead:
            yield running.popleft()()
    while running:
        yield running.popleft()()
