"""A loopback server that answers as the three services' documentation says that they do."""

import json
import re
import threading
import time
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

import pytest

from paperhouse.feeds import client, fetching
from paperhouse.home.layout import Home
from paperhouse.home.settings import FeedSettings

ATOM = (
    '<?xml version="1.0" encoding="UTF-8"?>\n<feed xmlns="http://www.w3.org/2005/Atom"'
    ' xmlns:opensearch="http://a9.com/-/spec/opensearch/1.1/">'
    "<opensearch:totalResults>{}</opensearch:totalResults>{}</feed>"
)


@dataclass
class Paper:
    number: int
    at: datetime

    @property
    def title(self):
        return f"Tides of harbour {self.number}"

    @property
    def abstract(self):
        return (
            f"We study the tides of harbour {self.number}, which change by the hour."
            " Our measurements show that they can be predicted from the wind alone."
        )


def arxiv(server, asked):
    start, size = int(asked["start"]), int(asked["max_results"])
    if size > 2_000 or start + size > server.most_per_query:
        return 400, "The request is too large."
    assert (asked["sortBy"], asked["sortOrder"]) == ("submittedDate", "ascending")
    first = re.search(r"submittedDate:\[(\d{12}) TO \d{12}\]", asked["search_query"])[1]
    found = [paper for paper in server.papers if f"{paper.at:%Y%m%d%H%M}" >= first]
    entries = (
        f"<entry><id>http://arxiv.org/abs/2401.{paper.number:05}v1</id><title>{paper.title}</title>"
        f"<published>{paper.at:%Y-%m-%dT%H:%M:%SZ}</published>"
        f"<summary>{paper.abstract}</summary></entry>"
        for paper in sorted(found, key=lambda paper: paper.at)[start : start + size]
    )
    return 200, ATOM.format(len(found), "".join(entries))


def openalex(server, asked):
    start, size = int(asked["cursor"].replace("*", "0")), int(asked["per_page"])
    if size > 100:
        return 400, "per_page is at most 100."
    first = re.search(r"from_publication_date:([\d-]+)", asked["filter"])[1]
    found = [paper for paper in server.papers if str(paper.at.date()) >= first]
    results = []
    for paper in found[start : start + size]:
        index = {}
        for position, word in enumerate(paper.abstract.split()):
            index.setdefault(word, []).append(position)
        results.append(
            {
                "id": f"https://openalex.org/W{paper.number}",
                "title": paper.title,
                "publication_date": str(paper.at.date()),
                "abstract_inverted_index": index,
            }
        )
    meta = {"next_cursor": str(start + size) if results else None, "asked": asked}
    return 200, json.dumps({"meta": meta, "results": results})


def openreview(server, asked):
    if int(asked["limit"]) > 1_000 or asked["sort"] != "id":
        return 400, "limit is at most 1000, and after needs sort=id."
    notes = [
        {
            "id": f"note{paper.number * 7919 % 100_000:06}",
            "tcdate": int(paper.at.timestamp() * 1000),
            "content": {"title": {"value": paper.title}}
            | ({"abstract": {"value": paper.abstract}} if paper.number % 5 else {}),
        }
        for paper in server.papers
    ]
    found = [
        note
        for note in sorted(notes, key=lambda note: note["id"])
        if note["id"] > asked.get("after", "") and note["tcdate"] >= int(asked.get("mintcdate", 0))
    ]
    return 200, json.dumps({"notes": found[: int(asked["limit"])]})


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        server, address = self.server, urlsplit(self.path)
        asked = dict(parse_qsl(address.query))
        server.requests.append(asked)
        server.times.append(time.time())
        answer = {"/api/query": arxiv, "/works": openalex, "/notes": openreview}[address.path]
        fault = server.faults.get(len(server.requests), server.outage)
        if fault == "hang up":
            return
        status, body, *headers = fault or answer(server, asked)
        self.send_response(status)
        for header in headers:
            self.send_header(*header)
        self.end_headers()
        self.wfile.write(body.encode())

    def log_message(self, *_):
        pass


class Services(ThreadingHTTPServer):
    """`faults` has the replies that take the place of the Nth, and `outage` of all the others."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.papers, self.requests, self.times = [], [], []
        self.faults, self.outage, self.most_per_query = {}, None, 30_000

    def publish(self, count, days_ago):
        first = datetime.now(UTC).replace(hour=1) - timedelta(days=days_ago)
        for each in range(count):
            self.papers.append(Paper(len(self.papers) + 1, first + timedelta(seconds=25 * each)))

    def feed(self, service, query="tides", **more):
        return FeedSettings(service=service, query=query, base_url=self.url, **more)

    def empty_page(self, total):
        return 200, ATOM.format(total, "")


@pytest.fixture(autouse=True)
def server(monkeypatch):
    """The server also takes the place of each default address, and the waits are cut short."""
    with Services() as services:
        for name, service in fetching.SERVICES.items():
            quick = replace(service, base_url=services.url, pause_seconds=0, page_size=10)
            monkeypatch.setitem(fetching.SERVICES, name, quick)
            monkeypatch.delenv(service.key_variable or "NO_KEY", raising=False)
        monkeypatch.setattr(client, "FIRST_WAIT_SECONDS", 0.001)
        threading.Thread(target=services.serve_forever, args=(0.01,), daemon=True).start()
        yield services
        services.shutdown()


@pytest.fixture
def fetch(home, server):
    def one(service, **more):
        return fetching.fetch_feeds(Home(home), {"lab": server.feed(service, **more)})[0]

    return one
