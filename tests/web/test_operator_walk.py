"""An operator's day, from an empty home, in a desktop's tab and a phone's side by side."""

from playwright.sync_api import expect
from typer.testing import CliRunner

import paperhouse
from paperhouse.cli.app import app

from . import deliveries
from .conftest import write_records

A_RUN_MILLISECONDS = 300_000


def follow(tab, name):
    tab.get_by_role("link", name=name).first.click()
    assert tab.evaluate("document.documentElement.scrollWidth <= innerWidth")


def confirm(tab, action, confirmation):
    tab.locator("summary", has_text=action).click()
    with tab.expect_navigation():
        tab.get_by_role("button", name=confirmation).click()


def test_an_operators_day(tabs, serve, home, tmp_path, abstract, select, request):
    desktop, phone = tabs
    address = str(serve(home).base_url)
    for tab in tabs:
        tab.goto(address)
        expect(tab.get_by_role("heading", level=1)).to_have_text("Nothing is loaded yet")
    assert phone.get_by_role("link", name="Feeds").bounding_box()["height"] >= 44

    deliveries.write_suite(home)
    scraper = deliveries.write_overwriting(tmp_path / "scraper", abstract)
    write_records(scraper / "c-old.jsonl", deliveries.papers(abstract, "ice", 1, year=1999))
    paperhouse.run([deliveries.write_daily(tmp_path / "daily", abstract), scraper], home=home)

    for tab in tabs:
        tab.get_by_role("button", name="Reload").click()
        follow(tab, "Recent.")
        follow(tab, "c-old.jsonl, line 1")
        expect(tab.locator("#raw")).to_contain_text('"year": 1999')
        follow(tab, "Feeds")
        follow(tab, "none came on Monday 2025-12-15")
        chart = tab.locator(".chart", has_text="New papers")
        chart.get_by_text("Numbers").click()
        expect(chart.get_by_role("row", name="2025-12-15")).to_contain_text("No file came")
    for tab, note in zip(tabs, ("Ticket 881", ""), strict=True):
        incident = tab.locator(".entry", has_text="2025-12-15")
        incident.get_by_label("Note").fill(note)
        incident.get_by_role("button", name="Acknowledge").click()
        expect(incident.locator("q")).to_have_text("Ticket 881")

    for tab in tabs:
        follow(tab, "Overview")
        follow(tab, "b-blocked.jsonl is held")
        expect(tab.locator(".before")).to_contain_text([f"kelp {n}" for n in range(6)])
        expect(tab.locator(".after").last).to_contain_text("Access denied")
    confirm(phone, "Accept", "Load it, and overwrite")
    expect(phone.get_by_role("status")).to_contain_text("A run is publishing it")
    phone.get_by_role("button", name="Reload").click(timeout=A_RUN_MILLISECONDS)
    desktop.get_by_role("button", name="Reload").click()
    for tab in tabs:
        follow(tab, "Its run")
        expect(tab.locator("#files")).to_contain_text("b-blocked.jsonl")
        expect(tab.locator("#changes")).to_contain_text("kelp 5")
        expect(tab.locator("#changes del").first).to_contain_text("We study")
    # One run in a process of its own is proof enough, and costs seconds of imports.
    requested_runs = request.getfixturevalue("requested_runs")
    confirm(desktop, "Undo", "Withdraw 1 file")
    assert CliRunner().invoke(app, [*requested_runs[0], "--home", str(home)]).exit_code in (0, 3)
    desktop.reload()
    expect(desktop.locator("#files .badge")).to_have_text("Held")
    assert select("select count(*) from papers where abstract like 'We study kelp%'") == [(6,)]
    assert select("select note from incidents") == [("Ticket 881",)]

    for tab in tabs:
        follow(tab, "SQL console")
        tab.get_by_label("Filter the views").fill("arrived_on")
        expect(tab.locator(".dictionary summary", has_text="feed_profiles")).to_be_hidden()
        tab.get_by_label("Query").fill("select file_name from files where status = 'held'")
        tab.get_by_role("button", name="Run").click()
        expect(tab.get_by_role("cell", name="b-blocked.jsonl")).to_be_in_viewport()
