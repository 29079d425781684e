from dataclasses import replace
from datetime import UTC, date, datetime, timedelta
from itertools import pairwise

import pytest

from paperhouse.feeds import fetching
from paperhouse.feeds.arxiv_oai import names_in, sets_of


@pytest.mark.parametrize("total", [25, 0])
def test_an_empty_page_in_mid_query_is_not_the_end(server, fetch, total):
    server.publish(25, days_ago=5)
    server.faults = {2: server.empty_page(total)}
    assert fetch("arxiv").papers == 25


def test_results_that_shrink_to_the_stored_position_end_the_pass(server, fetch):
    server.publish(11, days_ago=5)
    fetch("arxiv", limit=10)
    server.papers.pop()
    assert fetch("arxiv").is_complete


def test_a_query_is_read_past_its_ten_thousandth_result(server, fetch, full_pages):
    server.publish(10_500, days_ago=9)
    fetched = fetch("arxiv")
    assert (fetched.papers, fetched.error) == (10_500, None)


def test_both_interfaces_together_are_asked_once_in_three_seconds(server, fetch, monkeypatch):
    for name, real in {"arxiv": fetching.ARXIV, "arxiv-oai": fetching.ARXIV_OAI}.items():
        paced = replace(fetching.SERVICES[name], pause_seconds=real.pause_seconds)
        monkeypatch.setitem(fetching.SERVICES, name, paced)
        fetch(name)
    ((first, second),) = pairwise(server.times)
    assert second - first > 2.99


def test_an_error_is_told_in_arxivs_words(fetch):
    assert fetch("arxiv", query='ti:"tides').error.endswith("Bad Request (Invalid query string).")
    assert "cat:cs.XX (badArgument: Set does not exist)" in fetch("arxiv", query="cat:cs.XX").error


@pytest.mark.parametrize(
    ("query", "sets"),
    [
        ("cat:cs.CL", ["cs:cs:CL"]),
        (" (cat:stat.ml) ", ["stat:stat:ML"]),
        ("cat:math.*", ["math:math"]),
        ("cat:math-ph", ["physics:math-ph"]),
        ("cat:cond-mat.str-el OR cat:q-bio.NC", ["physics:cond-mat:str-el", "q-bio:q-bio:NC"]),
        ("cat:cs.CL AND cat:cs.AI", []),
        ("cat:cs.CL OR ti:tides", []),
        ("cat:cs.C*", []),
        ("cat:cmp-lg", []),
    ],
)
def test_only_whole_categories_are_sets(query, sets):
    assert [":".join(each) for each in sets_of(query)] == sets


@pytest.mark.parametrize(
    ("query", "asked_set", "papers"),
    [
        ("cat:cs.*", "cs:cs", 26),
        ("cat:cs.CL OR cat:cs.AI", "cs:cs", 3),
        ("cat:cs.CL OR cat:hep-th", None, 5),
    ],
)
def test_several_categories_are_one_harvest(server, fetch, query, asked_set, papers):
    for count, category in [(23, "cs.CV"), (1, "cs.CL"), (2, "cs.AI"), (4, "hep-th")]:
        server.publish(count, days_ago=9 - len(server.papers) // 5, categories=(category,))
    assert fetch("arxiv", query=query).papers == papers
    assert server.requests[0].get("set") == asked_set


@pytest.mark.parametrize(
    ("line", "names"),
    [
        ("Di Verlund, Le Ek, and Osk", ["Di Verlund", "Le Ek", "Osk"]),
        ("Bo Ek, Jr. (1 and 2) and\n Ina Oh ((1) A, B (2) C)", ["Bo Ek, Jr.", "Ina Oh"]),
        ("Tide Collaboration: B.\\,C. Ek, et al", ["Tide Collaboration", "B.\\,C. Ek"]),
    ],
)
def test_a_line_of_authors_is_parted_by_arxivs_rules(line, names):
    assert names_in(line) == names


def test_a_category_gives_a_paper_that_was_held_for_months(server, fetch):
    server.publish(3, days_ago=2)
    fetch("arxiv-oai")
    server.publish(1, days_ago=90)
    server.papers[-1].changed_at = datetime.now(UTC)
    assert fetch("arxiv-oai").papers == 1


def test_a_first_day_bounds_the_submission_and_not_the_last_change(server, fetch):
    server.publish(1, days_ago=400)
    server.papers[0].revise()
    server.publish(2, days_ago=2)
    today = datetime.now(UTC).date()
    first_days = [today - timedelta(10), date(1995, 1, 1), today + timedelta(9)]
    fetch_results = [fetch("arxiv-oai", since=day) for day in first_days]
    assert [(fetched.papers, fetched.error) for fetched in fetch_results] == [
        (2, None),
        (3, None),
        (0, None),
    ]


def test_a_harvest_outlives_its_token_and_skips_the_days_that_are_done(server, fetch):
    for days_ago in (25, 15, 5):
        server.publish(10, days_ago)
    server.faults = {3: server.expired_token()}
    fetched = fetch("arxiv-oai")
    assert (fetched.papers, fetched.error) == (30, None)
    assert server.requests[3]["from"] == str(server.papers[10].at.date() - timedelta(1))


def test_a_revision_between_two_fetches_hides_no_unread_paper(server, fetch):
    server.publish(30, days_ago=5)
    fetch("arxiv-oai", limit=20)
    server.papers[0].revise()
    saved = "".join(file.read_text() for file in fetch("arxiv-oai").files)
    expected = server.papers[:1] + server.papers[20:]
    assert [paper for paper in server.papers if f'{paper.title}"' in saved] == expected


@pytest.mark.parametrize("service", ["arxiv", "arxiv-oai"])
def test_a_control_code_in_one_paper_blocks_no_page(server, fetch, service):
    server.publish(3, days_ago=5)
    server.papers[1].subject = "Neap\x0btides"
    fetched = fetch(service)
    assert (fetched.papers, fetched.error) == (3, None)
    assert "Neap tides of harbour 2" in fetched.files[0].read_text()


def test_a_base_url_says_which_interface_it_has(server, fetch):
    fetch("arxiv-oai", base_url=server.url)
    fetch("arxiv-oai", base_url=f"{server.url}/oai/")
    assert ["verb" in asked for asked in server.requests] == [False, True]
    assert "only whole categories" in fetch("arxiv", base_url=f"{server.url}/oai").error
