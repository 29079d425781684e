"""Where shards are worked on: threads of this process, or a Dask cluster."""

import os
import time
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any
from uuid import uuid4

from ..home.errors import PaperhouseError
from ..home.layout import Home
from ..transforms.parallel import THREADS, Result, Shard, in_order, map_in_threads
from .release import release, run_if_release_is

CONNECT_SECONDS = 10
# How long a run waits for a worker to join or come back before it gives up.
WORKERLESS_SECONDS = 30


class Workers:
    """The threads of this process."""

    threads = THREADS

    def map(self, work: Callable[[Shard], Result], shards: Iterable[Shard]) -> Iterator[Result]:
        """For work that reads and writes the home. The results come in the shards' order."""
        return map_in_threads(work, shards, self.threads)

    def call(self, task: Callable[[], Result]) -> Result:
        return task()

    def portable(self, transform: Callable[..., Result]) -> Callable[..., Result]:
        """A pure function of frames, as such work should call it."""
        return transform


class Cluster(Workers):
    """Workers that see the home do whole shards. Others are sent frames, and send frames back."""

    def __init__(self, client: Any, address: str, home: Home) -> None:
        self._client = client
        self._address = address
        self._await_a_worker()
        self._require_same_release()
        self.threads = sum(client.nthreads().values())
        (probe := home.scratch / uuid4().hex).touch()
        self._shares_storage = all(client.run(os.access, probe, os.W_OK).values())

    def map(self, work: Callable[[Shard], Result], shards: Iterable[Shard]) -> Iterator[Result]:
        if not self._shares_storage:
            return super().map(work, shards)
        return in_order((self._start(partial(work, shard)) for shard in shards), 2 * self.threads)

    def call(self, task: Callable[[], Result]) -> Result:
        return self._start(task)() if self._shares_storage else task()

    def portable(self, transform: Callable[..., Result]) -> Callable[..., Result]:
        if self._shares_storage:
            return transform
        return lambda **frames: self._start(partial(transform, **frames))()

    def _start(self, task: Callable[[], Result]) -> Callable[[], Result]:
        # The scheduler keeps the task, and so can give it to another worker. The release is
        # checked again for each one, since a worker may join in mid-run.
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Sending large graph")
            future = self._client.submit(run_if_release_is, release(), task, pure=False)
        return partial(self._result, future)

    def _result(self, future: Any) -> Any:
        while True:
            try:
                return future.result(timeout=5)
            except TimeoutError:
                self._await_a_worker()
            except PaperhouseError:
                raise
            except Exception as error:
                raise PaperhouseError(f"The cluster at {self._address} failed: {error}") from error

    def _await_a_worker(self) -> None:
        deadline = time.monotonic() + WORKERLESS_SECONDS
        while not self._client.nthreads():
            if time.monotonic() > deadline:
                raise PaperhouseError(
                    f"The Dask scheduler at {self._address} has no worker."
                    f" Start one with `dask worker {self._address}`."
                )
            time.sleep(0.5)

    def _require_same_release(self) -> None:
        for worker, theirs in self._client.run(release, on_error="return").items():
            if theirs != release():
                has = (
                    f"paperhouse {theirs}"
                    if isinstance(theirs, str)
                    else f"no usable paperhouse ({theirs})"
                )
                raise PaperhouseError(
                    f"The worker {worker} has {has}, but this is paperhouse {release()}."
                    " Install the same version on every worker."
                )


@contextmanager
def open_workers(address: str | None, home: Home) -> Iterator[Workers]:
    """The workers of the Dask scheduler at this address, else threads of this process."""
    if not address:
        yield Workers()
        return
    try:
        from distributed import Client
    except ImportError:
        raise PaperhouseError(
            "A cluster needs Dask: install paperhouse with its extra, `paperhouse[cluster]`."
        ) from None
    connect: Any = Client
    try:
        client = connect(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise PaperhouseError(
            f"The Dask scheduler at {address} cannot be reached: {error}."
            " Start it, or run without a cluster."
        ) from error
    with client:
        yield Cluster(client, address, home)
