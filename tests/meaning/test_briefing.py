import re

import numpy as np
import pytest

import paperhouse
from paperhouse.reports import briefing
from paperhouse.reports.grouping import MOST_GROUPS, label_papers
from paperhouse.reports.prior_work import find_relatives
from paperhouse.reports.vectors import unit


def test_a_briefing_groups_papers_and_says_what_came_before(command, ids):
    written = command("brief", "some/folder/new.jsonl").stdout
    groups = {each.partition("\n")[0]: each for each in written.split("\n## ")[1:]}
    for heading, subject in {
        "Speech and audio": "voice",
        "Locomotion and navigation": "robot",
    }.items():
        assert re.findall(r"- \*\*(\w+)", groups[f"{heading} (3)"]) == [subject] * 3
    [kelp] = [each for each in written.split("\n- ") if ids["rewritten"] in each]
    assert kelp.startswith("**Counting kelp from the air** †")
    assert "We introduce KelpCount" in kelp
    assert "93.5% accuracy" in kelp
    assert "Earlier version: [arXiv:2502.90001](https://arxiv.org/abs/2502.90001)" in kelp
    assert "Closest prior work: [Kelp from orbit]" in kelp
    assert written.count("\n- **") == 11


def test_later_papers_are_not_called_earlier(command):
    written = command("brief", "old.jsonl").stdout
    assert "Later version: " in written
    assert "Earlier version" not in written
    assert "prior work" not in written
    assert "[Code](https://example.org/kelpcount)" in written


def test_no_work_is_called_prior_to_an_undated_paper(library, ids):
    with paperhouse.connect(library) as db:
        _, closest = find_relatives(db, [ids["robot0"], ids["robot1"]], briefed=set())
    assert [closest[ids[each]].order for each in ("robot0", "robot1")] == ["unknown", "earlier"]


def test_html_keeps_a_papers_words_as_text(command, tmp_path):
    command("brief", "new.jsonl", "old.jsonl", "-o", tmp_path / "brief.html")
    page = (tmp_path / "brief.html").read_text(encoding="utf-8")
    assert "<title>Briefing on new.jsonl and old.jsonl</title>" in page
    assert "<strong>clinic 0 &lt;script&gt;[x](y)</strong>" in page


def test_a_large_dump_shows_a_few_papers_of_each_group(command, monkeypatch):
    monkeypatch.setattr(briefing, "MOST_PAPERS_IN_FULL", 5)
    monkeypatch.setattr(briefing, "TYPICAL_PAPERS", 4)
    written = command("brief", "new.jsonl").stdout
    assert written.count("\n- **") == written.count("\n## ") < 11
    assert "most typical" in written


def test_thousands_of_papers_fall_into_few_groups():
    random = np.random.default_rng(0)
    truth = random.integers(MOST_GROUPS, size=3_000)
    rows = random.normal(size=(MOST_GROUPS, 64))[truth] + random.normal(size=(3_000, 64)) / 2
    labels, _ = label_papers(unit(rows.astype(np.float32)))
    assert len(set(zip(truth, labels, strict=True))) == len(set(labels)) == MOST_GROUPS


def test_a_file_that_never_arrived_is_named(command, home):
    with pytest.raises(paperhouse.PaperhouseError, match=r"No file or feed named news\.jsonl"):
        command("brief", "news.jsonl")
    assert command("brief", "new.jsonl", "-o", home / "corrections.csv").exit_code == 2
