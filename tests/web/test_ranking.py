"""The indexes in memory rank as the warehouse's macros do."""

import pytest

from paperhouse.home.layout import Home
from paperhouse.web.queries.listing import docs_of, ids_of
from paperhouse.web.queries.papers import similar_papers
from paperhouse.web.queries.search import Search, find_papers
from paperhouse.web.snapshots import Snapshot
from paperhouse.web.warming import warm


@pytest.fixture(scope="module")
def data(troubled_home):
    warm(snapshot := Snapshot(Home.locate(troubled_home)))
    return snapshot


@pytest.mark.parametrize(
    "query",
    [
        "verifier",
        "machines that are good at sums",
        '"small harbours" swell',
        '"of the"',
        "stepladder",
        "QuayNet: Boundary-Aware Segmentation of Harbour Scenes.",
        "BuoyNet zzyzx",
        "zzyzx",
    ],
)
def test_a_search_scores_as_the_macro(data, query):
    macro = "select paper_id, score from core.search(?, null) where is_match"
    expected = dict(data.cursor().execute(macro, [query]).fetchall())
    found = find_papers(data, Search(q=query, match="loose"))
    scores = {paper["paper_id"]: paper["score"] for paper in found.papers(0, 1_000)}
    assert scores == pytest.approx(expected, abs=1e-3)
    assert list(scores.values()) == sorted(scores.values(), reverse=True)


@pytest.mark.parametrize("arxiv_id", ["2601.90000", "2601.90001"])
def test_similar_papers_are_the_macros(data, arxiv_id):
    paper = find_papers(data, Search(q=arxiv_id)).paper_ids()
    expected = data.cursor().execute("from similar_papers(?) limit 5", paper).fetchall()
    similar = similar_papers(data, docs_of(data, paper)[0], 5)
    assert ids_of(data, similar) == [paper_id for paper_id, _ in expected]
