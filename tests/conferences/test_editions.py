"""Invented lists, loaded into one home."""

import json
import random

import pytest
from typer.testing import CliRunner

import paperhouse
from paperhouse.cli.app import app

WORDS = [first + last for first in "bdfgklmnprst" for last in ("alo", "emu", "iko", "ova", "ury")]
STATUSES = (
    ["Oral"] * 10 + ["Poster"] * 50 + ["Reject"] * 70 + ["Workshop", "Withdraw", "Active"] * 2
)


def paper(name, subject="sea ice", **fields):
    words = " ".join(random.Random(name).sample(WORDS, 25))
    abstract = f"We study {subject}. It rests on {words}. This helps with {subject}."
    return {"title": f"On {subject}, {name}", "abstract": abstract} | fields


def submission(number, status):
    is_accepted = status in ("Oral", "Poster")
    return paper(
        f"n{number}",
        "kelp forests" if is_accepted and number % 4 else "sea ice",
        status=status,
        author="Ada Ash;Bo Birch",
        aff="Dept. of Tides, Tarn University;" + ("Moth Lab" if number % 3 else "MothLab Inc."),
        github="github.com/tarn/tides" if number in (0, 60) else "",
    )


@pytest.fixture(scope="module")
def lists_home(tmp_path_factory):
    iclr = [submission(number, status) for number, status in enumerate(STATUSES)]
    texts = [{"title": each["title"], "abstract": each["abstract"]} for each in iclr]
    files = {
        "iclr2018.json": iclr,
        "icml2019.json": [texts[61] | {"status": "Poster"}],
        "uai2020.json": [
            paper(f"u{n}", status="Poster" if n % 2 else "Reject") for n in range(120)
        ],
        "later.json": [
            texts[1] | {"year": 2017},
            texts[2] | {"venue": "ICLR 2018", "decision": "Submitted"},
            texts[62] | {"comment": "Accepted at CVPR 2019"},
            texts[63] | {"venue": "CoRR", "year": 2017},
            texts[64] | {"comment": "Submitted to ICML 2018"},
        ],
    }
    folder = tmp_path_factory.mktemp("lists")
    for name, papers in files.items():
        (folder / name).write_text(json.dumps(papers))
    home = tmp_path_factory.mktemp("home")
    paperhouse.run([folder / name for name in files], home=home)
    return home


@pytest.fixture
def ask(lists_home, select):
    return lambda query: select(query, lists_home)


def test_acceptance_counts_every_submission_and_needs_rejections_for_a_rate(ask):
    assert ask(
        "select venue, year, submitted, accepted, rate, rate_of_decided, caveat"
        " from acceptance order by year"
    ) == [
        ("ICLR", 2018, 136, 60, 60 / 136, 60 / 132, None),
        ("ICML", 2019, 1, 1, None, None, "no rejected papers are loaded"),
        ("UAI", 2020, 120, 60, 0.5, 0.5, None),
    ]


@pytest.mark.parametrize(
    ("number", "shown"),
    [
        (1, ("ICLR", 2018, "Oral", True)),
        (2, ("ICLR", 2018, "Oral", True)),
        (61, ("ICML", 2019, "Poster", True)),
        (62, ("CVPR", 2019, None, None)),
        (63, ("ICLR", 2018, "Reject", False)),
        (64, ("ICLR", 2018, "Reject", False)),
        (130, ("ICLR", 2018, "Workshop", False)),
        (132, ("ICLR", 2018, "Active", None)),
    ],
)
def test_a_decision_stays_with_its_edition(ask, number, shown):
    query = f"select venue, year, decision, is_accepted from papers where title like '% n{number}'"
    assert ask(query) == [shown]


def test_only_accepted_papers_count_for_the_venue(ask):
    assert ask(
        "select period, papers, available from code_share where period like 'ICLR%' order by period"
    ) == [("ICLR 2018", 60, 1), ("ICLR 2018 workshop", 2, 0)]
    assert ask(
        "select institution, papers, first_author_papers, percent from institutions_by_edition"
        " where venue = 'ICLR' order by institution"
    ) == [("Moth Lab", 60, 0, 100), ("Tarn University", 60, 60, 100)]
    assert ask("select sum(papers) from institutions_by_topic where institution = 'Moth Lab'") == [
        (60 + 2 + 2,)
    ]


