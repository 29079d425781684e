import logging
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from itertools import pairwise

import pytest

from paperhouse.feeds import arxiv, fetching, openalex, openreview
from paperhouse.home.layout import Home

every_service = pytest.mark.parametrize("service", ["arxiv", "openalex", "openreview"])


@every_service
def test_the_next_fetch_asks_only_for_what_is_new(server, fetch, service):
    server.publish(45, days_ago=28)
    server.publish(2, days_ago=2)
    first = fetch(service)
    assert (first.papers, len(first.files), first.is_complete) == (47, 5, True)

    server.requests.clear()
    assert fetch(service).files == []
    assert len(server.requests) <= 2

    server.publish(3, days_ago=1)
    assert fetch(service).papers == 3


@pytest.mark.parametrize("service", ["arxiv", "openalex"])
def test_a_paper_that_is_listed_late_is_still_found(server, fetch, service):
    server.publish(5, days_ago=1)
    fetch(service)
    server.publish(1, days_ago=3)
    assert fetch(service).papers == 1


def test_a_paper_dated_ahead_does_not_hide_the_days_between(server, fetch):
    server.publish(1, days_ago=-200)
    fetch("openalex")
    server.publish(1, days_ago=0)
    assert fetch("openalex").papers == 1


@every_service
def test_a_fetch_resumes_where_it_stopped(server, fetch, service):
    server.publish(35, days_ago=5)
    server.faults = dict.fromkeys(range(3, 9), (503, "Down."))
    stopped = fetch(service)
    assert (stopped.papers, "503" in stopped.error) == (20, True)
    resumed = fetch(service)
    assert (resumed.papers, resumed.error) == (15, None)
    assert server.requests[8] == server.requests[2]


@every_service
def test_a_limit_leaves_the_rest_for_the_next_fetch(server, fetch, service):
    server.publish(30, days_ago=5)
    assert [fetch(service, limit=13).papers for _ in range(4)] == [13, 13, 4, 0]


@every_service
@pytest.mark.parametrize(
    "fault", [(429, ""), (502, ""), (200, "<html>Sign in"), (200, "{}"), (200, ""), "hang up"]
)
def test_a_passing_fault_is_retried(server, fetch, service, fault):
    server.publish(15, days_ago=5)
    server.faults = {1: fault, 3: fault}
    haul = fetch(service)
    assert (haul.papers, haul.error) == (15, None)


@pytest.mark.parametrize("total", [25, 0])
def test_an_empty_arxiv_page_in_mid_query_is_not_the_end(server, fetch, total):
    server.publish(25, days_ago=5)
    server.faults = {2: server.empty_page(total)}
    assert fetch("arxiv").papers == 25


def test_arxiv_is_read_past_the_most_that_one_query_gives(server, fetch, monkeypatch):
    server.most_per_query = 25
    monkeypatch.setattr(arxiv, "MOST_PER_QUERY", 25)
    server.publish(80, days_ago=5)
    haul = fetch("arxiv")
    assert (haul.papers, haul.error) == (80, None)


def test_arxiv_is_asked_once_in_three_seconds_even_by_separate_fetches(server, fetch, monkeypatch):
    monkeypatch.setitem(fetching.SERVICES, "arxiv", replace(arxiv.ARXIV, base_url=server.url))
    fetch("arxiv")
    fetch("arxiv")
    ((first, second),) = pairwise(server.times)
    assert second - first > 2.99


def test_full_pages_are_within_each_services_limit(server, fetch, monkeypatch):
    server.publish(1_100, days_ago=5)
    real = {
        "arxiv": arxiv.ARXIV,
        "openalex": openalex.OPENALEX,
        "openreview": openreview.OPENREVIEW,
    }
    for name, service in real.items():
        quick = replace(service, base_url=server.url, pause_seconds=0)
        monkeypatch.setitem(fetching.SERVICES, name, quick)
        assert fetch(name).papers == 1_100


def test_retry_after_is_honoured(server, fetch):
    server.faults = {1: (429, "", ("Retry-After", "1"))}
    assert fetch("openreview").error is None
    assert server.times[1] - server.times[0] >= 1


def test_a_long_retry_after_ends_the_fetch(server, fetch):
    tomorrow = datetime.now(UTC) + timedelta(days=1)
    server.outage = (429, "", ("Retry-After", f"{tomorrow:%a, %d %b %Y %H:%M:%S} GMT"))
    assert "asks to wait 1440 minutes" in fetch("openalex").error
    assert len(server.requests) == 1


def test_a_bad_query_is_quoted_and_not_retried(server, fetch):
    server.outage = (400, "Unknown filter field: tide")
    assert "Unknown filter field: tide" in fetch("openalex", query="tide:high").error
    assert [each["filter"].split(",")[0] for each in server.requests] == ["tide:high"]


def test_a_cursor_that_the_service_has_dropped_blocks_no_later_fetch(server, fetch):
    server.publish(25, days_ago=5)
    server.faults = {2: (400, "Invalid cursor")}
    assert [fetch("openalex").papers for _ in range(2)] == [10, 15]


def test_the_key_is_sent_and_never_written(server, fetch, home, monkeypatch, caplog):
    monkeypatch.setenv("OPENALEX_API_KEY", "invented-key")
    caplog.set_level(logging.DEBUG)
    server.publish(15, days_ago=5)
    server.faults = {2: (401, "The key invented-key has expired.")}
    haul = fetch("openalex")
    assert server.requests[0]["api_key"] == "invented-key"
    assert (len(haul.files), "has expired" in haul.error) == (1, True)
    written = [path.read_text() for path in home.rglob("*") if path.is_file()]
    assert "invented-key" not in "".join([haul.error, caplog.text, *written])


def test_a_feed_that_is_down_does_not_stop_the_others(server, home):
    server.publish(5, days_ago=5)
    server.faults = dict.fromkeys(range(1, 7), "hang up")
    feeds = {"down": server.feed("arxiv"), "up": server.feed("openalex")}
    down, up = fetching.fetch_feeds(Home(home), feeds)
    assert ("could not be reached" in down.error, up.papers) == (True, 5)


@pytest.mark.parametrize("name", ["../out", ".hidden", "a/b", "draft.tmp"])
def test_a_feed_needs_a_name_that_the_inbox_would_read(server, home, name):
    (haul,) = fetching.fetch_feeds(Home(home), {name: server.feed("arxiv")})
    assert "cannot name a folder" in haul.error
    assert server.requests == []
