"""Decisions become corrections, and corrections start runs."""

import re
import sys
import time

import pytest

import paperhouse
from paperhouse.web import runner


def item_of(client, marked):
    """The form fields of the item with this text, in the paper StepLadder."""
    page = client.get("/review?paper=2601.90000").text
    [block] = [each for each in page.split("<li id=") if f">{marked}</mark>" in each]
    return dict(re.findall(r'name="(paper|item|back)" value="([^"]*)"', block))


def outcomes(response):
    return re.findall(r"</svg>(Accepted|Rejected|Edited)<", response.text)


def test_decisions_show_at_once_and_the_next_run_applies_them(
    serve, own_home, select, requested_runs
):
    client = serve(own_home)
    unsure = dict(re.findall(r'name="(paper|item)" value="([^"]*)"', client.get("/review").text))
    assert outcomes(client.post("/review", data=unsure | {"decision": "accept"})) == ["Accepted"]
    rejection = item_of(client, "GRPO") | {"decision": "reject"}
    for _ in range(2):
        assert outcomes(client.post("/review", data=rejection)) == ["Rejected"]
    edit = {"decision": "edit", "kind": "score", "unit": "none", "metric": "F1", "dataset": ""}
    assert "Edited" in outcomes(client.post("/review", data=item_of(client, "91.4%") | edit))
    assert len((own_home / "corrections.csv").read_text().splitlines()) == 1 + 3
    assert requested_runs

    [(waiting,)] = select("select count(*) from review_queue")
    paperhouse.run([], home=own_home)
    assert select("from notices") == []
    assert select("select count(*) from review_queue") == [(waiting - 1,)]
    mine = f"paper_id = '{rejection['paper']}'"
    assert select(f"from mentions where {mine} and name = 'GRPO'") == []
    assert select(f"select unit, metric, dataset from claims where {mine} and value = 91.4") == [
        ("none", "F1", None)
    ]
    assert outcomes(client.get("/review?paper=2601.90000")) == []


@pytest.mark.parametrize(
    ("changes", "status", "reason"),
    [
        ({"name": "Absent"}, 400, "The abstract does not say Absent"),
        ({"type": "poem"}, 400, "type: Input should be"),
        ({"item": "gone"}, 404, "This item is gone"),
    ],
)
def test_an_edit_that_could_not_apply_is_not_saved(
    serve, own_home, requested_runs, changes, status, reason
):
    client = serve(own_home)
    edit = {"decision": "edit", "name": "GRPO", "type": "method", "role": "existing"}
    response = client.post("/review", data=item_of(client, "GRPO") | edit | changes)
    assert (response.status_code, reason in response.text) == (status, True)
    assert not (own_home / "corrections.csv").exists()
    assert not requested_runs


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