def test_a_rejected_paper_is_found_but_not_cited_as_the_venues(lists_home, ask, tmp_path):
    def command(*arguments):
        return CliRunner().invoke(app, [*arguments, "--home", str(lists_home)]).output

    found = command("search", "n60", "--venue", "ICLR", "--with-code", "--format", "csv")
    assert found.splitlines()[1].endswith("ICLR,2018,https://github.com/tarn/tides,rejected,title")
    command("export", "from papers where code_url is not null", "-o", str(tmp_path / "two.bib"))
    entries = (tmp_path / "two.bib").read_text()
    assert (entries.count("@inproceedings"), entries.count("@misc")) == (1, 1)
    assert ask("select kind, found_in from links") == [("code", "field")] * 2


@pytest.mark.parametrize(
    ("side", "papers"),
    [
        ("ICLR 2018", 60),
        ("iclr 2018 accepted", 60),
        ("ICLR orals", 10),
        ("ICLR 2018 rejected", 70),
        ("ICLR 2018 workshop", 2),
        ("ICLR 2018 submitted", 136),
        ("CVPR accepted", 1),
        ("ICLR 2019 rejected", 0),
    ],
)
def test_a_side_may_name_an_outcome(ask, side, papers):
    assert ask(f"select count(*) from core.cohort('{side}')") == [(papers,)]


def test_accepted_papers_are_compared_with_rejected_ones(ask):
    assert ask(
        "select papers, baseline_papers from emerging_terms('ICLR rejected', 'ICLR accepted')"
        " where term = 'kelp forest'"
    ) == [(45, 0)]


@pytest.mark.parametrize(
    ("comparison", "reason"),
    [
        ("term_lift('ICML 2019 rejected', 'ICML 2019 accepted')", "only their accepted papers"),
        ("entity_lift('ICML 2019 rejected', 'ICML 2019 accepted')", "only their accepted papers"),
        ("term_lift('ICLR orals', 'ICLR')", "on the other side too"),
        ("term_lift('ICRL', 'ICLR')", "No paper matches ICRL."),
        ("entity_lift('ICLR submitted', 'UAI submitted')", "No method or data set"),
        ("emerging_terms('UAI rejected', 'UAI accepted')", "none is clearly more common"),
        ("decision_auc('ICML 2019')", "1 accepted and 0 rejected"),
    ],
)
def test_an_empty_comparison_says_why(ask, comparison, reason):
    [(note,)] = ask(f"select note from {comparison}")
    assert reason in note


def test_the_auc_finds_a_signal_only_where_there_is_one(ask):
    # Three quarters of the accepted papers stand out, and the rest rank by chance.
    [(low, high)] = ask("select auc_low, auc_high from decision_auc('ICLR 2018')")
    assert 0.7 < low < 0.75 + 0.25 / 2 < high
    # These words are random, so only a model that had seen a paper could place it.
    assert ask("select auc < 0.6, auc_low < 0.5 from decision_auc('UAI 2020')") == [(True, True)]


@pytest.mark.slow
def test_iclr_2018(shared, home, select):
    paperhouse.run([shared / "conferences" / "iclr2018.json.gz"], home=home)
    assert select("select submitted, accepted, rejected, withdrawn from acceptance") == [
        (995, 337, 496, 69)
    ]
    assert select("select all_papers from periods where period = 'ICLR 2018'") == [(337,)]
    assert select("from authors where author ilike 'anonym%'") == []
    assert select("select round(auc, 2) from decision_auc('ICLR 2018')") == [(0.61,)]


@pytest.mark.slow
def test_a_later_file_revises_a_submission_and_forgetting_it_restores_it(home, drop, select):
    def standing():
        return select("select outcome, institution from submissions natural join affiliations")

    def load(name, **fields):
        paperhouse.run([drop(name, paper("one", author="Ada Ash", **fields))], home=home)

    load("iclr2026.jsonl", status="Active", aff="Tarn University")
    load("iclr2026-final.jsonl", status="Reject", aff="Moth Lab")
    assert standing() == [("rejected", "Moth Lab")]
    CliRunner().invoke(app, ["forget", "iclr2026-final.jsonl", "--home", str(home)], input="y\n")
    assert standing() == [("pending", "Tarn University")]
