from datetime import date

import duckdb
import pytest


def papers(shelf, number, **fields):
    for _ in range(number):
        shelf.paper("Text.", **fields)


def test_periods_say_why_they_may_mislead(shelf):
    for month, number in ((3, 100), (4, 100), (5, 100), (1, 2)):
        papers(shelf, number, published_on=date(2026, month, 1), first_seen=date(2026, 5, 20))
    papers(shelf, 1, published_on=date(2026, 3, 1), abstract_hash=None)
    shelf.add("incidents", feed="drops", first_day=date(2026, 4, 30), last_day=date(2026, 4, 30))
    assert shelf.select("select period, all_papers, caveat from periods order by period") == [
        ("2026", 302, "unfinished, feed incident"),
        ("2026-01", 2, "too little data for a trend"),
        ("2026-03", 100, None),
        ("2026-04", 100, "feed incident"),
        ("2026-05", 100, "unfinished"),
        ("2026-Q1", 102, None),
        ("2026-Q2", 200, "unfinished, feed incident"),
    ]


def test_a_year_is_unfinished_if_its_papers_stop_early(shelf):
    papers(shelf, 1, published_on=date(2024, 5, 1), first_seen=date(2026, 1, 1))
    assert shelf.select("select period from periods where is_unfinished order by period") == [
        ("2024",),
        ("2024-Q2",),
    ]


def test_a_late_or_year_only_paper_finishes_no_period(shelf):
    papers(shelf, 3, published_on=date(2026, 5, 1), first_seen=date(2026, 5, 29))
    papers(shelf, 1, published_on=date(2025, 2, 1), first_seen=date(2027, 2, 1))
    for year in (2024, 2026, 2027):
        papers(shelf, 1, year=year, first_seen=date(2027, 2, 1))
    unfinished = shelf.select("select period from periods where is_unfinished order by period")
    assert unfinished == [("2026",), ("2026-05",), ("2026-Q2",), ("2027",)]


def test_usage_is_per_thousand_papers_of_the_period(shelf):
    papers(shelf, 1, arxiv_id="2511.00001", comment="ICLR 2026", datasets=["Word Sums", "WordSums"])
    papers(shelf, 3, arxiv_id="2511.00002")
    papers(shelf, 1, arxiv_id="2512.00001", comment="ICLR 2026 workshop")
    assert shelf.select(
        "select period, papers, all_papers, per_thousand from entity_usage order by period"
    ) == [
        ("2025", 1, 5, 200),
        ("2025-11", 1, 4, 250),
        ("2025-Q4", 1, 5, 200),
        ("ICLR 2026", 1, 1, 1000),
    ]
    assert shelf.select("select period, per_thousand from entity_trend('wordsums', 'month')") == [
        ("2025-11", 250),
        ("2025-12", 0),
    ]
    assert shelf.select("from entity_trend('unheard of', 'month')") == []
    with pytest.raises(duckdb.Error, match="month, quarter, year or venue"):
        shelf.select("from entity_trend('wordsums', 'week')")


def test_abstracts_with_only_a_year_say_that_they_are_too_few(shelf):
    papers(shelf, 38, year=2026, venue="ExampleConf", methods=["GRPO"])
    assert shelf.select("select period, has_too_little_data from entity_usage order by period") == [
        ("2026", True),
        ("ExampleConf 2026", True),
    ]
    assert shelf.select("select trend, name from trending_entities") == [("too little data", None)]


def test_rising_is_judged_within_categories(shelf):
    before = {"published_on": date(2025, 11, 1), "categories": ["cs.CL"]}
    after = before | {"published_on": date(2026, 2, 1)}
    papers(shelf, 10, **before, methods=["Riser"])
    papers(shelf, 50, **before, methods=["Faller"])
    papers(shelf, 40, **before, methods=["Steady"])
    papers(shelf, 100, **after, methods=["Riser"])
    papers(shelf, 20, **after, methods=["Faller"])
    papers(shelf, 80, **after, methods=["Steady"])
    papers(shelf, 100, **after | {"categories": ["cs.IT"]}, methods=["Antenna"])
    assert shelf.select("select name, trend, round(lift) from entity_lift(2025, 2026)") == [
        ("Riser", "rising", 5),
        ("Steady", "unclear", 1),
        ("Faller", "falling", 0),
        ("Antenna", "unclear", None),
    ]
    assert sorted(shelf.select("select name, period, baseline_period from trending_entities")) == [
        ("Faller", "2026-Q1", "2025-Q4"),
        ("Riser", "2026-Q1", "2025-Q4"),
    ]


def test_code_share_keeps_not_stated_apart(shelf):
    for status in ("available", "promised", "not_stated", "not_stated"):
        papers(shelf, 1, arxiv_id="2601.00001", comment="ACL 2026", code_status=status)
    papers(shelf, 1, arxiv_id="2601.00002", comment="ACL 2026 Findings", code_status="available")
    assert shelf.select(
        "select period, papers, percent_available, percent_promised, percent_not_stated"
        " from code_share where grain in ('venue', 'month') order by period"
    ) == [
        ("2026-01", 5, 40, 20, 40),
        ("ACL 2026", 4, 25, 25, 50),
        ("ACL 2026 findings", 1, 100, 0, 0),
    ]
