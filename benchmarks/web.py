"""Time every kind of page and API route, then twenty readers across a publish.

uv run python benchmarks/web.py HOME

Run it on an idle machine. It serves a copy of the home, which must be up to date, and leaves the
server 20 s to read ahead. The publish is a real run that loads one new paper, on the same cores. It
exits with 1 if a request fails, a page takes over 1 s the first time, or the p95 is over 2 s.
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
from dataclasses import dataclass, field
from pathlib import Path
from threading import Event
from urllib.parse import parse_qsl, quote, urljoin, urlsplit

import httpx
import psutil

import paperhouse

PAPERHOUSE = Path(sys.executable).with_name("paperhouse")
READERS = 20
SECONDS_AFTER_PUBLISH = 20
MOST_SECONDS_FOR_A_PAGE, MOST_SECONDS_AT_P95 = 1, 2
# Forms and programs lead to these, and no link does.
TYPED = [
    "/papers?q=reward+hacking",
    "/papers?q=%22large+language+model%22",
    "/papers?q=machines+that+learn+from+few+examples&venue=CVPR&code=available",
    "/entities?q=cifar10",
    "/trends?baseline=2025&target=2026",
    "/trends/compare?name=GRPO&name=DPO&name=term:agent+skill",
    "/api/papers?q=speculative+decoding",
    "/api/comparisons?method=GRPO",
    "/api/rankings?task=LLM+reasoning",
]
DOWNLOAD = re.compile(r"\.(?:csv|xlsx|parquet|bibtex|ris|jsonl)$|^/(?:static|pdfs)/")
# A reader picks one of these kinds, or a page of any kind. Few of these come up twice.
SAMPLES = {
    "/papers?q=": "select phrase from key_phrases where rank = 1",
    "/papers/": "select paper_id from papers",
    "/entities/": "select entity_id from entities where papers > 1",
    "/tasks/": "select task_id from tasks where papers > 0",
    "/boards/": "select distinct board_id from core.scores",
}
NEW_PAPER = {"title": "Tides", "abstract": "We predict the tides of small harbours from the wind."}


@dataclass
class Server:
    client: httpx.Client
    process: psutil.Process
    misses: list[str] = field(default_factory=list)

    def get(self, address: str) -> tuple[httpx.Response, float]:
        started = time.perf_counter()
        answer = self.client.get(address)
        if answer.is_error:
            self.misses.append(f"{address} gave {answer.status_code}")
        return answer, time.perf_counter() - started

    def cpu_seconds(self) -> float:
        return sum(self.process.cpu_times()[:2])


@contextmanager
def serving(home: Path) -> Iterator[Server]:
    command = [PAPERHOUSE, "serve", "--no-scheduler", "--port", "0", "--home", home]
    started = time.perf_counter()
    with subprocess.Popen(list(map(str, command)), stdout=subprocess.PIPE, text=True) as process:
        try:
            assert process.stdout
            address = process.stdout.readline().split()[-1]
            with httpx.Client(
                base_url=address, follow_redirects=True, trust_env=False, timeout=120
            ) as client:
                server = Server(client, psutil.Process(process.pid))
                server.get("/healthz")
                seconds = time.perf_counter() - started
                print(
                    f"The server answers after {seconds:.1f} s ({server.cpu_seconds():.1f} s CPU)"
                )
                yield server
        finally:
            process.terminate()


def kind_of(address: str) -> tuple[object, ...]:
    parts = urlsplit(address)
    steps = parts.path.split("/")
    section = parts.path if steps[1] in ("trends", "api") else steps[1]
    names = {(k, v if k in ("view", "of") else "") for k, v in parse_qsl(parts.query)}
    # A list's second page is like its first, and a switch does not make a list another kind.
    names -= {("page", ""), ("per", ""), ("match", "")}
    return section, len(steps), "dataset" in parts.path, frozenset(names)


def links_of(page: httpx.Response) -> list[str]:
    """On a list of the API, the route of its first item."""
    if "json" in page.headers["content-type"]:
        items = page.json().get("items", []) if isinstance(page.json(), dict) else []
        keys = [value for item in items[:1] for name, value in item.items() if name.endswith("_id")]
        return [f"{page.url.path}/{quote(key, safe='')}" for key in keys[:1]]
    found = re.findall(r'href="([/?][^"#]*)', page.text)
    links = (urljoin(page.url.raw_path.decode(), html.unescape(link)) for link in found)
    return [link for link in links if not DOWNLOAD.search(urlsplit(link).path)]


def time_each_kind(server: Server) -> list[str]:
    """Follow links from the overview, and ask twice for the first page of each kind."""
    routes = server.get("/api/openapi.json")[0].json()["paths"]
    with_items = {route.partition("/{")[0] for route in routes if "{" in route}
    typed = {urlsplit(each).path for each in TYPED} - with_items
    plain = [each for each in routes if "{" not in each and each not in typed]
    waiting, kinds, timed = ["/", *TYPED, *plain], set(), []
    while waiting:
        address = waiting.pop(0)
        if kind_of(address) in kinds and address not in TYPED:
            continue
        kinds.add(kind_of(address))
        costs = []
        for _ in range(2):
            before = server.cpu_seconds()
            page, seconds = server.get(address)
            costs += [seconds, server.cpu_seconds() - before]
        timed.append((*costs, address))
        if address in with_items or not address.startswith("/api/"):
            waiting += [link for link in links_of(page) if link not in TYPED]
    print("first s   CPU s again s   CPU s")
    for *costs, address in sorted(timed, reverse=True):
        print(*(f"{each:7.2f}" for each in costs), address[:100])
        if costs[0] > MOST_SECONDS_FOR_A_PAGE:
            server.misses.append(f"{address} took {costs[0]:.2f} s")
    firsts = [seconds for seconds, *_ in timed]
    print(
        f"{len(timed)} kinds of page, the first time:"
        f" median {statistics.median(firsts):.2f} s, slowest {max(firsts):.2f} s"
    )
    return [address for *_, address in timed]


def time_briefings(server: Server, home: Path) -> None:
    """The slowest kind of page, for more of the largest editions than are written ahead."""
    query = """
        select concat_ws(' ', venue, year) from core.dated_papers
        where venue is not null and year is not null group by all order by count(*) desc limit 20
    """
    with paperhouse.connect(home) as db:
        editions = [edition for (edition,) in db.execute(query).fetchall()]
    waits = [server.get(f"/conferences/{quote(each)}?view=briefing")[1] for each in editions]
    print(f"The briefings on {len(waits)} editions: slowest {max(waits, default=0):.2f} s")
    if max(waits, default=0) > MOST_SECONDS_FOR_A_PAGE:
        server.misses.append(f"a briefing took {max(waits):.2f} s")


def sampled_addresses(home: Path) -> list[list[str]]:
    with paperhouse.connect(home) as db:
        return [
            [start + quote(value, safe="") for (value,) in sorted(db.execute(query).fetchall())]
            for start, query in SAMPLES.items()
        ]


def time_readers(server: Server, home: Path, pages: list[str], pause: float) -> None:
    groups = [pages, *filter(None, sampled_addresses(home))]
    ended = Event()

    def read(seed: int) -> list[float]:
        choices, waits = random.Random(seed), []
        while not ended.wait(choices.uniform(0, 2 * pause)):
            waits.append(server.get(choices.choice(choices.choice(groups)))[1])
        return waits

    new_file = home.parent / "benchmark" / "tides.jsonl"
    new_file.parent.mkdir()
    new_file.write_text(json.dumps(NEW_PAPER))
    before, cpu_before = server.get("/healthz")[0].json()["publish"], server.cpu_seconds()
    with ThreadPoolExecutor(READERS) as pool:
        readers = pool.map(read, range(READERS))
        try:
            run = [PAPERHOUSE, "run", new_file, "--home", home]
            subprocess.run(list(map(str, run)), stdout=subprocess.DEVNULL, check=True)
            time.sleep(SECONDS_AFTER_PUBLISH)
        finally:
            ended.set()
        waits = [wait for each in readers for wait in each]
    if server.get("/healthz")[0].json()["publish"] == before:
        server.misses.append("the run published nothing")
    if (p95 := statistics.quantiles(waits, n=20)[-1]) > MOST_SECONDS_AT_P95:
        server.misses.append(f"the p95 is {p95:.2f} s")
    print(
        f"{READERS} readers who pause for {pause:g} s, {len(waits):,} pages:"
        f" median {statistics.median(waits):.2f} s, p95 {p95:.2f} s, slowest {max(waits):.2f} s,"
        f" {1000 * (server.cpu_seconds() - cpu_before) / len(waits):.0f} ms of CPU each"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("home", type=Path)
    parser.add_argument("--pause", type=float, default=1, help="mean seconds between two pages")
    parser.add_argument("--no-readers", action="store_true", help="only time each kind of page")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        home = shutil.copytree(arguments.home, Path(scratch, "home"), symlinks=True)
        with serving(home) as server:
            time.sleep(SECONDS_AFTER_PUBLISH)
            pages = time_each_kind(server)
            time_briefings(server, home)
            if not arguments.no_readers:
                time_readers(server, home, pages, arguments.pause)
            print(f"The server holds {server.process.memory_info().rss / 1e9:.2f} GB")
    if server.misses:
        raise SystemExit("\n".join(["Missed:", *dict.fromkeys(server.misses)]))


if __name__ == "__main__":
    main()
