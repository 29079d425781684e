"""The walks that people take, in Chromium."""

import re

from playwright.sync_api import expect
from typer.testing import CliRunner

from paperhouse.cli.app import app

from .conftest import SAVED_SEARCH

expect.set_options(timeout=60_000)

PAGES = [
    *["/", "/checks", "/findings", "/files", "/review", "/papers", "/papers/2601.90000", "/sql"],
    *["/feeds", "/feeds/tides", "/runs", "/entities", "/trends/topics"],
    *["/papers?q=steps", "/review?paper=2601.90000", "/sql?q=from+papers"],
    *["/explore", "/for-you", "/conferences", "/conferences/TideCon 2023", "/trends"],
    *["/tasks", "/tasks/task:semantic-segmentation", "/boards", "/boards/wordsums:accuracy"],
    *["/entities/method:grpo", "/entities/method:grpo?view=wins", "/trends/compare?name=grpo"],
]
# Each letter is about twice as wide as usual, whichever fonts are installed. Spacing alone would
# not do: a text field takes its width from the letters themselves.
UNFOLD_IN_A_WIDE_FONT = """() => {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(`* {
        font-family: monospace !important;
        font-size-adjust: ch-width 0.85 !important;
        letter-spacing: 0.15em !important;
    }`);
    document.adoptedStyleSheets = [sheet];
    document.querySelectorAll("details").forEach((each) => each.open = true);
}"""
# The innermost boxes that are too narrow for their content, and neither scroll nor clip it.
SPILLING_ELEMENTS = """() => [...document.querySelectorAll("body *:not(.scroll *, .plot *)")]
    .filter((each) => getComputedStyle(each).overflowX == "visible")
    .filter((each) => each.clientWidth && each.scrollWidth > each.clientWidth + 1)
    .filter((each, _, all) => !all.some((other) => other != each && each.contains(other)))
    .map((each) => each.outerHTML.slice(0, 80))"""


def follow(page, name):
    page.get_by_role("link", name=name).first.click()


def wait_for_charts(page):
    expect(page.locator(".plot.drawn").first).to_be_visible()
    expect(page.locator(".plot:not(.drawn)")).to_have_count(0)


def test_from_a_failed_check_to_its_raw_record(page, site):
    page.goto(str(site.base_url))
    wait_for_charts(page)
    follow(page, "The record can be parsed.")
    follow(page, "Next")
    follow(page, "2026-02-09.jsonl, line 14")
    expect(page.get_by_role("heading", level=1)).to_have_text("Record 14, on line 14")
    expect(page.locator("#raw")).to_contain_text('"title": "A Line That Was Cut in Transfer"')


def test_from_a_search_to_a_highlighted_claim_by_keyboard(page, site):
    page.goto(f"{site.base_url}/papers")
    page.keyboard.press("/")
    page.keyboard.type("rewarding intermediate steps")
    page.keyboard.press("Enter")
    page.wait_for_url("**/papers?q=rewarding*")
    page.locator(".papers h3 a").first.press("Enter")
    expect(page.get_by_role("heading", level=1)).to_contain_text("StepLadder")
    expect(page.locator(".abstract mark.method").first).to_have_text("StepLadder")
    page.locator(".abstract mark.claim a", has_text="91.4").press("Enter")
    expect(page.locator("tr:target")).to_contain_text("WordSums")


def test_a_feed_shows_its_band_and_its_incident(page, site):
    page.goto(str(site.base_url))
    follow(page, re.compile("tides: (?!No file)"))
    expect(page.locator("li:target")).to_contain_text("replay")
    wait_for_charts(page)
    chart = page.locator(".chart", has_text="New papers")
    expect(chart.locator(".legend")).to_contain_text("Expected")
    expect(chart.locator(".legend")).to_contain_text("Incident")
    chart.get_by_text("Numbers").click()
    expect(chart.get_by_role("row", name="2026-03-09")).to_contain_text("12")


def test_mark_up_in_a_charts_labels_stays_text(page, site):
    page.goto(f"{site.base_url}/trends/topics")
    wait_for_charts(page)
    expect(page.locator(".plot")).to_contain_text(SAVED_SEARCH)
    expect(page.locator(".plot a")).to_have_count(0)


def test_the_console_runs_a_recipe_and_a_typed_query(page, site):
    page.goto(f"{site.base_url}/sql")
    page.locator("section", has_text="Cookbook").get_by_role("link").first.click()
    expect(page.locator(".answer")).to_be_visible()
    page.get_by_label("Query").fill("select 6 * 7 as answer")
    page.keyboard.press("Control+Enter")
    expect(page.locator(".answer td")).to_have_text(["42"])


def test_every_page_fits_a_phone(page, site):
    page.set_viewport_size({"width": 360, "height": 700})
    # What a chart holds is not judged, and drawing them all would triple the time.
    page.add_init_script("window.Plotly = { react() {} }")
    faults = {}
    for path in PAGES:
        assert page.goto(f"{site.base_url}{path}").ok, path
        widths = [page.evaluate("document.documentElement.scrollWidth")]
        page.evaluate(UNFOLD_IN_A_WIDE_FONT)
        widths.append(page.evaluate("document.documentElement.scrollWidth"))
        if (spilling := page.evaluate(SPILLING_ELEMENTS)) or max(widths) > 360:
            faults[path] = widths, spilling
    assert faults == {}


def test_the_theme_follows_the_system_until_it_is_chosen(page, site):
    def is_dark():
        colour = page.evaluate("getComputedStyle(document.body).color")
        return int(colour.removeprefix("rgb(").split(",")[0]) > 128

    page.emulate_media(color_scheme="dark")
    page.goto(f"{site.base_url}/runs")
    assert is_dark()
    page.get_by_role("button", name="Light or dark").click()
    page.reload()
    assert not is_dark()


def test_the_report_is_one_file_that_loads_nothing(page, troubled_home, tmp_path):
    report = tmp_path / "quality.html"
    ran = CliRunner().invoke(app, ["report", "-o", str(report), "--home", str(troubled_home)])
    assert ran.exit_code == 0
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(report.as_uri())
    wait_for_charts(page)
    expect(page.locator(".verdict")).to_contain_text("photo.png was refused")
    expect(page.locator("main :is(a[href], form, img)")).to_have_count(0)
    assert requests == [report.as_uri()]
