import random

import pytest
from pydantic import ValidationError

from paperhouse.home.settings import Settings
from paperhouse.home.topic_history import request_refit

SUBJECTS = {
    "kelp": "kelp forests, sea urchins, otter rafts, holdfast growth, canopy loss",
    "moon": "lunar craters, regolith dust, lava tubes, polar ice, impact melt",
    "loom": "jacquard looms, warp threads, silk yarn, woven cloth, dye vats",
    "bees": "honey bees, queen cells, pollen baskets, mite infestations, wax combs",
}
PLACES = "select paper_id, topic_id, topic, closeness from paper_topics order by paper_id"


def papers(subjects, numbers):
    made = []
    for subject in subjects:
        for number in numbers:
            paper_id = f"{subject}{number}"
            chosen = random.Random(paper_id).sample(SUBJECTS[subject].split(", "), 4)
            made.append({"paper_id": paper_id, "abstract": f"We study {' and '.join(chosen)}."})
    return made


def subjects_by_topic(shelf):
    return shelf.column(
        "select string_agg(distinct paper_id[:4]) from paper_topics group by topic_id order by all"
    )


def test_topics_follow_subjects_and_are_named_by_their_phrases(shelf):
    shelf.add(papers(SUBJECTS, range(9)))
    assert subjects_by_topic(shelf) == sorted(SUBJECTS)
    assert shelf.rows("select topic_id, papers, is_refit_due from topics order by all") == [
        (f"t{number}", 9, False) for number in (1, 2, 3, 4)
    ]
    for paper_id, _, name, _ in shelf.rows(PLACES):
        assert [phrase in SUBJECTS[paper_id[:4]] for phrase in name.split(", ")] == [True] * 3


def test_growth_adds_topics_and_moves_no_paper(shelf):
    shelf.add(papers(["kelp", "moon"], range(4)))
    first = shelf.rows(PLACES)
    shelf.add(papers(["kelp"], [4]))
    assert subjects_by_topic(shelf) == ["kelp", "moon"]
    shelf.add(papers(SUBJECTS, range(10, 40)))
    assert set(first) < set(shelf.rows(PLACES))
    assert set(subjects_by_topic(shelf)) == set(SUBJECTS)
    assert shelf.column("select topic_id from topics where is_refit_due order by 1") == ["t1", "t2"]


def test_forgotten_papers_make_room_for_new_topics(shelf):
    forgotten = papers(["kelp", "moon"], range(4))
    shelf.add(forgotten)
    for paper in forgotten:
        shelf.remove(paper["paper_id"])
    shelf.add(papers(["loom", "bees"], range(4)))
    assert subjects_by_topic(shelf) == ["bees", "loom"]
    assert shelf.column("select topic_id from topics order by 1") == ["t3", "t4"]


def test_a_rebuild_gives_the_same_topics_and_a_refit_new_ones(shelf):
    early, late = papers(["kelp", "moon"], range(4)), papers(SUBJECTS, range(10, 18))
    shelf.add(early)
    shelf.add(late)
    before = shelf.rows(PLACES)
    shelf.rebuilt().add(late + early)
    assert shelf.rows(PLACES) == before

    request_refit(shelf.home)
    shelf.add()
    after = shelf.rows(PLACES)
    assert len(after) == len(before)
    assert not {row[1] for row in before} & {row[1] for row in after}
    assert shelf.column("select distinct is_refit_due from topics") == [False]


@pytest.mark.parametrize(
    "abstracts",
    [[], ["Kelp."], ["The."], ["Kelp.", "Kelp."], ["Kelp.", "Ice.", "...", "海带"], ["Kelp."] * 30],
)
def test_every_paper_with_an_abstract_has_one_topic(shelf, abstracts):
    shelf.add([{"paper_id": "bare", "title": "Kelp"}])
    shelf.add([{"paper_id": f"p{n:02}", "abstract": each} for n, each in enumerate(abstracts)])
    assert [row[0] for row in shelf.rows(PLACES)] == [f"p{n:02}" for n in range(len(abstracts))]


def test_a_paper_like_no_other_goes_to_other(shelf):
    shelf.add(papers(["kelp"], range(4)))
    shelf.add([{"paper_id": "odd", "abstract": "Zebras."}])
    assert shelf.rows(PLACES)[-1] == ("odd", "t0", "other", 0)


def test_saved_searches_follow_new_papers_and_the_settings(shelf):
    def saved(**searches):
        shelf.workbench.run.settings = Settings(topics={"searches": searches})

    def members():
        return shelf.rows(
            "select topic, paper_id from paper_topics where kind = 'saved' order by all"
        )

    saved(loose="ice sea", exact='"sea ice"', either=["kelp", "glacier"])
    shelf.add(
        [
            {"paper_id": "a", "abstract": "Sea-ice thins."},
            {"paper_id": "b", "abstract": "At sea, ice hides kelp."},
        ]
    )
    shelf.add([{"paper_id": "c", "title": "Glaciers, kelp and ice"}])
    assert members() == [
        ("either", "b"),
        ("either", "c"),
        ("exact", "a"),
        ("loose", "a"),
        ("loose", "b"),
    ]
    saved(loose="ice sea", exact='"hiding kelp"', none="zebra")
    shelf.add()
    assert members() == [("exact", "b"), ("loose", "a"), ("loose", "b")]
    assert shelf.rows("select topic_id, papers from topics where kind = 'saved' order by all") == [
        ("saved:exact", 1),
        ("saved:loose", 2),
        ("saved:none", 0),
    ]


@pytest.mark.parametrize(
    ("search", "fault"), [(" ", "no words"), ([], "no words"), ('"sea ice', "not closed")]
)
def test_a_faulty_saved_search_is_named(search, fault):
    with pytest.raises(ValidationError, match=f"'polar' has .*{fault}"):
        Settings(topics={"searches": {"polar": search}})
