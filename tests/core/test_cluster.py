"""A real Dask scheduler with two worker processes, on loopback."""

import os
import signal
import socket
from pathlib import Path

import pytest

import paperhouse
from paperhouse.home.layout import Home
from paperhouse.orchestration import cluster as cluster_module

distributed = pytest.importorskip("distributed", reason="needs the `cluster` extra")
EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.fixture
def cluster():
    options = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1}
    with distributed.LocalCluster(n_workers=2, **options) as local, local.get_client() as client:
        yield client


@pytest.mark.parametrize("shares_storage", [True, False])
@pytest.mark.slow
def test_rows_equal_a_local_runs_although_a_worker_is_killed(
    shares_storage, cluster, home, example_home, published_rows, monkeypatch
):
    victim = next(iter(cluster.run(os.getpid).values()))
    start, started = cluster_module.Cluster._start, []

    def start_and_kill(self, task):
        assert self._shares_storage == shares_storage
        started.append(start(self, task))
        if len(started) == 3:
            os.kill(victim, signal.SIGKILL)
        return started[-1]

    monkeypatch.setattr(cluster_module.Cluster, "_start", start_and_kill)
    if not shares_storage:
        # The workers' own folders differ, so this path leads them elsewhere.
        monkeypatch.chdir(home.parent)
        home = Path("/proc/self/cwd/home")
        monkeypatch.setattr(Home, "locate", classmethod(lambda cls, _=None: cls(home)))
    paperhouse.run(EXAMPLES, home=home, cluster=cluster.scheduler.address)
    assert victim not in cluster.run(os.getpid).values()
    assert published_rows(home) == published_rows(example_home)


def test_a_worker_with_another_version_is_named(cluster, home):
    def pretend_to_be_older():
        from paperhouse.orchestration import release

        release.version = lambda _: "0.0.1"

    worker = next(iter(cluster.nthreads()))
    cluster.run(pretend_to_be_older, workers=[worker])
    with pytest.raises(paperhouse.PaperhouseError, match=rf"{worker} has paperhouse 0\.0\.1"):
        paperhouse.run(EXAMPLES, home=home, cluster=cluster.scheduler.address)


@pytest.mark.slow
def test_an_unreachable_scheduler_fails_the_run_and_loses_nothing(
    home, drop, abstract, monkeypatch
):
    monkeypatch.setattr(cluster_module, "CONNECT_SECONDS", 1)
    home.mkdir()
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        (home / "paperhouse.toml").write_text(
            f'cluster = "tcp://127.0.0.1:{deaf.getsockname()[1]}"'
        )
        with pytest.raises(paperhouse.PaperhouseError, match="cannot be reached"):
            paperhouse.run(drop("a.jsonl", {"abstract": abstract("fog")}), home=home)
    (home / "paperhouse.toml").unlink()
    assert paperhouse.run(home=home).papers == 1
