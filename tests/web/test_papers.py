"""What the pages about papers say."""

import re

import pytest

from .reading import csv_rows, words


@pytest.mark.parametrize(
    ("filters", "condition"),
    [
        ("venue=ACL", "venue = 'ACL'"),
        ("period=2026-02..2026-03", "published_on between '2026-02-01' and '2026-03-31'"),
        ("kind=method&code=available", "kind = 'method' and code_status = 'available'"),
        ("q=2601.90000", "arxiv_id = '2601.90000'"),
        (
            "q=verifier",
            "paper_id in (select #1 from core.search('verifier', null) where is_match)",
        ),
        ("topic=t1", "paper_id in (select paper_id from paper_topics where topic_id = 't1')"),
        (
            "dataset=word+sums",
            "paper_id in (select paper_id from mentions where entity_id = 'dataset:wordsums')",
        ),
    ],
)
def test_a_search_finds_and_exports_what_sql_does(site, select, troubled_home, filters, condition):
    expected = {row[0] for row in select(f"from papers where {condition}", troubled_home)}
    assert expected
    assert {row["paper_id"] for row in csv_rows(site.get(f"/papers.csv?{filters}"))} == expected
    assert f" {len(expected)} paper" in words(site.get(f"/papers?{filters}"))


@pytest.mark.parametrize(
    ("query", "trend"),
    [("baseline=2025&target=2026", "Falling"), ("baseline=2026&target=2025", "Rising")],
)
def test_trends_compare_the_periods_in_the_address(site, query, trend):
    tables = re.findall(r'(?s)"(\w+)"><table>(.*?)</table>', site.get(f"/trends?{query}").text)
    assert [label for label, rows in tables if ">swell<" in rows] == [trend]


def test_an_export_keeps_a_title_from_being_a_formula(site):
    assert csv_rows(site.get("/papers.csv?q=2605.99001"))[0]["title"].startswith("'=2+2")
    assert site.get("/papers.bibtex?q=2605.99001").text.startswith("@misc{")


def test_a_leaderboard_has_each_score_with_its_sentence(site):
    shown = words(site.get("/entities/dataset:wordsums?view=leaderboard"))
    assert "91.4% StepLadder StepLadder achieves 91.4% accuracy on WordSums" in shown
    assert "not comparable" in shown
