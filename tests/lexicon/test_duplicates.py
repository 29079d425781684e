import polars as pl
import pytest

from paperhouse.orchestration.assets import search
from paperhouse.transforms.lexicon import resemblance

WORDS = [f"word{number}" for number in range(102)]
TITLE = "A census of kelp"
LISTED = "from duplicates order by all"


def paper(paper_id, words, title=None):
    return {"paper_id": paper_id, "title": title, "abstract": " ".join(words)}


def reworded(*places):
    return ["other" if place in places else word for place, word in enumerate(WORDS)]


@pytest.mark.parametrize(
    ("other", "expected"),
    [
        (paper("a", reworded(50)), [("a", "b", 0.9417, False)]),
        (paper("a", [word.upper() + "," for word in WORDS]), [("a", "b", 1.0, False)]),
        (paper("a", WORDS[:42], TITLE.upper() + "."), [("a", "b", 0.4, True)]),
        (paper("a", WORDS[:42], "A census of ice"), []),
        (paper("a", reworded(10, 20, 30, 40, 50, 60), TITLE), []),
        (paper("a", reversed(WORDS)), []),
        ({"paper_id": "a", "title": TITLE}, []),
    ],
    ids=["a word", "case", "cut short", "other title", "reworded", "reordered", "no abstract"],
)
def test_which_pairs_are_listed(shelf, other, expected):
    shelf.add([paper("b", WORDS, TITLE), other])
    assert shelf.rows(LISTED) == expected


def test_a_short_notice_makes_no_duplicates(shelf):
    shelf.add([paper(name, ["This paper has been withdrawn."], TITLE) for name in "ab"])
    assert shelf.rows(LISTED) == []


def test_pairs_are_the_same_over_several_runs_and_go_with_either_paper(shelf):
    papers = [paper("a", WORDS), paper("b", reworded(9)), paper("c", reworded(70))]
    shelf.add(papers)
    at_once = shelf.rows(LISTED)
    assert [row[:2] for row in at_once] == [("a", "b"), ("a", "c"), ("b", "c")]
    shelf.rebuilt()
    for each in reversed(papers):
        shelf.add([each])
    shelf.add()
    assert shelf.rows(LISTED) == at_once
    shelf.remove("b")
    assert shelf.rows(LISTED) == [at_once[1]]


def test_a_crowd_of_copies_is_linked_without_listing_every_pair(shelf, monkeypatch):
    monkeypatch.setattr(search, "MOST_PARTNERS_IN_A_BUCKET", 2)
    shelf.add([paper(f"p{number:02}", WORDS) for number in range(20)])
    assert len(shelf.rows(LISTED)) == 19 + 18


def test_batches_keep_every_pair_once(monkeypatch):
    monkeypatch.setattr(resemblance, "DOCUMENTS_PER_BATCH", 6)
    pairs = pl.DataFrame({"doc_id": range(20, 40), "earlier_doc_id": [*range(10)] * 2})
    batches = list(resemblance.in_batches(pairs))
    assert len(batches) > 1
    assert pl.concat(batches).sort("doc_id").equals(pairs)
