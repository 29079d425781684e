import math

import polars as pl
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from paperhouse.schema.papers import PAPER_ALIASES
from paperhouse.transforms import lexicon
from paperhouse.transforms.lexicon.terms import stem
from paperhouse.transforms.lexicon.wordlists import endings

PAPERS = [
    {"paper_id": "kelp", "title": "Counting kelp", "abstract": "Drones photograph kelp forests."},
    {"paper_id": "reef", "abstract": "Drones photographed a coral reef in Curaçao."},
    {"paper_id": "tune", "abstract": "Fine-tuning a compiler for C++ on TOY-500."},
    {"paper_id": "bare", "title": "Glacier melt"},
    {"paper_id": "han", "abstract": "我们研究海带。"},
]


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ("kelp drones", ["kelp", "reef"]),
        ("PHOTOGRAPHING corals", ["reef", "kelp"]),
        ("curacao", ["reef"]),
        ("finetuned", ["tune"]),
        ("fine tuning", ["tune"]),
        ("ﬁne", ["tune"]),
        ("toy500", ["tune"]),
        ("c++", ["tune"]),
        ("glaciers", ["bare"]),
        ("海带", ["han"]),
        ("the of a", []),
        ("'); -- (*", []),
        ("", []),
        (None, []),
    ],
)
def test_a_query_finds_other_spellings_and_inflections(shelf, query, found):
    shelf.add(PAPERS)
    assert shelf.column("select paper_id from search_papers(?)", query) == found


def test_the_score_is_bm25(shelf):
    shelf.add(
        [{"paper_id": "a", "abstract": "kelp kelp reef"}, {"paper_id": "b", "abstract": "ice"}]
    )
    expected = math.log(1 + 1.5 / 1.5) * 2 * 2.2 / (2 + 1.2 * (0.25 + 0.75 * 3 / 2))
    assert shelf.rows("from search_papers('kelp')") == [("a", pytest.approx(expected, abs=1e-6))]


def test_scores_do_not_depend_on_how_papers_arrived(shelf):
    shelf.add(PAPERS)
    at_once = shelf.rows("from search_papers('kelp drones reef')")
    shelf.rebuilt()
    for paper in [{"paper_id": "gone", "abstract": "Kelp and more kelp."}, *reversed(PAPERS)]:
        shelf.add([paper])
    shelf.remove("gone")
    assert shelf.rows("from search_papers('kelp drones reef')") == at_once


def test_similar_papers_leave_out_the_paper_itself(shelf):
    shelf.add(PAPERS)
    shelf.draft.append(PAPER_ALIASES, pl.DataFrame({"alias_id": ["old"], "paper_id": ["kelp"]}))
    assert shelf.column("select paper_id from similar_papers('kelp')") == ["reef"]
    assert shelf.column("select paper_id from similar_papers('old')") == ["reef"]
    assert shelf.rows("from similar_papers('unknown')") == []
    assert shelf.rows(
        "select p.paper_id, s.paper_id from papers p, similar_papers(p.paper_id) s order by all"
    ) == [("kelp", "reef"), ("reef", "kelp")]


@pytest.mark.parametrize(
    "forms",
    [
        "prune prunes pruned pruning",
        "embed embeds embedded embedding embeddings",
        "strategy strategies",
        "class classes",
        "gpu gpus",
        "virus viruses",
        "bias biases biased",
        "optimise optimized optimization optimisation optimizer",
        "detect detection detectors",
        "model models modelling modeling",
        "analysis analyses",
        "behaviour behaviors",
    ],
)
def test_inflections_share_a_stem(forms):
    assert stem(pl.Series(forms.split())).n_unique() == 1


WORDS = "a The mod learn 3 2.5 GPT é e\u0301 İ ß ΟΔΟΣ Жук 한국 हिन्दी 海 の ー ² https://x.org/a"
MARKS = "- - -- + ++ # . , ' ’ / ( _ % × – 🙂"
PIECES = [*endings()["ending"], *WORDS.split(), *MARKS.split(), *" " * 30, "\n", "\xa0"]


@settings(
    max_examples=40,
    derandomize=True,
    deadline=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
@given(text=st.lists(st.sampled_from(PIECES), min_size=80, max_size=200).map("".join))
def test_sql_and_the_indexer_find_the_same_terms(shelf, text):
    if shelf.next_doc == 1:
        shelf.add(PAPERS)
    indexed = lexicon.index(pl.DataFrame({"doc_id": 1, "title": None, "abstract": text}))
    expected = indexed["postings"].select("term_id", "frequency").rows()
    assert shelf.rows("from core.query_terms(?) order by term_id", text) == expected
