from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest

from paperhouse.feeds import arxiv, arxiv_oai, fetching, openalex, openreview
from paperhouse.home.layout import Home

every_service = pytest.mark.parametrize("service", ["arxiv", "arxiv-oai", "openalex", "openreview"])


@every_service
def test_the_next_fetch_saves_only_what_is_new(server, fetch, service):
    server.publish(45, days_ago=28)
    server.publish(2, days_ago=2)
    first = fetch(service)
    assert (first.papers, len(first.files), first.is_complete) == (47, 5, True)

    server.requests.clear()
    assert fetch(service).files == []
    assert len(server.requests) <= (6 if service == "openreview" else 2)

    server.publish(3, days_ago=1)
    assert fetch(service).papers == 3


@pytest.mark.parametrize("service", ["arxiv", "openalex"])
def test_a_paper_that_is_listed_late_is_still_found(server, fetch, service):
    server.publish(5, days_ago=1)
    fetch(service)
    server.publish(1, days_ago=12)
    assert fetch(service).papers == 1


@every_service
def test_a_changed_paper_is_saved_again_without_its_neighbours(server, fetch, service):
    server.publish(5, days_ago=1)
    fetch(service)
    server.papers[2].subject = "Currents"
    fetched = fetch(service)
    assert (fetched.papers, fetched.changed) == (0, 1)
    (saved,) = [file.read_text() for file in fetched.files]
    assert ("Currents of harbour 3" in saved, "Tides of" in saved) == (True, False)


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
    assert service == "arxiv-oai" or server.requests[8] == server.requests[2]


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
    fetched = fetch(service)
    assert (fetched.papers, fetched.error) == (15, None)


def test_full_pages_are_within_each_services_limit(server, fetch, monkeypatch):
    server.publish(1_100, days_ago=5)
    server.records_per_page = 2_000
    real = {
        "arxiv": arxiv.ARXIV,
        "arxiv-oai": arxiv_oai.ARXIV_OAI,
        "openalex": openalex.OPENALEX,
        "openreview": openreview.OPENREVIEW,
    }
    for name, service in real.items():
        quick = replace(fetching.SERVICES[name], page_size=service.page_size)
        monkeypatch.setitem(fetching.SERVICES, name, quick)
        assert fetch(name).papers == 1_100


def test_retry_after_is_honoured(server, fetch):
    server.faults = {1: (429, "", ("Retry-After", "1"))}
    assert fetch("openalex").error is None
    assert server.times[1] - server.times[0] >= 1


def test_a_long_retry_after_ends_the_fetch(server, fetch):
    tomorrow = datetime.now(UTC) + timedelta(days=1)
    server.outage = (429, "", ("Retry-After", f"{tomorrow:%a, %d %b %Y %H:%M:%S} GMT"))
    assert "asks to wait 1440 minutes" in fetch("openalex").error
    assert len(server.requests) == 1


@pytest.mark.parametrize(
    ("service", "throttling"),
    [
        ("arxiv", (406, "")),
        ("arxiv", (200, "Rate exceeded.")),
        ("arxiv-oai", (406, "")),
        ("openalex", (403, '{"message": "Slow down."}')),
    ],
)
def test_throttling_is_waited_out(server, fetch, service, throttling):
    server.publish(5, days_ago=5)
    server.faults = dict.fromkeys(range(1, 6), throttling)
    assert fetch(service).papers == 5


def test_a_service_that_keeps_throttling_is_asked_for_no_other_feed(server, home):
    server.publish(5, days_ago=5)
    server.faults = dict.fromkeys(range(1, 7), (429, ""))
    feeds = {"a": server.feed("arxiv"), "b": server.feed("arxiv"), "c": server.feed("openalex")}
    a, b, c = fetching.fetch_feeds(Home(home), feeds)
    assert ("is throttling us" in a.error, b.error, c.papers) == (True, a.error, 5)
    assert sum("search_query" in asked for asked in server.requests) == 6
    assert [fetched.papers for fetched in fetching.fetch_feeds(Home(home), feeds)] == [5, 5, 0]


@pytest.mark.parametrize(
    ("query", "field", "words"),
    [
        ("Do tides rise?", "search.title_and_abstract", "Do tides rise"),
        ('"why tides?" AND moon', "search.title_and_abstract", '"why tides" AND moon'),
        ("tid* harbo?r", "search.title_and_abstract.exact", "tid* harbo?r"),
    ],
)
def test_openalex_is_searched_by_title_and_abstract(server, fetch, query, field, words):
    assert fetch("openalex", query=query).error is None
    assert server.requests[0][field] == words


def test_a_bad_query_is_quoted_and_not_retried(server, fetch):
    server.outage = (400, "Unknown filter field: tide")
    assert "Unknown filter field: tide" in fetch("openalex", query="tide:high").error
    assert [each["filter"].split(",")[0] for each in server.requests] == ["tide:high"]


def test_a_cursor_that_the_service_has_dropped_blocks_no_later_fetch(server, fetch):
    server.publish(25, days_ago=5)
    server.faults = {2: (400, "Invalid cursor")}
    assert [fetch("openalex").papers for _ in range(2)] == [10, 15]


def test_the_key_is_sent_and_never_written(server, fetch, monkeypatch, all_written):
    monkeypatch.setenv("OPENALEX_API_KEY", "invented-key")
    server.publish(15, days_ago=5)
    server.faults = {2: (401, "The key invented-key has expired.")}
    fetched = fetch("openalex")
    assert server.requests[0]["api_key"] == "invented-key"
    assert (len(fetched.files), "has expired" in fetched.error) == (1, True)
    assert "invented-key" not in all_written()


def test_a_password_in_the_base_url_is_never_written(server, fetch, all_written):
    server.outage = (404, "")
    assert "answered 404" in fetch("arxiv", base_url=server.url.replace("//", "//me:sesame@")).error
    assert "sesame" not in all_written()


def test_a_feed_that_is_down_does_not_stop_the_others(server, home):
    server.publish(5, days_ago=5)
    server.faults = dict.fromkeys(range(1, 7), "hang up")
    feeds = {"down": server.feed("arxiv"), "up": server.feed("openalex")}
    down, up = fetching.fetch_feeds(Home(home), feeds)
    assert ("could not be reached" in down.error, up.papers) == (True, 5)


@pytest.mark.parametrize("name", ["../out", ".hidden", "a/b", "draft.tmp"])
def test_a_feed_needs_a_name_that_the_inbox_would_read(server, home, name):
    (fetched,) = fetching.fetch_feeds(Home(home), {name: server.feed("arxiv")})
    assert "cannot name a folder" in fetched.error
    assert server.requests == []
