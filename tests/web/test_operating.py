"""What an operator is told after bad deliveries and their repair, on the pages and by `status`."""

import errno
import html
import json
import os
import re
import shutil

import pytest
from typer.testing import CliRunner

import paperhouse
from paperhouse.cli.app import app
from paperhouse.home.history import Run, log_run
from paperhouse.home.layout import Home
from paperhouse.home.lock import writing
from paperhouse.orchestration import job
from paperhouse.orchestration.status import read_status

from . import deliveries
from .conftest import serving, write_records
from .deliveries import NO_TEXT, papers
from .reading import chart_of, csv_rows, words


@pytest.fixture(scope="module")
def operated(tmp_path_factory, abstract):
    """A home after two runs: one of bad files, and one of repairs."""
    folder = tmp_path_factory.mktemp("operated")
    home, lab, twin = folder / "home", folder / "lab", folder / "a-twin"
    deliveries.write_suite(home)
    silt = papers(abstract, "silt", 10)
    write_records(lab / "q.jsonl", [*silt[:3], *(json.dumps(each)[:-9] for each in silt[3:])])
    odd_values = papers(abstract, "fog", 2, year=3020, doi="not-a-doi")
    write_records(lab / "export.jsonl", [*odd_values, *papers(abstract, "ice", 1, year=1999)])
    whole = json.dumps(papers(abstract, "salt", 6), indent=2)
    (lab / "half.json").write_text(whole[: len(whole) // 2 + 40])
    twin.mkdir()
    for path in (lab / "sheet.xlsx", lab / "far.jsonl", twin / "2025-11-10.jsonl"):
        path.write_bytes(NO_TEXT)
    daily = deliveries.write_daily(folder / "daily", abstract)
    paperhouse.run([twin, daily, lab], home=home)

    write_records(lab / "q.jsonl", [silt[0] | {"year": 2021}, *silt[1:]])
    write_records(lab / "export.jsonl", [*papers(abstract, "surf", 2), "{cut"])
    (lab / "sheet.csv").write_text(f'title,abstract\nSand,"{abstract("sand")}"')
    write_records(folder / "fixed" / "far.jsonl", papers(abstract, "reef", 1))
    paperhouse.run([lab, folder / "fixed"], home=home)
    return home


@pytest.fixture(scope="module")
def client(operated):
    with serving(operated) as client:
        yield client


@pytest.fixture
def copy(operated, home):
    return Home(shutil.copytree(operated, home, ignore=shutil.ignore_patterns("lake", "dagster")))


def link(page, text):
    return html.unescape(re.search(rf'href="([^"]*)">[^<]*{re.escape(text)}', page.text)[1])


def cli(home, *arguments):
    return CliRunner().invoke(app, [*arguments, "--home", str(home.root)])


def test_only_a_better_copy_ends_a_files_problem(operated):
    status = read_status(Home(operated))
    assert sorted(" ".join(each.message.split()[:4]) for each in status.open) == [
        "a-twin: 2025-11-10.jsonl was refused.",
        "lab: half.json was loaded",
    ]
    copied, silent, quarantined = (each.message for each in status.cautions)
    assert copied.startswith("fixed: far.jsonl has loaded")
    assert silent.endswith("since 2025-12-23, though one used to come every day.")
    assert (
        quarantined == "lab: 3 records are in quarantine, from 3 files, most recently export.jsonl."
    )


def test_a_repaired_file_no_longer_counts(client):
    overview = words(client.get("/"))
    assert "Quarantined 3" in overview and "from 49 files" in overview
    assert "Failed The record can be parsed. error 2" in words(client.get("/checks"))
    assert "q.jsonl" not in client.get("/findings").text
    old = client.get(link(client.get("/files?q=sheet.xlsx"), "sheet.xlsx"))
    assert "A better copy has been loaded sheet.csv" in words(old)
    assert "Format not known Size 72 Bytes" in words(old)


def test_a_refused_file_says_how_to_be_rid_of_it(client):
    page = client.get(link(client.get("/"), "2025-11-10.jsonl was refused"))
    assert f"paperhouse forget {page.url.path.split('/')[-1]}" in words(page)


def test_checks_of_values_and_the_users_own_stand_together(client):
    checks = words(client.get("/checks"))
    assert re.search(r"Warned [^.]*1450[^.]*\. warning 2", checks)
    assert re.search(r"Warned [^.]*doi[^.]*\. warning 2", checks, re.IGNORECASE)
    assert checks.count("Failed Recent. yours error 1") == 2
    listed = client.get("/api/checks?size=200").json()["items"]
    listed += client.get("/api/checks?size=200&page=2").json()["items"]
    assert [each["description"] for each in listed if each["is_yours"]] == ["Recent."]


def test_a_silent_feed_and_one_with_a_bad_file_are_not_green(client):
    feeds = words(client.get("/feeds"))
    assert "Silent daily" in feeds and "1 bad file lab" in feeds and "Nothing open fixed" in feeds


def test_an_incident_leads_to_its_day_on_the_chart(client):
    page = client.get(link(client.get("/feeds"), "none came on Monday 2025-12-15"))
    chart = chart_of(page)
    at = chart["labels"].index("2025-12-15")
    assert [series["values"][at] for series in chart["series"]] == [0, 0]
    assert chart["notes"][at] == "No file came when due"
    assert "10 Nov 2025 to 9 Dec 2025" in words(client.get(page.url.path + link(page, "Earlier")))
    for until in ("0001-01-01", "9999-12-31"):
        assert client.get("/feeds/daily", params={"until": until}).status_code == 200


def test_a_run_leads_to_its_own_files_findings_and_changes(client, operated, select):
    [(run_id,)] = select("select arg_max(run_id, started_at) from runs", operated)
    page = client.get(f"/runs/{run_id}")
    assert "sheet.csv" in page.text and "half.json" not in page.text
    assert "silt 0 year Before nothing After 2021" in words(page)
    quarantined = link(page, "Quarantined").replace("findings", "findings.csv")
    assert [row["file_name"] for row in csv_rows(client.get(quarantined))] == ["export.jsonl"]


def test_a_note_outlives_a_stale_form_and_can_be_edited_or_taken_back(copy, serve, requested_runs):
    client, problem = serve(copy.root), read_status(copy).open[0].id

    def note_after(path="/acknowledgements", **form):
        page = client.post(path, data={"problem": problem, **form})
        return next(iter(re.findall("<q>(.*)</q>", page.text)), None)

    assert note_after(note="Ticket 881") == "Ticket 881"
    assert note_after(back=f"/files/{problem}") == "Ticket 881"
    assert note_after(note="Ticket 882", replaces="Ticket 881") == "Ticket 882"
    assert note_after(note="Resent", replaces="Ticket 881") == "Ticket 882 · Resent"
    assert "Note: Ticket 882 · Resent" in cli(copy, "status").stdout
    assert note_after("/acknowledgements/undo") is None
    assert read_status(copy).open[0].id == problem
    assert client.post("/acknowledgements", data={"problem": "none"}).status_code == 404
    assert not requested_runs


def test_cautions_and_ended_incidents_are_amber_but_fail_nothing(copy, serve):
    client, status = serve(copy.root), read_status(copy)
    cli(copy, "acknowledge", *(each.id for each in status.open))
    shown = cli(copy, "status")
    assert (shown.exit_code, status.ended[0].id in shown.stdout) == (0, True)
    assert "4 things are worth a look" in words(client.get("/"))
    seen = {"problem": [each.id for each in status.cautions + status.ended]}
    assert "No open problems" in words(client.post("/acknowledgements", data=seen))
    cli(copy, "acknowledge", "--undo", status.open[0].id)
    assert cli(copy, "status").exit_code == 1


def test_files_named_beside_a_typo_wait_for_the_next_run(copy, serve, drop, abstract):
    copy.settings_file.write_text('memory_limt = "1GB"')
    with pytest.raises(paperhouse.PaperhouseError):
        paperhouse.run(drop("late.jsonl", {"abstract": abstract("dunes")}), copy.root)
    copy.settings_file.unlink()
    client = serve(copy.root)
    assert re.search("The last run failed. .* no such setting", words(client.get("/")))
    run = words(client.get(link(client.get("/"), "Last run")))
    assert re.search("1 file not yet published .* late.jsonl", run) and "New papers" not in run


def test_an_acknowledged_failure_does_not_hide_one_of_dagster_itself(copy, serve, monkeypatch):
    def no_room(_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    log_run(copy, Run("earlier", "failed", message="Out of memory."))
    cli(copy, "acknowledge", *(each.id for each in read_status(copy).open))
    monkeypatch.setattr(job, "open_instance", no_room)
    with pytest.raises(paperhouse.PaperhouseError, match="has no room"):
        paperhouse.run(home=copy.root)
    overview = words(serve(copy.root).get("/"))
    assert re.search("1 problem needs attention.* The last 2 runs failed. The disk", overview)
    assert cli(copy, "status").exit_code == 1


def test_an_open_page_hears_of_a_killed_run(copy, serve):
    client = serve(copy.root)
    with writing(copy):
        log_run(copy, Run("killed"))
        page = client.get("/runs")
        address = html.unescape(re.search('data-address="([^"]*)"', page.text)[1])
        assert "Running" in words(page) and not words(client.get(address))
    assert "Reload" in words(client.get(address))


def test_a_first_run_that_fails_names_no_change_that_was_not_made(tmp_path, serve):
    home = Home(tmp_path / "My Papers")
    assert f"--home '{home.root}'" in words(serve(home.root).get("/"))
    home.root.mkdir()
    home.settings_file.write_text("memory_limt = 1")
    with pytest.raises(paperhouse.PaperhouseError):
        paperhouse.run(home=home.root)
    home.settings_file.unlink()
    assert read_status(home).pending == ["nothing is published yet"]
    overview = serve(home.root).get("/")
    assert "from 0 files" in overview.text and "/findings" not in overview.text
