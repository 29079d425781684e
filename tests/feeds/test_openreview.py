from datetime import UTC, datetime, timedelta

import pytest

from paperhouse.feeds import fetching
from paperhouse.home.layout import Home

PASSWORD = 'an "invented" pässword'


@pytest.fixture
def account(server, monkeypatch):
    server.password = PASSWORD
    server.publish(15, days_ago=5)
    monkeypatch.setenv("OPENREVIEW_USERNAME", "osk@example.org")
    monkeypatch.setenv("OPENREVIEW_PASSWORD", PASSWORD)


@pytest.fixture
def fetch_two(server, home):
    feeds = dict.fromkeys("ab", server.feed("openreview"))
    return lambda: fetching.fetch_feeds(Home(home), feeds)


def test_feeds_share_one_login_that_is_never_written(server, account, fetch_two, all_written):
    assert ([fetched.papers for fetched in fetch_two()], server.logins) == ([15, 15], 1)
    assert "invented" not in all_written()


def test_a_token_that_expires_in_mid_fetch_is_renewed(server, account, fetch):
    server.faults = {3: (401, '{"name": "TokenExpiredError", "message": "Token has expired"}')}
    assert (fetch("openreview").papers, server.logins) == (15, 2)


def test_a_wrong_password_is_tried_once_and_never_written(server, account, fetch_two, all_written):
    server.password = "another"
    assert all("Check OPENREVIEW_USERNAME" in fetched.error for fetched in fetch_two())
    assert len(server.requests) == 1
    assert "invented" not in all_written()


def test_the_password_follows_no_redirect(server, account, fetch):
    server.faults = {1: (307, "", ("Location", f"{server.url}/login"))}
    assert ("answered 307" in fetch("openreview").error, server.logins) == (True, 0)


def test_a_login_that_gives_no_token_says_what_to_do(server, account, fetch):
    server.faults = {1: (200, "{}")}
    assert "set OPENREVIEW_TOKEN" in fetch("openreview").error


def test_without_a_password_a_token_serves(server, account, fetch, monkeypatch, all_written):
    monkeypatch.delenv("OPENREVIEW_PASSWORD")
    assert "needs a login: set OPENREVIEW_USERNAME and" in fetch("openreview").error
    monkeypatch.setenv("OPENREVIEW_TOKEN", "Bearer invented-token")
    assert "OPENREVIEW_TOKEN may have expired" in fetch("openreview").error
    server.token = "invented-token"
    assert fetch("openreview").papers == 15
    assert "invented" not in all_written()


def test_a_paper_accepted_long_after_it_was_created_is_found(server, fetch):
    server.publish(1, days_ago=300, listed_under=())
    server.publish(12, days_ago=2)
    assert fetch("openreview", look_back_days=0).papers == 12
    server.papers[0].listed_under = ("tides",)
    assert fetch("openreview", look_back_days=0).papers == 1


@pytest.mark.parametrize(
    ("query", "listing"),
    [("tides", "tides"), ("tides", "tides/-/Blind_Submission"), ("a/-/Paper", "a/-/Paper")],
)
def test_an_older_venue_comes_from_the_first_api(server, fetch, query, listing):
    server.publish(25, days_ago=2_000, api=1, listed_under=(listing,))
    assert [fetch("openreview", query=query, limit=15).papers for _ in range(3)] == [15, 10, 0]


def test_a_mirror_is_the_only_host_asked(server, fetch):
    server.publish(3, days_ago=2)
    assert "no papers under tides" in fetch("openreview", base_url=f"{server.url}/v1").error


def test_a_quiet_venue_is_told_from_a_mistyped_one(server, fetch):
    server.publish(3, days_ago=50)
    since = datetime.now(UTC).date() - timedelta(7)
    quiet = fetch("openreview", since=since)
    assert (quiet.papers, quiet.error) == (0, None)
    assert "no papers under tieds" in fetch("openreview", query="tieds", since=since).error
