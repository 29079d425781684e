"""A researcher's work from start to end, in Chromium."""

import csv

import openpyxl
import pytest
from playwright.sync_api import expect

from .test_browser import follow, wait_for_charts


def downloaded(page, label, folder):
    with page.expect_download() as download:
        page.get_by_role("link", name=label, exact=True).click()
    download.value.save_as(file := folder / download.value.suggested_filename)
    return file


def go_to(page, name):
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]
    page.get_by_role("navigation", name="Pages").get_by_role("link", name=name).click()


@pytest.mark.parametrize("width", [1280, 360])
def test_a_researcher_finds_likes_compares_and_exports(page, serve, own_home, tmp_path, width):
    page.set_viewport_size({"width": width, "height": 800})
    page.goto(f"{serve(own_home).base_url}/papers")
    count, titles = page.locator(".card h2").first, page.locator(".papers h3")

    page.get_by_role("searchbox").fill("rewarding intermediate steps")
    page.keyboard.press("Enter")
    expect(titles.first.locator("mark")).to_have_text(["Rewarding", "Intermediate", "Steps"])
    like = page.get_by_role("button", name="Like").first
    like.click()
    expect(like).to_have_attribute("aria-pressed", "true")
    follow(page, "StepLadder: Rewarding")
    expect(like).to_have_attribute("aria-pressed", "true")
    page.locator(".crumbs").get_by_role("link", name="Papers").click()
    expect(page.get_by_role("searchbox")).to_have_value("rewarding intermediate steps")

    go_to(page, "For you")
    expect(page.locator(".near").first).to_contain_text("StepLadder")
    unwanted = titles.first.inner_text()
    page.get_by_role("button", name="Not for me").first.click()
    expect(page.get_by_role("link", name="Not for me (1)")).to_be_visible()
    expect(titles.first).not_to_have_text(unwanted)

    go_to(page, "Methods & data sets")
    page.get_by_label("Name").fill("step ladder")
    page.keyboard.press("Enter")
    page.wait_for_url("**q=step*")
    follow(page, "StepLadder")
    page.get_by_label("Compare with").fill("grpo, mathematical reasoning")
    page.keyboard.press("Enter")
    page.wait_for_url("**/trends/compare?name=method%3Astepladder&**name=grpo*")
    wait_for_charts(page)
    expect(page.locator(".legendtext").filter(has_not_text="Caveat")).to_have_count(3)
    expect(page.locator("td .chip")).to_have_text(["method", "method", "task"])

    go_to(page, "Conferences")
    follow(page, "TideCon 2023")
    expect(page.locator(".tile", has_text="Acceptance")).to_contain_text("37.5%")
    follow(page, "University of Tides")
    expect(count).to_contain_text("3 papers")
    follow(page, "from University of Tides")
    page.wait_for_url(lambda url: "institution" not in url)
    page.get_by_label("Track").select_option("Rejected")
    expect(count).to_contain_text("4 papers")
    sheet = openpyxl.load_workbook(downloaded(page, "Excel", tmp_path)).active
    assert sheet.max_row == 1 + 4

    page.get_by_label("Track").select_option("Any")
    expect(count).to_contain_text("8 papers")
    page.get_by_label("Author").fill("zoe muller")
    expect(page.get_by_text("Press Enter or Search")).to_be_visible()
    with downloaded(page, "CSV", tmp_path).open(encoding="utf-8-sig", newline="") as file:
        authors = sorted(row["authors"] for row in csv.DictReader(file))
    assert authors == ["Zoë Müller", "Zoë Müller; Ann Example"]
