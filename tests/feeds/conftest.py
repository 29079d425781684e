"""A loopback server with invented papers, which answers as the services' docs and source say."""

import json
import logging
import re
import threading
import time
from dataclasses import dataclass, field, replace
from datetime import UTC, date, datetime, timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, quote, unquote, urlencode, urlsplit

import pytest

from paperhouse.feeds import client, fetching, openreview
from paperhouse.home.layout import Home
from paperhouse.home.settings import FeedSettings

ATOM = (
    '<?xml version="1.0" encoding="UTF-8"?>\n<feed xmlns="http://www.w3.org/2005/Atom"'
    ' xmlns:opensearch="http://a9.com/-/spec/opensearch/1.1/">'
    "<opensearch:totalResults>{}</opensearch:totalResults>{}</feed>"
)
OAI = '<OAI-PMH xmlns="http://www.openarchives.org/OAI/2.0/">{}</OAI-PMH>'
SETS = {"cs.CL": "cs:cs:CL", "cs.AI": "cs:cs:AI", "cs.CV": "cs:cs:CV", "hep-th": "physics:hep-th"}


@dataclass
class Paper:
    number: int
    at: datetime
    changed_at: datetime
    subject: str = "Tides"
    version: int = 1
    categories: tuple = ("cs.CL", "cs.AI")
    # OpenReview's: the API that has the note, what it is listed under, and its replies' content.
    api: int = 2
    listed_under: tuple = ("tides", "tides/-/Submission")
    replies: list = field(default_factory=list)

    @property
    def title(self):
        return f"{self.subject} of harbour {self.number}"

    @property
    def abstract(self):
        return (
            f"We study the tides of harbour {self.number}, which change by the hour."
            " Our measurements show that they can be predicted from the wind alone."
        )

    def revise(self):
        self.version, self.changed_at = self.version + 1, datetime.now(UTC)


def atom_error(reason):
    entry = f"<entry><id>https://arxiv.org/api/errors</id><summary>{reason}</summary></entry>"
    return ATOM.format(1, entry)


def arxiv(server, asked):
    start, size = int(asked["start"]), int(asked["max_results"])
    if asked["search_query"].count('"') % 2:
        return 400, atom_error("Invalid query string")
    if size > 2_000 or start + size > 10_000:
        return 500, atom_error("The server encountered an internal error")
    assert (asked["sortBy"], asked["sortOrder"]) == ("submittedDate", "ascending")
    first = re.search(r"submittedDate:\[(\d{12}) TO \d{12}\]", asked["search_query"])[1]
    found = [paper for paper in server.papers if f"{paper.at:%Y%m%d%H%M}" >= first]
    entries = (
        f"<entry><id>http://arxiv.org/abs/2401.{paper.number:05}v{paper.version}</id>"
        f"<title>{paper.title}</title><published>{paper.at:%Y-%m-%dT%H:%M:%SZ}</published>"
        f"<summary>{paper.abstract}</summary></entry>"
        for paper in sorted(found, key=lambda paper: paper.at)[start : start + size]
    )
    return 200, ATOM.format(len(found), "".join(entries))


def oai_error(code, reason=""):
    return 200, OAI.format(f'<error code="{code}">{reason}</error>')


def oai(server, asked):
    if token := asked.get("resumptionToken"):
        assert asked.keys() == {"verb", "resumptionToken"}
        asked = dict(parse_qsl(unquote(token)))
    assert (asked["verb"], asked["metadataPrefix"]) == ("ListRecords", "arXivRaw")
    first = date.fromisoformat(asked["from"])
    if not date(2005, 9, 16) <= first <= datetime.now(UTC).date():
        return oai_error("badArgument", "The date is out of range")
    wanted = asked["set"] + ":" if "set" in asked else ""
    categories = {name for name, spec in SETS.items() if f"{spec}:".startswith(wanted)}
    if not categories:
        return oai_error("badArgument", "Set does not exist")
    found = [
        paper
        for paper in sorted(server.papers, key=lambda paper: paper.changed_at)
        if paper.changed_at.date() >= first and categories & set(paper.categories)
    ]
    if not found:
        return oai_error("noRecordsMatch")
    start = int(asked.get("skip", 0))
    end = start + server.records_per_page
    token = quote(urlencode(asked | {"skip": end})) * (end < len(found))
    deleted = '<record><header status="deleted"><identifier>oai:x</identifier></header></record>'
    records = "".join(map(oai_record, found[start:end])) + deleted
    listing = f"<ListRecords>{records}<resumptionToken>{token}</resumptionToken></ListRecords>"
    return 200, OAI.format(listing)


