"""What the pages say, and how they follow the home."""

import csv
import html
import io
import re
import subprocess
import sys
from urllib.parse import parse_qsl, urljoin, urlsplit

import pytest

import paperhouse
from paperhouse.warehouse.history import Run, log_run
from paperhouse.warehouse.home import Home


def words(response):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", response.text)).split())


def csv_rows(response):
    return list(csv.DictReader(io.StringIO(response.text)))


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


def test_the_overview_puts_what_is_wrong_first_and_links_to_its_cause(site):
    overview = site.get("/")
    assert words(overview).index("photo.png was refused") < words(overview).index("Last run")
    cause = re.search(r'href="([^"]*)">[^<]*photo.png was refused', overview.text)[1]
    assert "Why it was refused" in words(site.get(cause))


def test_a_run_with_nothing_to_check_does_not_make_a_check_pass(serve, own_home):
    client = serve(own_home)
    stamp = client.get("/healthz").json()["publish"]
    (own_home / "views" / "mine.sql").write_text("select nothing from nowhere")
    paperhouse.run([], home=own_home)
    assert client.get("/healthz").json()["publish"] != stamp
    assert "Failed The record can be parsed. error 31" in words(client.get("/checks"))
    assert "Not applied views/mine.sql" in words(client.get("/"))


def test_an_empty_home_says_how_to_begin_and_then_shows_each_publish(serve, home, drop, abstract):
    client = serve(home)
    for path in ("/", "/checks", "/papers", "/sql"):
        assert f"paperhouse run FILE --home {home}" in words(client.get(path))
    assert client.get("/healthz").json()["status"] == "ok"
    assert not home.exists()

    paperhouse.run([drop("a.jsonl", {"abstract": abstract("silt")}, "{cut")], home=home)
    assert "No open problems" in words(client.get("/"))
    assert "1 paper Export" in words(client.get("/papers"))
    paperhouse.run([drop("b.jsonl", {"abstract": abstract("kelp")})], home=home)
    assert "2 papers Export" in words(client.get("/papers"))
    assert "Passed The record can be parsed. error 1 66.67%" in words(client.get("/checks"))


def test_a_failed_run_shows_though_it_published_nothing(serve, own_home):
    run = Run("lost")
    run.finish("failed", "The disk has no room.")
    log_run(Home.locate(own_home), run)
    client = serve(own_home)
    assert "The last run failed. The disk has no room." in words(client.get("/"))
    assert "The disk has no room." in words(client.get("/runs/lost"))
    assert 'href="http://127.0.0.1:3000/runs/lost"' in client.get("/runs/lost").text


def test_a_damaged_warehouse_gets_a_page_that_says_what_to_do(serve, own_home):
    client = serve(own_home)
    (own_home / "warehouse.duckdb").unlink()
    (own_home / "warehouse.duckdb").write_bytes(b"damaged" * 1000)
    response = client.get("/")
    assert response.status_code == 503
    assert "paperhouse rebuild" in words(response)


def test_an_acknowledgement_shows_at_once(serve, own_home, select, requested_runs):
    client = serve(own_home)
    [(incident,)] = select("select incident_id from incidents where is_open and monitor = 'replay'")
    form = {"problem": incident, "note": "The source knows.", "feed": "tides"}
    assert "The source knows." in words(client.post("/acknowledgements", data=form))
    assert "Acknowledged tides:" in words(client.get("/"))
    assert client.post("/acknowledgements", data={"problem": "none"}).status_code == 404
    assert len(requested_runs) == 1


def test_every_failing_row_is_paged_and_downloads_as_text(site):
    pages = [site.get("/checks/record_parses", params={"page": n}).text for n in (1, 2)]
    assert len({link for page in pages for link in re.findall(r"\w+/records/\d+", page)}) == 31
    rows = csv_rows(site.get("/checks/record_parses/rows.csv"))
    assert len(rows) == 31
    assert (rows[0]["line"], rows[0]["raw_text"][:8]) == ("42", "'=cut(0)")


@pytest.mark.parametrize(
    ("filters", "condition"),
    [
        ("venue=ACL", "venue = 'ACL'"),
        ("period=2026-02..2026-03", "published_on between '2026-02-01' and '2026-03-31'"),
        ("kind=method&code=available", "kind = 'method' and code_status = 'available'"),
        ("q=2601.90000", "arxiv_id = '2601.90000'"),
        ("q=verifier", "paper_id in (select paper_id from search_papers('verifier'))"),
        ("topic=t1", "paper_id in (select paper_id from paper_topics where topic_id = 't1')"),
        (
            "dataset=word+sums",
            "paper_id in (select paper_id from mentions where entity_id = 'dataset:wordsums')",
        ),
    ],
)
def test_a_search_finds_and_exports_what_sql_does(site, select, troubled_home, filters, condition):
    expected = {row[0] for row in select(f"from papers where {condition}", troubled_home)}
    assert expected
    assert {row["paper_id"] for row in csv_rows(site.get(f"/papers.csv?{filters}"))} == expected
    assert f" {len(expected)} paper" in words(site.get(f"/papers?{filters}"))


def test_an_export_keeps_a_title_from_being_a_formula(site):
    assert csv_rows(site.get("/papers.csv?q=2605.99001"))[0]["title"].startswith("'=2+2")
    assert site.get("/papers.bibtex?q=2605.99001").text.startswith("@misc{")


def test_a_leaderboard_has_each_score_with_its_sentence(site):
    shown = words(site.get("/entities/dataset:wordsums?view=leaderboard"))
    assert "91.4% StepLadder StepLadder achieves 91.4% accuracy on WordSums" in shown
    assert "not comparable" in shown


@pytest.mark.parametrize(
    ("address", "status", "help_text"),
    [
        ("/nowhere", 404, "no page at this address"),
        ("/papers/p0", 404, "No paper has the id"),
        ("/papers/%00", 404, "No paper has the id"),
        ("/entities/method:none", 404, "No method or data set"),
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
