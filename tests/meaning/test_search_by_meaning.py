import json

import numpy as np
import polars as pl
import pytest

import paperhouse
from paperhouse.transforms import lexicon
from paperhouse.transforms.meaning.matrices import as_matrix
from paperhouse.transforms.meaning.static import sum_vectors


@pytest.fixture(scope="module")
def found(library, ids):
    names = {paper_id: name for name, paper_id in ids.items()}
    with paperhouse.connect(library) as db:
        yield lambda macro, given: [
            names[row[0]] for row in db.execute(f"from {macro}(?)", [given]).fetchall()
        ]


@pytest.mark.parametrize(
    ("query", "subject"),
    [
        ("confidential medical files", "clinic"),
        ("walking machines", "robot"),
        ("spoken talk", "voice"),
    ],
)
def test_plain_words_find_papers_that_have_none_of_them(found, query, subject):
    assert found("search_papers", query) == []
    assert {each[:-1] for each in found("search_by_meaning", query)[:3]} == {subject}


@pytest.mark.parametrize("query", ["zzzyx", "the of", "", '""', "'); --", None])
def test_a_query_without_a_known_word_finds_nothing(found, query):
    assert found("search_by_meaning", query) == []


@pytest.mark.parametrize(
    ("query", "first"),
    [
        ("arXiv:2501.90002", {"2501.90002"}),
        ("kelp from ORBIT", {"2501.90002"}),
        ("kelpcount", {"2502.90001", "rewritten"}),
        ("ShoreSet", {"2502.90001", "rewritten"}),
    ],
)
def test_an_id_a_title_or_a_name_comes_first(found, query, first):
    assert set(found("search_by_meaning", query)[: len(first)]) == first


@pytest.mark.parametrize("macro", ["search_papers", "search_by_meaning"])
@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ('"legged robot"', {"robot1"}),
        ("“Legged-Robot” terrain", {"robot1"}),
        ('"robot legged"', set()),
        ('"egged robot"', set()),
        ('"storm surge"', {"untitled"}),
        ('"quadruped robot" "steep stairs"', {"robot0"}),
        ('boats "off the"', {"untitled"}),
    ],
)
def test_a_paper_must_have_each_quoted_phrase(found, macro, query, expected):
    assert set(found(macro, query)) == expected


def test_quotation_marks_in_a_pasted_abstract_ask_for_nothing(found):
    assert "robot1" in found("search_papers", 'A "zzzyx" robot. ' + "It walks far. " * 12)


def test_papers_like_a_list_are_on_its_subject(found, ids):
    assert found("papers_like", [ids["voice0"], ids["voice1"], "unknown"])[0] == "voice2"
    assert set(found("similar_papers", ids["robot0"])[:2]) == {"robot1", "robot2"}
    assert found("papers_like", []) == found("papers_like", ["unknown"]) == []


def test_sql_and_the_asset_give_a_text_the_same_vector(library):
    text = "Robots, robots and fine-tuned walking robots on zzzyx terrain."
    postings = lexicon.index(pl.DataFrame({"doc_id": 1, "title": None, "abstract": text}))[
        "postings"
    ]
    [stored] = as_matrix(sum_vectors(postings)["vectors"]["vector"])
    with paperhouse.connect(library) as db:
        [(asked,)] = db.execute("select core.query_vector(?)", [text]).fetchall()
    # The rest is the rounding to four bits.
    assert stored @ asked / np.linalg.norm(asked) > 0.99


def test_the_command_lists_only_what_matches(command):
    rows = json.loads(command("search", "walking", "quadrupeds", "--format", "json").stdout)
    assert sorted(row["name"] for row in rows) == ["robot 0", "robot 1", "robot 2"]