def oai_record(paper):
    sets = "".join(f"<setSpec>{SETS[name]}</setSpec>" for name in paper.categories)
    versions = "".join(
        f'<version version="v{number}"><date>{at:%a, %d %b %Y %H:%M:%S} GMT</date></version>'
        for number, at in enumerate([paper.at] + [paper.changed_at] * (paper.version - 1), 1)
    )
    return rf"""<record>
        <header><identifier>oai:arXiv.org:2401.{paper.number:05}</identifier>
            <datestamp>{paper.changed_at.date()}</datestamp>{sets}</header>
        <metadata><arXivRaw xmlns="http://arxiv.org/OAI/arXivRaw/">
            <id>2401.{paper.number:05}</id><submitter>Osk Verlund</submitter>{versions}
            <title>{paper.title}</title>
            <authors>Osk Verlund (1), Ina M\"uller (1) and
                T. van der Dyne ((1) Tide Office, Port Ebb)</authors>
            <categories>{" ".join(paper.categories)}</categories><comments>9 pages</comments>
            <doi>10.5555/tide.{paper.number}</doi><abstract>  {paper.abstract}
            </abstract>
        </arXivRaw></metadata></record>"""


def openalex(server, asked):
    start, size = int(asked["cursor"].replace("*", "0")), int(asked["per_page"])
    if size > 100:
        return 400, "per_page is at most 100."
    if re.search(r"[*?]", asked.get("search.title_and_abstract", "")):
        return 400, "Wildcards need an exact search."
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
                "cited_by_count": len(server.requests),
            }
        )
    meta = {"next_cursor": str(start + size) if results else None, "asked": asked}
    return 200, json.dumps({"meta": meta, "results": results})


def login(server, account):
    if account != {"id": "osk@example.org", "password": server.password}:
        return 400, json.dumps({"message": f"Invalid username or password: {account}"})
    server.logins += 1
    server.token = f"invented-token-{server.logins}"
    reply = json.dumps({"token": server.token})
    return 200, reply, ("Set-Cookie", f"openreview.accessToken={server.token}")


def notes(server, asked, api=2):
    if server.password and not server.authorization:
        return 403, '{"name": "ChallengeRequiredError", "message": "Verification is required"}'
    if server.password and server.authorization != f"Bearer {server.token}":
        return 401, json.dumps({"message": f"{server.authorization} has expired"})
    if int(asked["limit"]) > 1_000 or ("after" in asked and asked["sort"] != "id"):
        return 400, "limit is at most 1000, and after needs sort=id."
    listing = asked.get("content.venueid") or asked["invitation"]
    listed = [each for each in server.papers if each.api == api and listing in each.listed_under]
    found = [
        each
        for each in sorted((note(paper, asked) for paper in listed), key=lambda each: each["id"])
        if each["id"] > asked.get("after", "") and each["tcdate"] >= int(asked.get("mintcdate", 0))
    ]
    return 200, json.dumps({"notes": found[: int(asked["limit"])]})


