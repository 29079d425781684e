"""`released_cursors.zip` has the cursors that version 0.1.0 wrote for these feeds and papers."""

from datetime import UTC, date, datetime
from pathlib import Path
from zipfile import ZipFile

import pytest

from paperhouse.home.layout import Home

SINCE = date(2024, 1, 1)


@pytest.fixture
def publish(server, home):
    """Two days' papers, a month apart, in a home whose cursors stand as the release left them."""

    def both(january, february):
        server.publish(january, first=datetime(2024, 1, 2, tzinfo=UTC))
        server.publish(february, first=datetime(2024, 2, 2, tzinfo=UTC))

    with ZipFile(Path(__file__).with_name("released_cursors.zip")) as cursors:
        cursors.extractall(Home(home).state / "cursors")
    return both


@pytest.mark.parametrize("query", ["all:stuck", "cat:cs.AI"])
def test_a_feed_stuck_at_ten_thousand_goes_on(server, publish, fetch, full_pages, query):
    publish(9_000, 1_200)
    fetched = fetch("arxiv", query=query, since=SINCE)
    assert (fetched.papers, fetched.changed, fetched.error) == (200, 0, None)
    assert len(server.requests) <= 2


@pytest.mark.parametrize("service", ["arxiv", "arxiv-oai", "openalex"])
def test_a_feed_that_was_up_to_date_saves_only_what_is_new(server, publish, fetch, service):
    publish(15, 15)
    assert fetch(service, since=SINCE).files == []
    server.publish(2, first=datetime(2024, 2, 3, tzinfo=UTC))
    assert fetch(service, since=SINCE).papers == 2


@pytest.mark.parametrize("service", ["arxiv", "openalex"])
def test_a_feed_that_stopped_at_its_limit_saves_the_rest(publish, fetch, service):
    publish(15, 15)
    assert fetch(service, query="limited", since=SINCE).papers == 10


def test_a_venue_is_saved_once_more_for_what_the_release_missed(publish, fetch):
    publish(15, 15)
    assert [fetch("openreview").papers for _ in range(2)] == [30, 0]
