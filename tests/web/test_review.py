"""Decisions become corrections, and corrections start runs."""

import html
import re
import shutil
import sys
import time

import pytest

from paperhouse.home.corrections_file import read_corrections
from paperhouse.home.layout import Home
from paperhouse.transforms.corrections.kinds import KINDS
from paperhouse.web import runner
from paperhouse.web.reviewing.queue import queue_page

from .reading import words

PAPER = "/review?paper=2601.90000"


@pytest.fixture
def client(serve, example_home, home, requested_runs):
    return serve(shutil.copytree(example_home, home))


def blocks(response):
    return {each.partition('"')[0]: each for each in response.text.split('<li id="')[1:]}


def inputs(block):
    found = re.findall(r'<input [^>]*?name="(\w+)" value="([^"]*)"', block)
    return {name: html.unescape(value) for name, value in found}


def form_of(response, marked):
    """The edit form of the one item with this text."""
    [block] = [each for each in blocks(response).values() if f">{marked}</mark>" in each]
    return inputs(block)


def outcomes(response):
    return re.findall(r"</svg>(Accepted|Rejected|Edited|Added)<", response.text)


def undo(client, response):
    decision = re.search(r'name="decision" value="([0-9a-f]{12})"', response.text)[1]
    return client.post("/review/undo", data={"decision": decision})


def lines(home):
    return list(read_corrections(Home(home))[0].values())


def test_a_task_is_changed_to_one_in_any_wording(client, home):
    form = form_of(client.get(PAPER), "mathematical reasoning")
    assert outcomes(client.post(PAPER, data=form | {"name": "NER"})) == ["Edited"]
    ((action, what, name, to),) = [(e.action, e.what, e.name, e.to) for e in lines(home)]
    assert (action, what, name, to) == ("change", "task", form["name"], "NER")


def test_a_colleagues_edit_is_shown_and_kept(client, home):
    stale = form_of(client.get(PAPER), "91.4%")
    assert outcomes(client.post(PAPER, data=stale | {"dataset": "Tides"})) == ["Edited"]

    conflict = client.post(PAPER, data=stale | {"metric": "F1"})
    assert (conflict.status_code, len(lines(home))) == (409, 1)
    assert "was edited since you opened the page" in conflict.text
    merged = form_of(conflict, "91.4%")
    assert (merged["dataset"], merged["metric"]) == ("Tides", "F1")
    assert "in F1 on Tides" in client.post(PAPER, data=merged).text


@pytest.mark.parametrize(
    ("first", "second", "status"),
    [
        ({"decision": "accept"}, {"decision": "accept"}, 200),
        ({"decision": "reject"}, {"decision": "reject"}, 200),
        ({"metric": "F1", "note": "See table 2"}, {"metric": "F1", "note": "See table 2"}, 200),
        ({"decision": "accept"}, {"metric": "F1"}, 409),
        ({"decision": "accept"}, {"note": "Doubtful"}, 409),
        ({"decision": "accept"}, {"decision": "reject"}, 409),
        ({"decision": "reject"}, {"decision": "accept"}, 409),
        ({"decision": "reject"}, {"metric": "F1"}, 409),
    ],
)
def test_a_second_decision_is_a_repeat_or_a_conflict(client, home, first, second, status):
    form = form_of(client.get(PAPER), "91.4%")
    client.post(PAPER, data=form | first)
    answer = client.post("/review", data=form | second)
    assert (answer.status_code, len(lines(home))) == (status, 1)
    assert ("Not saved" in blocks(answer).get(form["item"], "")) == (status == 409)


def test_an_edit_that_could_not_apply_stays_in_its_form(client, home, requested_runs):
    page = client.get(PAPER)
    for marked, changes, status, reason in [
        ("GRPO", {"name": "Absent"}, 400, "The abstract does not say Absent"),
        ("GRPO", {"name": ""}, 400, "The name cannot be empty"),
        ("GRPO", {"name": "StepLadder"}, 409, "has that already"),
        ("GRPO", {"long_form": "x" * 201}, 400, "over 200 characters"),
        ("91.4%", {"value": "many"}, 400, "neither a number nor a unit"),
        ("91.4%", {"value": "12345"}, 400, "does not say 12345"),
    ]:
        answer = client.post(PAPER, data=form_of(page, marked) | changes)
        assert (answer.status_code, reason in answer.text) == (status, True)
        assert changes.items() <= form_of(answer, marked).items()
    form = form_of(page, "GRPO")
    assert "type: Input should be" in client.post(PAPER, data=form | {"type": "poem"}).text
    assert "This item is gone" in client.post(PAPER, data=form | {"item": "gone"}).text
    assert not (home / "corrections.csv").exists()
    assert not requested_runs


