"""What the quality pages say."""

import re

import duckdb

import paperhouse
from paperhouse.home.history import Run, log_run
from paperhouse.home.layout import Home
from paperhouse.warehouse.access import OFFLINE

from .reading import csv_rows, words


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


def test_a_failed_run_shows_though_it_published_nothing(serve, own_home):
    run = Run("lost")
    run.finish("failed", "The disk has no room.")
    log_run(Home.locate(own_home), run)
    client = serve(own_home)
    assert "The last run failed. The disk has no room." in words(client.get("/"))
    assert "The disk has no room." in words(client.get("/runs/lost"))
    assert 'href="http://127.0.0.1:3000/runs/lost"' in client.get("/runs/lost").text


def test_an_acknowledgement_shows_at_once(serve, own_home, select):
    client = serve(own_home)
    [(incident,)] = select("select incident_id from incidents where is_open and monitor = 'replay'")
    form = {"problem": incident, "note": "The source knows.", "feed": "tides"}
    assert "The source knows." in words(client.post("/acknowledgements", data=form))
    assert "Seen tides:" in words(client.get("/"))


def test_every_failing_row_is_paged_and_downloads_as_text(site):
    pages = [site.get("/checks/record_parses", params={"page": n}).text for n in (1, 2)]
    assert len({link for page in pages for link in re.findall(r"\w+/records/\d+", page)}) == 31
    rows = csv_rows(site.get("/checks/record_parses/rows.csv"))
    assert len(rows) == 31
    assert (rows[0]["line"], rows[0]["raw_text"][:8]) == ("42", "'=cut(0)")


def test_a_dropped_extraction_is_listed_with_its_paper(serve, own_home):
    warehouse = own_home / "warehouse.duckdb"
    warehouse.chmod(0o644)
    with duckdb.connect(warehouse, config=OFFLINE) as db:
        db.execute(
            "insert into core.extraction_findings select doc_id, 'claims', 'claims_unit_known',"
            " 'error', 'unit is unknown.', '[\"furlongs\"]' from core.papers"
            " where arxiv_id = '2601.90000'"
        )
    client = serve(own_home)
    assert 'unit is unknown. ["furlongs"]' in words(client.get("/checks/claims_unit_known"))
    [row] = csv_rows(client.get("/checks/claims_unit_known/rows.csv"))
    assert "StepLadder" in client.get(f"/papers/{row['paper_id']}").text
