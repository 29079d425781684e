"""Time whole processes."""

import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path

import paperhouse


@dataclass(frozen=True)
class Cost:
    seconds: float
    cpu_seconds: float
    peak_gb: float

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s, {self.cpu_seconds:.1f} CPU s, {self.peak_gb:.2f} GB"


def measure(*command: object, env: Mapping[str, str] | None = None) -> Cost:
    started = time.perf_counter()
    process = subprocess.Popen(
        list(map(str, command)), stdout=subprocess.DEVNULL, env=os.environ | dict(env or {})
    )
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise SystemExit(f"{command} ended with {process.returncode}")
    peak_bytes = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return Cost(time.perf_counter() - started, usage.ru_utime + usage.ru_stime, peak_bytes / 1e9)


def cli(*arguments: object) -> Cost:
    return measure(Path(sys.executable).with_name("paperhouse"), *arguments)


def side_by_side(*trials: Callable[[], Cost], times: int = 3) -> list[Cost]:
    """The median of each trial. They take turns, so that a slow spell hits all alike."""
    rounds = [[trial() for trial in trials] for _ in range(times)]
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


def size_over_abstracts(home: Path) -> float:
    query = "select sum(strlen(abstract)) from (select distinct abstract from papers)"
    with paperhouse.connect(home) as db:
        ((abstract_bytes,),) = db.execute(query).fetchall()
    return (home / "warehouse.duckdb").stat().st_size / int(abstract_bytes)
