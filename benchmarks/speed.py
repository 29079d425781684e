"""Run paperhouse beside its yardsticks and print the ratios. Run it on an idle machine.

uv run --all-extras python benchmarks/speed.py [PART ...]
"""

import argparse
import shutil
import sys
import tarfile
import tempfile
from calendar import FRIDAY
from datetime import date
from functools import partial
from itertools import count
from pathlib import Path

from measuring import Cost, cli, measure, side_by_side, size_over_abstracts, steps_of_last_run

SHARED = Path(__file__).resolve().parents[2] / "shared"
PARTS = ("small", "corpus", "peers", "daily", "cluster", "tenfold")
DAILY_RUNS = 30
IMPORTS = "import great_expectations, dagster, polars, duckdb"
READ_JSON = (
    "import duckdb, sys;"
    "duckdb.connect(sys.argv[1], config={'autoinstall_known_extensions': False})"
    ".execute('create table records as from read_json(?, union_by_name = true)', [sys.argv[2]])"
)


class Benchmark:
    def __init__(self, scratch: Path) -> None:
        self._scratch = scratch
        self._numbers = count()
        with tarfile.open(SHARED / "corpus" / "arxiv-daily.tar.xz") as archive:
            archive.extractall(scratch, filter="data")
        self._corpus = scratch / "arxiv-daily"

    def small(self) -> None:
        home = self._scratch / "seeds"

        def seeds() -> Cost:
            shutil.rmtree(home, ignore_errors=True)
            return cli("run", SHARED / "seeds", "--home", home)

        imports, ours = side_by_side(self._imports, seeds, times=5)
        compare("the two seed files / the imports", ours, imports, 1.7)
        print(f"  {steps_of_last_run(home)}")

    def corpus(self) -> None:
        home = self._fresh()
        load = cli("run", self._corpus, "--home", home)
        print(f"the corpus: {load}\n  {steps_of_last_run(home)}")
        print(f"the home / distinct abstracts: {size_over_abstracts(home):.2f} (at most 5)")
        file = size_over_abstracts(home, "warehouse.duckdb")
        print(f"the warehouse / distinct abstracts: {file:.2f} (at most 3)")
        imports, *quick = side_by_side(
            self._imports,
            lambda: cli("run", self._corpus, "--home", home),
            lambda: cli("sql", "select 1", "--home", home),
            lambda: cli("--help"),
        )
        for name, cost in zip(("nothing new", "select 1", "--help"), quick, strict=True):
            compare(f"{name} / the imports", cost, imports, 0.2)

    def peers(self) -> None:
        uv, loader = ("uv", "run", "--quiet", "--script"), SHARED / "tools" / "dlt_load.py"
        through_parquet = (*uv, Path(__file__).with_name("dlt_parquet.py"), loader)
        (one_day := self._fresh()).mkdir()
        shutil.copy(min(self._corpus.iterdir()), one_day)
        for name, dlt, most in (
            ("dlt", (*uv, loader), 0.65),
            ("dlt through Parquet", through_parquet, None),
        ):
            measure(*dlt, one_day)  # Installs dlt, which must not count.
            ours, theirs = side_by_side(self._load, partial(measure, *dlt, self._corpus))
            compare(f"the corpus / {name}", ours, theirs, most)
        floor = measure(sys.executable, "-c", READ_JSON, self._fresh(), self._corpus / "*.jsonl")
        compare("the corpus / DuckDB's read_json", ours, floor)

    def daily(self) -> None:
        files, home = self._days(), self._fresh()
        cli("run", *files[:-DAILY_RUNS], "--home", home)
        for file in files[-DAILY_RUNS:]:
            day = cli("run", file, "--home", home)
        print(f"one more day: {day}\n  {steps_of_last_run(home)}")
        size = size_over_abstracts(home)
        print(f"the home / abstracts after {DAILY_RUNS} daily runs: {size:.2f} (at most 5)")

    def cluster(self) -> None:
        from distributed import LocalCluster

        options = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1}
        with LocalCluster(n_workers=2, **options) as dask:
            ours = cli(
                "run", self._corpus, "--home", self._fresh(), "--cluster", dask.scheduler_address
            )
        share = ours.cpu_seconds / self._load().cpu_seconds
        print(
            f"the corpus on two workers, the coordinator: {ours}, {share:.0%} of a local run's CPU"
        )

    def tenfold(self) -> None:
        folder = self._fresh()
        # In a process of its own, which gives its memory back.
        measure(sys.executable, Path(__file__).with_name("tenfold.py"), self._corpus, folder)
        *earlier, day = self._days()
        small, large = self._fresh(), self._fresh()
        once = cli("run", *earlier, "--home", small)
        tenfold = cli("run", folder / "many", "--home", large)
        compare("ten times the corpus (at most 2.5 GB) / the corpus", tenfold, once, 11)
        print(f"  {steps_of_last_run(large)}")
        into_small, into_large = (cli("run", day, "--home", home) for home in (small, large))
        compare(
            "a day into ten times (at most 1.5 GB) / into the corpus", into_large, into_small, 1.5
        )
        print(f"  {steps_of_last_run(large)}")
        shutil.rmtree(large)
        print(f"from one file: {cli('run', folder / 'one.jsonl', '--home', self._fresh())}")

    def _days(self) -> list[Path]:
        files = sorted(self._corpus.iterdir())
        # A weekend's file only replays Friday's, and would bring a full warehouse nothing new.
        while date.fromisoformat(files[-1].stem).weekday() > FRIDAY:
            files.pop()
        return files

    def _load(self) -> Cost:
        """A machine's speed drifts, so a ratio needs its two sides close together in time."""
        cost = cli("run", self._corpus, "--home", home := self._fresh())
        shutil.rmtree(home)
        return cost

    def _imports(self) -> Cost:
        return measure(sys.executable, "-c", IMPORTS)

    def _fresh(self) -> Path:
        return self._scratch / f"trial{next(self._numbers)}"


def compare(name: str, ours: Cost, theirs: Cost, most: float | None = None) -> None:
    ratio = ours.seconds / theirs.seconds
    verdict = f" ({'within' if ratio <= most else 'OVER'} {most})" if most else ""
    print(f"{name}: {ratio:.2f}{verdict}\n  {ours} against {theirs}", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"{', '.join(PARTS)}; else all")
    parts = parser.parse_args().parts or PARTS
    if unknown := set(parts) - set(PARTS):
        parser.error(f"no such part: {', '.join(unknown)}")
    with tempfile.TemporaryDirectory() as scratch:
        benchmark = Benchmark(Path(scratch))
        for part in parts:
            getattr(benchmark, part)()
