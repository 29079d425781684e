"""Time whole processes."""

import os
import statistics
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

import paperhouse

SECONDS_BETWEEN_SAMPLES = 0.2


@dataclass(frozen=True)
class Cost:
    seconds: float
    cpu_seconds: float
    peak_gb: float

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s, {self.cpu_seconds:.1f} CPU s, {self.peak_gb:.2f} GB"


def measure(*command: object) -> Cost:
    """The peak is of the resident memory of the process and its children together."""
    started = time.perf_counter()
    process = psutil.Popen(list(map(str, command)), stdout=subprocess.DEVNULL)
    ended = threading.Event()
    with ThreadPoolExecutor(1) as watcher:
        peak_bytes = watcher.submit(_peak_memory, process, ended)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - started
        ended.set()
    if code := os.waitstatus_to_exitcode(status):
        raise SystemExit(f"{command} ended with {code}")
    return Cost(seconds, usage.ru_utime + usage.ru_stime, peak_bytes.result() / 1e9)


def _peak_memory(process: psutil.Process, ended: threading.Event) -> int:
    peak = 0
    while not ended.wait(SECONDS_BETWEEN_SAMPLES):
        with suppress(psutil.NoSuchProcess):
            family = [process, *process.children(recursive=True)]
            peak = max(peak, sum(each.memory_info().rss for each in family))
    return peak


def cli(*arguments: object) -> Cost:
    return measure(Path(sys.executable).with_name("paperhouse"), *arguments)


def side_by_side(*trials: Callable[[], Cost], times: int = 3) -> list[Cost]:
    """The median of each trial. They take turns, so that a slow spell hits all alike."""
    rounds = [[trial() for trial in trials] for _ in range(times)]
    print("rounds:", *("/".join(f"{cost.seconds:.2f}" for cost in each) for each in rounds))
    return [
        next(
            cost
            for cost in costs
            if cost.seconds == statistics.median_low(c.seconds for c in costs)
        )
        for costs in zip(*rounds, strict=True)
    ]


def steps_of_last_run(home: Path) -> str:
    query = """
        select step, seconds from run_steps
        where run_id = (select arg_max(run_id, started_at) from runs)
        order by position
    """
    with paperhouse.connect(home) as db:
        return ", ".join(f"{step} {seconds:.2f}" for step, seconds in db.execute(query).fetchall())


def size_over_abstracts(home: Path, names: str = "*") -> float:
    """Of the files with these names in the home, without `raw/`."""
    query = "select sum(strlen(abstract)) from (select distinct abstract from papers)"
    with paperhouse.connect(home) as db:
        ((abstract_bytes,),) = db.execute(query).fetchall()
    files = (each for each in home.rglob(names) if not each.is_relative_to(home / "raw"))
    return sum(file.stat().st_size for file in files if file.is_file()) / int(abstract_bytes)
