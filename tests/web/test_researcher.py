"""A researcher's work, from an empty home, in a desktop's tab and then a phone's."""

import codecs
import csv

import openpyxl
import polars as pl
import pybtex.database
import rispy
from playwright.sync_api import expect

import paperhouse

from ..conftest import ROOT
from .conftest import submissions_to_tidecon, write_records
from .test_browser import wait_for_charts


def follow(tab, name, within="main"):
    assert tab.evaluate("document.documentElement.scrollWidth <= innerWidth")
    with tab.expect_navigation():
        tab.locator(within).get_by_role("link", name=name).first.click()


def go_to(tab, name):
    follow(tab, name, ".sidebar")


def enter(field, text):
    field.fill(text)
    with field.page.expect_navigation():
        field.press("Enter")


def downloaded(tab, label, folder):
    with tab.expect_download() as download:
        tab.get_by_role("link", name=label, exact=True).click()
    download.value.save_as(file := folder / download.value.suggested_filename)
    return file


def find_and_like(tab):
    titles, like = tab.locator(".papers h3"), tab.get_by_role("button", name="Like").first
    enter(tab.get_by_role("searchbox"), "rewarding intermediate steps")
    expect(titles.first.locator("mark")).to_have_text(["Rewarding", "Intermediate", "Steps"])
    like.click()
    expect(like).to_have_attribute("aria-pressed", "true")
    follow(tab, "StepLadder: Rewarding")
    expect(like).to_have_attribute("aria-pressed", "true")
    follow(tab, "Papers", ".crumbs")
    expect(tab.get_by_role("searchbox")).to_have_value("rewarding intermediate steps")

    go_to(tab, "For you")
    expect(tab.locator(".near").first).to_contain_text("StepLadder")
    unwanted = titles.first.inner_text()
    tab.get_by_role("button", name="Not for me").first.click()
    expect(titles.first).not_to_have_text(unwanted)
    follow(tab, "Liked (1)")
    like.click()
    expect(tab.get_by_text("No paper has this mark")).to_be_visible()


def go_from_a_task_to_a_method(tab):
    go_to(tab, "Tasks")
    enter(tab.get_by_label("Name"), "semantic segmentation")
    follow(tab, "semantic segmentation")
    follow(tab, "HarborSeg, mIoU")
    expect(tab.get_by_text("higher is better").first).to_be_visible()
    expect(tab.get_by_role("row", name="QuayNet").locator("mark").first).to_contain_text("78.3")
    follow(tab, "QuayNet", "td.name")
    expect(tab.get_by_role("heading", level=1)).to_have_text("QuayNet")


def compare(tab):
    go_to(tab, "Methods & data sets")
    enter(tab.get_by_label("Name"), "step ladder")
    follow(tab, "StepLadder")
    follow(tab, "Who beats whom")
    expect(tab.locator("main").get_by_role("link", name="GRPO").first).to_be_visible()
    follow(tab, "Use", ".tabs")
    enter(tab.get_by_label("Compare with"), "grpo, mathematical reasoning")
    assert "/trends/compare?name=method%3Astepladder&" in tab.url
    wait_for_charts(tab)
    expect(tab.locator(".legendtext").filter(has_not_text="Caveat")).to_have_count(3)
    expect(tab.locator("td .chip")).to_have_text(["method", "method", "task"])


def export_a_conference(tab, folder):
    count = tab.locator(".card h2").first
    go_to(tab, "Conferences")
    follow(tab, "TideCon 2023")
    expect(tab.locator(".tile", has_text="Acceptance")).to_contain_text("37.5%")
    follow(tab, "University of Tides")
    expect(count).to_contain_text("3 papers")
    follow(tab, "from University of Tides")
    tab.get_by_label("Track").select_option("Rejected")
    expect(count).to_contain_text("4 papers")
    sheet = openpyxl.load_workbook(downloaded(tab, "Excel", folder)).active
    cells = [cell for row in sheet.values for cell in row if isinstance(cell, str)]
    assert sheet.max_row == 1 + 4
    assert max(cells, key=len).startswith("Member 0 Øresund; Member 1 Øresund; ")

    tab.get_by_label("Track").select_option("Any")
    expect(count).to_contain_text("8 papers")
    tab.get_by_label("Author").fill("zoe muller")
    expect(tab.get_by_text("Press Enter or Search")).to_be_visible()
    for label, authors in authors_in_each_format(tab, folder).items():
        assert authors == ["Zoë Müller", "Zoë Müller; Ann Example"], label


def authors_in_each_format(tab, folder):
    def as_excel_reads(file):
        content = file.read_bytes()
        return content.decode("utf-8-sig" if content.startswith(codecs.BOM_UTF8) else "cp1252")

    rows = csv.DictReader(as_excel_reads(downloaded(tab, "CSV", folder)).splitlines(True))
    entries = pybtex.database.parse_file(downloaded(tab, "BibTeX", folder)).entries.values()
    lists = {
        "CSV": [[row["authors"]] for row in rows],
        "Parquet": pl.read_parquet(downloaded(tab, "Parquet", folder))["authors"].to_list(),
        "BibTeX": [
            [" ".join(each.first_names + each.last_names) for each in entry.persons["author"]]
            for entry in entries
        ],
        "RIS": [
            entry["authors"]
            for entry in rispy.loads(downloaded(tab, "RIS", folder).read_text("utf-8"))
        ],
    }
    return {label: sorted(map("; ".join, authors)) for label, authors in lists.items()}


def test_a_researchers_day(tabs, serve, home, tmp_path, abstract):
    address = serve(home).base_url
    for tab in tabs:
        tab.goto(f"{address}/explore")
        expect(tab.get_by_role("heading", level=1)).to_have_text("Nothing is loaded yet")
    write_records(tidecon := tmp_path / "lists" / "tidecon.jsonl", submissions_to_tidecon(abstract))
    paperhouse.run([ROOT / "examples" / "preprints", tidecon], home=home)

    for tab in tabs:
        tab.get_by_role("button", name="Reload").click()
        expect(tab.get_by_role("link", name="WordSums, accuracy").first).to_be_visible()
        find_and_like(tab)
        go_from_a_task_to_a_method(tab)
        compare(tab)
        export_a_conference(tab, tmp_path)
