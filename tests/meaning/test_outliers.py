import random

import pytest

import paperhouse
from paperhouse.transforms.meaning import outliers

HARBOUR = [f"harbour{number}" for number in range(200)]
ORCHARD = [f"orchard{number}" for number in range(60)]


def abstracts(words, count):
    chance = random.Random(count)
    return [
        {"abstract": f"The {' and the '.join(chance.sample(words, 40))}."} for _ in range(count)
    ]


@pytest.mark.slow
def test_strangers_in_a_feed_are_warned_of_even_in_company(drop, home, monkeypatch, select):
    monkeypatch.setattr(outliers, "PAPERS_PER_BLOCK", 120)
    usual, strangers = abstracts(HARBOUR, 150), abstracts(ORCHARD, 8)
    outcome = paperhouse.run([drop("1.jsonl", *usual), drop("2.jsonl", *strangers)], home)
    warned = (
        "select file_name, line from warnings where check_name = 'paper_fits_feed' order by all"
    )
    assert select(warned) == [("2.jsonl", line) for line in range(1, 9)]
    assert [file.warned for file in outcome.files] == [0, 8]
    assert select("select rows_failed from check_results where check_name = 'paper_fits_feed'") == [
        (8,)
    ]

    (home / "paperhouse.toml").write_text('checks.paper_fits_feed.severity = "error"')
    with pytest.raises(paperhouse.PaperhouseError, match="can only warn"):
        paperhouse.run(home=home)
