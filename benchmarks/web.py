"""Time every kind of page, then twenty readers across a publish. Run it on an idle machine.

uv run python benchmarks/web.py HOME

It serves a copy of the home, which must be up to date. The publish is a real run that loads one new
paper, on the same cores.
"""

import argparse
import html
import json
import random
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from threading import Event
from urllib.parse import parse_qsl, quote, urljoin, urlsplit

import httpx
import psutil

import paperhouse

PAPERHOUSE = Path(sys.executable).with_name("paperhouse")
READERS = 20
SECONDS_TO_START, SECONDS_AFTER_PUBLISH = 5, 15
# Forms lead to these, and no link does.
TYPED = ["/papers?q=reward+hacking", "/papers?q=%22large+language+model%22", "/entities?q=cifar10"]
DOWNLOAD = re.compile(r"\.(?:csv|xlsx|parquet|bibtex|ris|jsonl)$|^/(?:static|api)/")
# Each is asked for in turn with a page of any kind. Few are asked for twice, so few are kept.
SAMPLES = {
    "/papers?q=": "select phrase from key_phrases where rank = 1",
    "/papers/": "select paper_id from papers",
    "/entities/": "select entity_id from entities where papers > 1",
}
NEW_PAPER = {"title": "Tides", "abstract": "We predict the tides of small harbours from the wind."}


@contextmanager
def serving(home: Path) -> Iterator[tuple[httpx.Client, psutil.Process]]:
    command = [PAPERHOUSE, "serve", "--no-scheduler", "--port", "0", "--home", home]
    with subprocess.Popen(list(map(str, command)), stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            address = server.stdout.readline().split()[-1]
            time.sleep(SECONDS_TO_START)
            with httpx.Client(
                base_url=address, follow_redirects=True, trust_env=False, timeout=120
            ) as client:
                yield client, psutil.Process(server.pid)
        finally:
            server.terminate()


def kind_of(address: str) -> tuple[object, ...]:
    parts = urlsplit(address)
    steps = parts.path.split("/")
    section = parts.path if steps[1] == "trends" else steps[1]
    names = {(k, v if k in ("view", "of") else "") for k, v in parse_qsl(parts.query)}
    # A list's second page is like its first, and a switch does not make a list another kind.
    names -= {("page", ""), ("per", ""), ("match", "")}
    return section, len(steps), "dataset" in parts.path, frozenset(names)


def time_each_kind(client: httpx.Client, server: psutil.Process) -> list[str]:
    """Follow links from the overview, and ask twice for the first page of each kind."""
    waiting, kinds, timed = ["/", *TYPED], set(), []
    while waiting:
        address = waiting.pop(0)
        if kind_of(address) in kinds and address not in TYPED:
            continue
        kinds.add(kind_of(address))
        cpu_before = sum(server.cpu_times()[:2])
        first = client.get(address).raise_for_status()
        cpu_seconds = sum(server.cpu_times()[:2]) - cpu_before
        seconds, again = first.elapsed.total_seconds(), client.get(address).elapsed.total_seconds()
        timed.append((seconds, cpu_seconds, again, address))
        for link in re.findall(r'href="([/?][^"#]*)', first.text):
            target = urljoin(address, html.unescape(link))
            if not DOWNLOAD.search(urlsplit(target).path) and target not in TYPED:
                waiting.append(target)
    print("first s   CPU s  again s")
    for seconds, cpu_seconds, again, address in sorted(timed, reverse=True):
        print(f"{seconds:7.2f} {cpu_seconds:7.2f} {again:8.2f}  {address[:100]}")
    slow = sum(seconds > 1 for seconds, *_ in timed)
    print(f"{len(timed)} kinds of page, of which {slow} took over 1 s the first time")
    return [address for *_, address in timed]


def sampled_addresses(home: Path) -> list[list[str]]:
    with paperhouse.connect(home) as db:
        return [
            [start + quote(value, safe="") for (value,) in sorted(db.execute(query).fetchall())]
            for start, query in SAMPLES.items()
        ]


def time_readers(client: httpx.Client, home: Path, pages: list[str], pause: float) -> None:
    groups = [pages, *filter(None, sampled_addresses(home))]
    ended = Event()

    def read(seed: int) -> list[float]:
        choices, waits = random.Random(seed), []
        while not ended.wait(choices.uniform(0, 2 * pause)):
            started = time.perf_counter()
            client.get(choices.choice(choices.choice(groups))).raise_for_status()
            waits.append(time.perf_counter() - started)
        return waits

    new_file = home.parent / "benchmark" / "tides.jsonl"
    new_file.parent.mkdir()
    new_file.write_text(json.dumps(NEW_PAPER))
    before = client.get("/healthz").json()["publish"]
    with ThreadPoolExecutor(READERS) as pool:
        readers = pool.map(read, range(READERS))
        try:
            run = [PAPERHOUSE, "run", new_file, "--home", home]
            subprocess.run(list(map(str, run)), stdout=subprocess.DEVNULL, check=True)
            time.sleep(SECONDS_AFTER_PUBLISH)
        finally:
            ended.set()
        waits = [wait for each in readers for wait in each]
    if client.get("/healthz").json()["publish"] == before:
        raise SystemExit("The run published nothing.")
    print(
        f"{READERS} readers who pause for {pause:g} s, {len(waits):,} pages:"
        f" median {statistics.median(waits):.2f} s,"
        f" p95 {statistics.quantiles(waits, n=20)[-1]:.2f} s, slowest {max(waits):.2f} s"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("home", type=Path)
    parser.add_argument("--pause", type=float, default=1, help="mean seconds between two pages")
    parser.add_argument("--no-readers", action="store_true", help="only time each kind of page")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        home = shutil.copytree(arguments.home, Path(scratch, "home"), symlinks=True)
        with serving(home) as (client, server):
            pages = time_each_kind(client, server)
            if not arguments.no_readers:
                time_readers(client, home, pages, arguments.pause)
            print(f"The server holds {server.memory_info().rss / 1e9:.2f} GB")


if __name__ == "__main__":
    main()
