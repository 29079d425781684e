"""The monitors in real runs."""

import random
from datetime import date, timedelta

import pytest

import paperhouse
from paperhouse.home.layout import Home
from paperhouse.orchestration.launch import Launcher

WORDS = ["tide", "wind", "harbour", "current", "salt", "wave", "storm", "shore", "depth", "fog"]
INCIDENTS = "select monitor, first_day::varchar, is_open from incidents order by first_day"


@pytest.fixture
def files(drop, abstract):
    """Five weeks of days, the last of them with a gap and a replay."""

    def papers(number):
        rng = random.Random(number)
        return [
            {
                "id": f"2401.{number:02}{each:03}",
                "title": f"Harbour note {number}-{each}",
                "categories": [rng.choice(["cs.CL", "cs.CV"])],
                "abstract": abstract(" and ".join(rng.sample(WORDS, 5))),
            }
            for each in range(12)
        ]

    return [
        drop(f"{date(2024, 1, 1) + timedelta(number)}.jsonl", *papers(min(number, 33)))
        for number in range(35)
        if number != 30
    ]


@pytest.mark.slow
def test_the_order_of_loading_makes_no_difference(files, home, tmp_path, select):
    paperhouse.run(files, home)
    assert select(INCIDENTS) == [("missing", "2024-01-31", False), ("replay", "2024-02-04", True)]
    assert select("select rhythm, files, papers, open_incidents from feeds") == [
        ("every day", 34, 396, 1)
    ]
    figures = dict(select("select figure, value from feed_profiles where day = '2024-01-29'"))
    assert (figures["records"], figures["new_papers"], figures["repeat_share"]) == (12, 12, 0)
    assert (figures["missing:title"], figures["missing:authors"]) == (0, 1)
    assert figures["category:cs.CL"] + figures["category:cs.CV"] == pytest.approx(1)
    assert {"text_length", "usual_words", "mentions_per_paper", "claims_per_paper"} < set(figures)

    in_parts = tmp_path / "in-parts"
    for part in (files[-1:], files[:20], files[20:-1]):
        paperhouse.run(part, in_parts)
    for view in ("incidents", "feed_profiles", "feeds"):
        assert select(f"from {view} order by all", in_parts) == select(f"from {view} order by all")


@pytest.mark.slow
def test_profiles_follow_files_that_are_forgotten_or_read_again(files, home, select):
    paperhouse.run(files, home)
    Launcher(Home(home)).forget(files[-1].name)
    assert select(INCIDENTS) == [("missing", "2024-01-31", False)]
    assert select("select count(distinct file_id) from core.file_tallies") == [(33,)]

    paperhouse.run(files[0], home, venue="Harbour Letters")
    no_venue = "select value from feed_profiles where figure = 'missing:venue' order by day limit 2"
    assert select(no_venue) == [(0,), (1,)]
