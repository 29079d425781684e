"""Shards on a Dask cluster. They travel by value, so the workers need no shared disk."""

import time
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from ..home.errors import PaperhouseError
from ..transforms.parallel import Result, Shard, ShardMap, in_order, map_in_threads
from ..transforms.release import release, run_if_release_is

CONNECT_SECONDS = 10
# How long a run waits for a worker to join or come back before it gives up.
WORKERLESS_SECONDS = 30


class Cluster:
    def __init__(self, client: Any, address: str) -> None:
        self._client = client
        self._address = address
        self._await_a_worker()
        self._demand_same_release()
        self._threads: int = sum(client.nthreads().values())

    def map(self, work: Callable[[Shard], Result], shards: Iterable[Shard]) -> Iterator[Result]:
        return in_order((self.start(work, shard) for shard in shards), ahead=2 * self._threads)

    def start(self, work: Callable[[Shard], Result], shard: Shard) -> Callable[[], Result]:
        # The scheduler keeps the shard with its task, and so can give it to another worker. The
        # release is checked again for each shard, since a worker may join in mid-run.
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Sending large graph")
            future = self._client.submit(run_if_release_is, release(), work, shard, pure=False)
        return partial(self._result, future)

    def _result(self, future: Any) -> Any:
        while True:
            try:
                return future.result(timeout=5)
            except TimeoutError:
                self._await_a_worker()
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

    def _demand_same_release(self) -> None:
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
def open_workers(address: str | None) -> Iterator[ShardMap]:
    """The workers of the Dask scheduler at this address, else threads of this process."""
    if not address:
        yield map_in_threads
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
        yield Cluster(client, address).map