def test_any_line_can_be_undone_and_stays_among_the_past_decisions(client, home):
    (home / "corrections.csv").write_text(
        "action;what;paper;name;note\nremove;mention;arXiv:2601.90000;grpo;Only cited\n"
    )
    assert outcomes(client.get(PAPER)) == ["Rejected"]
    assert "No run has published the latest lines" in client.get(PAPER).text
    past = undo(client, client.get(PAPER))
    assert all(text in past.text for text in ("Undone", "Only cited", "StepLadder"))
    assert (outcomes(client.get(PAPER)), lines(home)) == ([], [])


def test_a_decision_that_a_later_one_needs_is_not_undone(client, home):
    addition = {"paper": "2601.90000", "item": "mention", "decision": "add", "type": "method"}
    added = client.post(PAPER, data=addition | {"name": "small verifier"})
    assert client.post(PAPER, data=addition | {"name": "GRPO"}).status_code == 409
    client.post(PAPER, data=form_of(added, "small verifier") | {"name": "verifier"})
    assert (undo(client, added).status_code, len(lines(home))) == (409, 2)


def test_a_failed_run_is_told_beside_the_decision_that_it_left_unpublished(client, monkeypatch):
    def fail(runs, *command):
        runs.failure = runner.Failure("memory_limt: no such setting.")

    monkeypatch.setattr(runner.Runner, "request", fail)
    page = client.post(PAPER, data=form_of(client.get(PAPER), "91.4%") | {"decision": "reject"})
    assert re.search("Not published No run has .* no such setting. Publish now", words(page))
    assert "Saved" not in page.text


def test_every_item_of_the_queue_is_served_and_can_be_accepted(client, select):
    for what in KINDS:
        [(waiting,)] = select(f"select count(*) from review_queue where what = '{what}'")
        shown = blocks(client.get(f"/review?what={what}"))
        assert len(shown) == min(waiting, 20)
        for block in list(shown.values())[:1]:
            form = inputs(block) | {"decision": "accept"}
            assert outcomes(client.post(f"/review?what={what}", data=form)) == ["Accepted"]
    assert {what for (what,) in select("select what from review_queue")} <= KINDS.keys()
    assert "You have reached the end" in client.get("/review?page=99").text


def test_next_skips_nothing_when_decided_items_leave_the_queue():
    waiting = [{"item": f"p{number:02}", "confidence": (number // 7) / 10} for number in range(65)]
    seen, after = [], ""
    while (page := queue_page(waiting, after, 1)).rows:
        seen += page.rows
        after, waiting = page.next, [row for row in waiting if row not in page.rows[1:]]
    assert len({row["item"] for row in seen}) == len(seen) == 65
    assert seen == sorted(seen, key=lambda row: -row["confidence"])
    third = queue_page(seen, "", 3)
    assert queue_page(seen, third.previous, 1).rows == seen[20:40]


def test_requests_during_a_run_are_served_by_one_more(tmp_path, monkeypatch):
    monkeypatch.setattr(runner, "GATHERING_SECONDS", 0)
    log, release = tmp_path / "log", tmp_path / "release"
    script = (
        "import os, sys, time\n"
        "print('run', file=open(sys.argv[1], 'a'), flush=True)\n"
        "while not os.path.exists(sys.argv[2]): time.sleep(0.01)"
    )
    runs = runner.Runner([sys.executable, "-c", script, str(log), str(release)])
    runs.request()
    while not log.exists():
        time.sleep(0.01)
    for _ in range(5):
        runs.request()
    release.touch()
    while runs.is_busy:
        time.sleep(0.01)
    assert log.read_text().split() == ["run", "run"]
