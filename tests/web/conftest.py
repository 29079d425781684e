import json
import shutil
import socket
from contextlib import ExitStack, contextmanager
from datetime import date, timedelta
from threading import Thread

import httpx
import pytest
import uvicorn
from playwright.sync_api import expect, sync_playwright

import paperhouse
from paperhouse.home.layout import Home
from paperhouse.web.access import Access
from paperhouse.web.app import create_app
from paperhouse.web.runner import Runner

expect.set_options(timeout=60_000)

MARK_UP = "<img src=x onerror=alert(1)>"
SAVED_SEARCH = "<a href='x'>A</a>"
QUIET_CHROMIUM = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    # Intercepting requests instead would turn the cache off, and Plotly is 4 MB.
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


def write_records(path, records):
    path.parent.mkdir(exist_ok=True)
    lines = (each if isinstance(each, str) else json.dumps(each) for each in records)
    path.write_text("\n".join(lines), encoding="utf-8")


def submissions_to_tidecon(abstract):
    """A conference's list, with what exports and lists find hard."""
    papers = [
        {
            "title": f"Moorings {number}",
            "abstract": abstract(f"moorings {number}"),
            "decision": decision,
            "authors": ["Zoë Müller" if number < 2 else "Ann Example"],
            "aff": "University of Tides" if number else "Harbour Institute",
        }
        for number, decision in enumerate(["Oral", "Poster", "Poster", "Workshop", *["Reject"] * 4])
    ]
    papers[0]["authors"] += ["Ann Example"]
    papers[0]["aff"] += ";University of Tides"
    papers[1]["abstract"] += r" Their drift grows as $O(n^\text{knots})$."
    papers[2]["published"] = "2022-11-03"
    papers[7]["authors"] = [f"Member {number} Øresund" for number in range(3_303)]
    del papers[7]["aff"], papers[6]["title"]
    papers[6]["abstract"] = (
        "We propose BuoyNet, a new method that predicts the strain on anchor chains from the wind."
        " BuoyNet outperforms SegFormer in eleven small harbours."
    )
    return [paper | {"venue": "TideCon", "year": 2023} for paper in papers]


@pytest.fixture(scope="session")
def troubled_home(example_home, abstract, tmp_path_factory):
    """The examples, then a feed that ends in a replay, a refused file, and mark-up everywhere."""
    folder = tmp_path_factory.mktemp("troubled")
    home = shutil.copytree(example_home, folder / "home")
    (home / "paperhouse.toml").write_text(f'[topics.searches]\n"{SAVED_SEARCH}" = "harbours"')
    for day in range(36):
        subjects = [f"eddy {100 * min(day, 34) + number}" for number in range(12)]
        write_records(
            folder / "tides" / f"{date(2026, 3, 1) + timedelta(day)}.jsonl",
            [
                {"title": subject, "abstract": abstract(subject), "year": 2026}
                for subject in subjects
            ],
        )
    odd = folder / f"odd {MARK_UP}"
    hostile = {
        "title": "=2+2 tide tables &lt;img src=x onerror=alert(1)&gt;",
        "abstract": abstract("formulas"),
        "url": "javascript:alert(1)",
        "arxiv_id": "2605.99001",
    }
    cut_lines = [f'=cut({number}) {MARK_UP}</script>{{"title' for number in range(30)]
    swells = [f"swell {number}" for number in range(40)]
    whole = [{"title": each, "abstract": abstract(each), "year": 2025} for each in swells]
    write_records(odd / f"{MARK_UP}.jsonl", [hostile, *whole, *cut_lines])
    (odd / "photo.png").write_bytes(b"\x89PNG\r\n\x1a\n" + bytes(64))
    write_records(folder / "lists" / "tidecon.jsonl", submissions_to_tidecon(abstract))
    paperhouse.run([folder / "tides", odd, folder / "lists"], home=home)
    return home


@pytest.fixture
def own_home(troubled_home, home):
    """A copy to change, which `select` queries."""
    return shutil.copytree(troubled_home, home)


@contextmanager
def serving(home, **access):
    app = create_app(Home.locate(home), "http://127.0.0.1:3000", Access(**access))
    server = uvicorn.Server(uvicorn.Config(app, log_level="warning", lifespan="off"))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        thread = Thread(target=server.run, args=([listener],))
        address = f"http://127.0.0.1:{listener.getsockname()[1]}"
        thread.start()
        try:
            with httpx.Client(
                base_url=address, follow_redirects=True, trust_env=False, timeout=120
            ) as client:
                yield client
        finally:
            server.should_exit = True
            thread.join()


@pytest.fixture(scope="session")
def site(troubled_home):
    """A client of the troubled home's UI, for requests that change nothing."""
    with serving(troubled_home) as client:
        yield client


@pytest.fixture
def serve():
    with ExitStack() as servers:
        yield lambda home, **access: servers.enter_context(serving(home, **access))


@pytest.fixture
def requested_runs(monkeypatch):
    """Count the runs that pages ask for. The browser's tests let a real one go."""
    requests = []
    monkeypatch.setattr(Runner, "request", lambda _, *command: requests.append(command))
    return requests


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    assert chromium, "The browser tests need Chromium on PATH."
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET_CHROMIUM)


@pytest.fixture
def page(browser):
    """A tab that fails its test on a console error, a dialog or a request off the host."""
    faults = []

    def note_request(request):
        if not request.url.startswith(("http://127.0.0.1:", "file:")):
            faults.append(request.url)

    with browser.new_context() as context:
        context.set_default_timeout(90_000)
        context.on("request", note_request)
        context.on("weberror", lambda fault: faults.append(fault.error))
        context.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
        tab = context.new_page()
        tab.on("console", lambda line: line.type == "error" and faults.append(line.text))
        yield tab
    assert faults == []


@pytest.fixture
def tabs(page):
    """A desktop's tab and a phone's. Only the first fails on a refusal's status in its console."""
    phone = page.context.new_page()
    phone.set_default_timeout(90_000)
    phone.set_viewport_size({"width": 360, "height": 700})
    return page, phone