def note(paper, asked):
    def content(fields):
        wrapped = {name: {"value": value} for name, value in fields.items()}
        return {"content": wrapped if paper.api == 2 else fields}

    name = f"note{paper.number * 7919 % 100_000:06}"
    fields = {"title": paper.title} | ({"abstract": paper.abstract} if paper.number % 5 else {})
    made = {"id": name, "forum": name, "tcdate": int(paper.at.timestamp() * 1000)} | content(fields)
    if asked.get("details") == "replies":
        made["details"] = {"replies": [content(reply) for reply in paper.replies]}
    return made


ROUTES = {
    "/api/query": arxiv,
    "/oai": oai,
    "/works": openalex,
    "/login": login,
    "/notes": notes,
    "/v1/notes": lambda server, asked: notes(server, asked, api=1),
}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.reply(dict(parse_qsl(urlsplit(self.path).query)))

    def do_POST(self):
        self.reply(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))

    def reply(self, asked):
        server = self.server
        server.requests.append(asked)
        server.times.append(time.time())
        server.authorization = self.headers["Authorization"]
        fault = server.faults.get(len(server.requests), server.outage)
        if fault == "hang up":
            return
        status, body, *headers = fault or ROUTES[urlsplit(self.path).path](server, asked)
        self.send_response(status)
        for header in headers:
            self.send_header(*header)
        self.end_headers()
        self.wfile.write(body.encode())

    def log_message(self, *_):
        pass


class Services(ThreadingHTTPServer):
    """`faults` has the replies that take the place of the Nth, and `outage` of all the others.

    With a `password`, OpenReview wants a login.
    """

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.papers, self.requests, self.times = [], [], []
        self.faults, self.outage, self.records_per_page = {}, None, 10
        self.password, self.token, self.logins = None, None, 0

    def publish(self, count, days_ago=0, first=None, **more):
        first = first or datetime.now(UTC).replace(hour=1) - timedelta(days=days_ago)
        for each in range(count):
            at = first + timedelta(seconds=25 * each)
            self.papers.append(Paper(len(self.papers) + 1, at, at, **more))

    def feed(self, service, **more):
        if service == "arxiv-oai":
            return FeedSettings(**{"service": "arxiv", "query": "cat:cs.CL"} | more)
        return FeedSettings(**{"service": service, "query": "tides"} | more)

    def expired_token(self):
        return oai_error("badResumptionToken")

    def empty_page(self, total):
        return 200, ATOM.format(total, "")


@pytest.fixture(autouse=True)
def server(monkeypatch):
    """The server takes the place of each default address, and the waits are cut short."""
    with Services() as services:
        for name, service in fetching.SERVICES.items():
            base_url = services.url + urlsplit(service.base_url).path
            quick = replace(service, base_url=base_url, pause_seconds=0, page_size=10)
            monkeypatch.setitem(fetching.SERVICES, name, quick)
        monkeypatch.setattr(openreview, "API_V2", services.url)
        monkeypatch.setattr(openreview, "API_V1", f"{services.url}/v1")
        for name in (
            "OPENALEX_API_KEY",
            openreview.USERNAME,
            openreview.PASSWORD,
            openreview.TOKEN,
        ):
            monkeypatch.delenv(name, raising=False)
        monkeypatch.setattr(client, "FIRST_WAIT_SECONDS", 0.001)
        threading.Thread(target=services.serve_forever, args=(0.01,), daemon=True).start()
        yield services
        services.shutdown()


@pytest.fixture
def fetch(home, server):
    def one(service, **more):
        return fetching.fetch_feeds(Home(home), {"lab": server.feed(service, **more)})[0]

    return one


@pytest.fixture
def full_pages(server, monkeypatch):
    """arXiv's pages have their real size."""
    real = replace(fetching.SERVICES["arxiv"], page_size=fetching.ARXIV.page_size)
    monkeypatch.setitem(fetching.SERVICES, "arxiv", real)
    server.records_per_page = 2_000


@pytest.fixture
def all_written(home, caplog):
    """Everything that was logged, at any level, or stored in the home, errors included."""
    caplog.set_level(logging.DEBUG)
    return lambda: caplog.text + "".join(f.read_text() for f in home.rglob("*") if f.is_file())
