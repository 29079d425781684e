"""What holds for every page."""

import html
import re
import subprocess
import sys
from urllib.parse import parse_qsl, urljoin, urlsplit

import pytest

import paperhouse

from .reading import words


def test_every_kind_of_link_leads_to_a_page_on_which_mark_up_stays_text(site):
    def kind_of(address):
        parts = urlsplit(address)
        steps = parts.path.split("/")
        parameters = {(k, v if k in ("view", "of") else "") for k, v in parse_qsl(parts.query)}
        is_hostile = "onerror" in address
        return steps[1], len(steps), "dataset" in parts.path, is_hostile, frozenset(parameters)

    waiting, kinds, escaped = ["/", "/papers/2605.99001"], set(), 0
    while waiting:
        address = waiting.pop(0)
        if kind_of(address) in kinds:
            continue
        kinds.add(kind_of(address))
        response = site.get(address)
        assert response.status_code == 200, address
        if "html" in response.headers["content-type"]:
            assert "<img" not in response.text, address
            escaped += "&lt;img" in response.text
            links = [html.unescape(link) for link in re.findall(r'href="([^"]*)"', response.text)]
            assert {urlsplit(link).scheme for link in links} <= {"", "http", "https"}
            waiting += [urljoin(address, link) for link in links if link[0] in "/?"]
    assert len(kinds) > 50
    assert escaped > 10


@pytest.mark.slow
def test_an_empty_home_says_how_to_begin_and_then_shows_each_publish(serve, home, drop, abstract):
    client = serve(home)
    for path in ("/", "/checks", "/papers", "/sql"):
        assert f"paperhouse run FILE --home {home}" in words(client.get(path))
    assert client.get("/healthz").json()["status"] == "ok"
    assert not home.exists()

    paperhouse.run([drop("a.jsonl", {"abstract": abstract("silt")}, "{cut")], home=home)
    assert "1 record is in quarantine" in words(client.get("/"))
    assert "1 paper Export" in words(client.get("/papers"))
    paperhouse.run([drop("b.jsonl", {"abstract": abstract("kelp")})], home=home)
    assert "2 papers Export" in words(client.get("/papers"))
    assert "Failed The record can be parsed. error 1 66.67%" in words(client.get("/checks"))


def test_a_damaged_warehouse_gets_a_page_that_says_what_to_do(serve, own_home):
    client = serve(own_home)
    (own_home / "warehouse.duckdb").unlink()
    (own_home / "warehouse.duckdb").write_bytes(b"damaged" * 1000)
    response = client.get("/")
    assert response.status_code == 503
    assert "paperhouse rebuild" in words(response)


@pytest.mark.parametrize(
    ("address", "status", "help_text"),
    [
        ("/nowhere", 404, "no page at this address"),
        ("/papers/p0", 404, "No paper has the id"),
        ("/papers/%00", 404, "No paper has the id"),
        ("/entities/method:none", 404, "No method or data set"),
        ("/tasks/task:none", 404, "No task"),
        ("/checks/none", 404, "No check"),
        ("/feeds/none", 404, "No feed"),
        ("/runs/none", 404, "No run"),
        ("/files/none/records/1", 404, "No file"),
        ("/files?page=99", 404, "ends before page 99"),
        ("/files?page=0", 400, "page : Input should be greater"),
        ("/papers?page=99999999999999999999", 400, "page : Input should be less"),
        ("/papers?period=spring", 400, "write it as 2026, 2026-Q1"),
        ("/papers?kind=poem", 400, "'survey'"),
        ("/papers.pdf", 400, "'bibtex'"),
        ("/trends?baseline=2025", 400, "both sides"),
        ("/trends?baseline=%27&target=%28", 200, "Too little data"),
        ("/papers?q=%27%22%5C%00", 200, "No paper matches"),
    ],
)
def test_a_bad_address_gets_a_helpful_page(site, address, status, help_text):
    response = site.get(address)
    assert response.status_code == status
    assert help_text in words(response)


def test_the_web_process_imports_neither_dagster_nor_gx():
    probe = (
        "import sys, paperhouse.web.app; print({'dagster', 'great_expectations'} & {*sys.modules})"
    )
    assert subprocess.check_output([sys.executable, "-c", probe], text=True).strip() == "set()"
