"""A curator's work in a browser, from the login to the publish."""

import shutil

import pytest
from playwright.sync_api import expect

import paperhouse

DESKTOP, PHONE = {"width": 1280, "height": 800}, {"width": 375, "height": 700}
IS_TOO_WIDE = "document.documentElement.scrollWidth > innerWidth"


def item_of(page, marked):
    return page.locator(".review", has=page.locator("mark").get_by_text(marked, exact=True))


def press(within, label):
    within.get_by_role("button", name=label, exact=True).click()


def edit(item, label, text):
    item.get_by_text("Edit", exact=True).click()
    item.get_by_label(label).fill(text)
    item.get_by_label(label).press("Control+Enter")


@pytest.mark.parametrize("screen", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_a_curator_decides_undoes_adds_and_meets_a_colleague(
    page, serve, example_home, home, select, requested_runs, screen
):
    address = serve(shutil.copytree(example_home, home), password="low tide").base_url
    page.set_viewport_size(screen)
    page.goto(f"{address}/review")
    page.get_by_label("Password").fill("low tide")
    press(page, "Log in")

    first = page.locator(".review").first
    press(first, "Reject")
    expect(first.locator(".badge")).to_have_text("Rejected")
    press(first, "Undo")
    press(first, "Accept")
    expect(first.locator(".badge")).to_have_text("Accepted")
    assert not page.evaluate(IS_TOO_WIDE)

    page.goto(f"{address}/papers/2601.90000")
    page.locator("a[href^='/review?paper']").click()
    # Another tab, since a browser logs the conflict's status as an error.
    colleague = page.context.new_page()
    colleague.set_viewport_size(screen)
    colleague.goto(page.url)
    edit(item_of(page, "91.4%"), "Metric", "exact match")
    expect(item_of(page, "91.4%").locator(".badge")).to_have_text("Edited")
    theirs = item_of(colleague, "91.4%")
    edit(theirs, "Data set", "Tides")
    expect(theirs.get_by_role("alert")).to_be_in_viewport()
    expect(theirs.get_by_label("Metric")).to_have_value("exact match")
    assert not colleague.evaluate(IS_TOO_WIDE)
    press(theirs, "Save")
    expect(theirs).to_contain_text("in exact match on Tides")

    addition = page.locator("#mention")
    addition.get_by_text("Add a missed name").click()
    addition.get_by_label("Name").fill("small verifier")
    press(addition, "Add")
    expect(item_of(page, "small verifier").locator(".badge")).to_have_text("Added")

    page.get_by_role("link", name="past decisions").click()
    expect(page.locator(".review")).to_have_count(5)
    expect(page.locator(".review").last).to_contain_text("Undone")
    assert not page.evaluate(IS_TOO_WIDE)
    expect(page.get_by_text("Not published")).to_be_visible()
    assert len(requested_runs) == 6
    if screen is DESKTOP:
        assert paperhouse.run([], home=home).notices == []
        page.reload()
        expect(page.get_by_text("Not published")).to_have_count(0)
        assert select("select metric, dataset from claims where is_corrected and value = 91.4") == [
            ("exact match", "Tides")
        ]
    press(page, "Log out")
    expect(page.get_by_label("Password")).to_be_visible()
