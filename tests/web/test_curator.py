"""Two curators' day, from an empty home: one at a desktop, the other on a phone."""

from pathlib import Path

from playwright.sync_api import expect

import paperhouse

EXAMPLES = Path(__file__).parents[2] / "examples"
SURGES = (
    "Harbours flood when surges go unseen. We propose SurgeNet, a detector of storm surges in"
    " tide gauges. SurgeNet achieves 90% precision and 90% recall, and 90% accuracy on"
    " TideBench. Its gauge filter has served 12 harbours."
)
PLAIN = (
    "The ferry leaves when the tide turns, and nobody on the quay can say why it is always late."
    " We asked the crew, and they blame the slack table that hangs in the wheelhouse."
)


def items_of(tab, marked):
    return tab.locator(".review", has=tab.locator("mark").get_by_text(marked, exact=True))


def press(within, label):
    within.get_by_role("button", name=label, exact=True).click()


def edit(item, **fields):
    item.get_by_text("Edit", exact=True).click()
    for name, text in fields.items():
        item.locator(f"input[name={name}]").fill(text)
    item.get_by_label("Note").press("Control+Enter")


def correct(tab, address):
    tab.goto(address)
    tab.locator("a[href^='/review?paper']").click()
    assert tab.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_two_curators_day(tabs, serve, home, drop, select, requested_runs):
    desktop, phone = tabs
    address = serve(home, password="low tide").base_url
    desktop.goto(f"{address}/review")
    desktop.get_by_label("Password").fill("low tide")
    press(desktop, "Log in")
    expect(desktop.get_by_role("heading", level=1)).to_have_text("Nothing is loaded yet")
    ours = drop(
        "harbour.jsonl",
        {"arxiv_id": "2606.90001", "abstract": SURGES},
        {"arxiv_id": "2606.90002", "abstract": PLAIN},
    )
    paperhouse.run([EXAMPLES, ours], home=home)

    for place, tab in enumerate(tabs):
        tab.goto(f"{address}/review")
        item = tab.locator(".review").nth(place)
        press(item, "Reject")
        expect(item.locator(".badge")).to_have_text("Rejected")
        press(item, "Undo")
        press(item, "Accept")
        expect(item.locator(".badge")).to_have_text("Accepted")
        assert tab.evaluate("document.documentElement.scrollWidth <= innerWidth")

    for tab in tabs:
        correct(tab, f"{address}/papers/2606.90001")
    edit(items_of(desktop, "90%").first, metric="mean precision")
    expect(items_of(desktop, "90%").locator(".badge")).to_have_text(["Edited"])
    stale = items_of(phone, "90%").first
    edit(stale, dataset="Tides")
    expect(stale.get_by_role("alert")).to_be_in_viewport()
    expect(stale.get_by_label("Metric")).to_have_value("mean precision")
    press(stale, "Save")
    expect(stale).to_contain_text("in mean precision on Tides")
    press(items_of(phone, "90%").nth(1), "Reject")
    items_of(desktop, "90%").last.get_by_label("Unit").select_option("none", force=True)
    edit(items_of(desktop, "90%").last, value="12", metric="lag")
    expect(items_of(desktop, "12").locator(".badge")).to_have_text("Edited")

    # Nothing was extracted from this one.
    for tab, name in zip(tabs, ("slack table", "ferry"), strict=True):
        correct(tab, f"{address}/papers/2606.90002")
        expect(tab.get_by_label("Abstract", exact=True)).to_contain_text(PLAIN)
        addition = tab.locator("#mention")
        addition.get_by_text("Add a missed name").click()
        addition.get_by_label("Name").fill(name)
        press(addition, "Add")
        expect(items_of(tab, name).locator(".badge")).to_have_text("Added")
    for tab in tabs:
        tab.get_by_role("link", name="past decisions").click()
        expect(tab.locator(".review")).to_have_count(10)
        expect(tab.locator(".review").last).to_contain_text("Undone")
        expect(tab.get_by_text("Not published")).to_be_visible()
        assert tab.evaluate("document.documentElement.scrollWidth <= innerWidth")
    press(phone.locator(".review", has_text="ferry").first, "Undo")
    expect(phone.locator(".review").first).to_contain_text("Undone")
    assert len(requested_runs) == 13

    assert paperhouse.run([], home=home).notices == []
    assert select(
        "select value, unit, metric from claims join papers using (paper_id)"
        " where arxiv_id = '2606.90001' order by char_start"
    ) == [(90, "percent", "mean precision"), (12, "none", "lag")]
    assert select(
        "select name from mentions join papers using (paper_id) where arxiv_id = '2606.90002'"
    ) == [("slack table",)]
    correct(desktop, f"{address}/papers/2606.90001")
    expect(desktop.locator(".review .badge")).to_have_text(["Edited", "Rejected", "Edited"])
    expect(desktop.get_by_text("Not published")).to_have_count(0)
    press(phone, "Log out")
    expect(phone.get_by_label("Password")).to_be_visible()
