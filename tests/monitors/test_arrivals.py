"""Missing days, lateness, replays, volume and fields."""

from datetime import UTC, date, datetime, time
from zoneinfo import ZoneInfo

import pytest

from paperhouse.expectations.monitors.feed import Declaration

SINCE = date(2024, 1, 1)


def test_a_sound_feed_has_a_rhythm_and_no_incident(feed):
    assert feed.incidents() == []
    assert feed.verdict().rhythm == "on weekdays"


def test_a_missing_weekday_is_named(feed):
    del feed.days[57]
    assert feed.incidents() == [("missing", 57, 57, False)]
    assert feed.message() == "Expected a file on weekdays, but none came on Tuesday 2024-02-27."


def test_an_outage_over_a_weekend_is_one_incident(feed):
    for number in (59, 60, 63, 64):
        del feed.days[number]
    assert feed.incidents() == [("missing", 59, 64, False)]


def test_nothing_is_said_in_the_first_weeks(feed):
    del feed.days[8]
    feed.send(10, papers=2)
    feed.send(11, new=0)
    assert feed.incidents() == []


def test_an_early_gap_does_not_hide_a_later_one(feed):
    del feed.days[8], feed.days[29]
    assert feed.incidents() == [("missing", 29, 29, False)]


def test_a_run_of_broken_tuesdays_does_not_become_normal(feed_on):
    broken = list(range(71, 120, 7))
    feed = feed_on(n for n in range(126) if n % 7 < 5 and n not in broken)
    assert [first for _, first, _, _ in feed.incidents()] == broken


def test_a_weekday_given_up_for_half_the_past_is_no_longer_expected(feed_on):
    feed = feed_on(n for n in range(140) if n % 7 < 5 or (n % 7 == 5 and n < 28))
    assert [first for _, first, _, _ in feed.incidents()] == [33, 40, 47, 54]


@pytest.mark.parametrize("interval", [2, 7, 14, 30])
def test_a_gap_counts_in_a_feed_of_any_steady_interval(feed_on, interval):
    feed = feed_on(turn * interval for turn in range(16))
    assert feed.incidents() == []
    del feed.days[13 * interval]
    ((monitor, first, last, _),) = feed.incidents()
    assert monitor == "missing"
    assert 13 * interval <= first <= last < 14 * interval


@pytest.mark.parametrize("weekdays", [(0, 2, 4), (0, 3), (5, 6), (1, 2, 3, 4, 5)])
def test_any_weekly_pattern_is_learned_without_a_false_start(feed_on, weekdays):
    for first in range(7):
        assert feed_on(n for n in range(first, 70) if n % 7 in weekdays).incidents() == []


def test_an_occasional_feed_is_never_missed(feed_on):
    assert feed_on([0, 3, 4, 19, 50, 52, 90, 200, 203]).incidents() == []


def test_only_a_declared_feed_is_late_by_the_clock(feed):
    tuesday_noon = datetime(2024, 3, 26, 12, tzinfo=UTC)
    assert feed.incidents(now=tuesday_noon) == []
    declared = Declaration(SINCE)
    assert feed.incidents(now=tuesday_noon, declaration=declared) == [("missing", 84, 84, True)]


def test_a_feed_is_due_by_its_own_time_and_zone(feed):
    declared = Declaration(SINCE, frozenset(range(5)), time(9), ZoneInfo("Asia/Tokyo"))
    due = datetime(2024, 3, 25, 0, tzinfo=UTC)
    sunday = datetime(2024, 3, 24, 23, 59, tzinfo=UTC)
    assert feed.incidents(now=sunday, declaration=declared) == []
    assert feed.verdict(sunday, declared).next_due_at == due
    assert feed.incidents(now=due, declaration=declared) == [("missing", 84, 84, True)]
    assert feed.verdict(due, declared).next_due_at == datetime(2024, 3, 26, tzinfo=UTC)


def test_a_declared_feed_that_never_sends_is_missed(feed_on):
    declared, now = Declaration(SINCE, frozenset([0, 2])), datetime(2024, 1, 5, tzinfo=UTC)
    assert feed_on([]).incidents(now=now, declaration=declared) == [("missing", 0, 2, True)]


def test_a_replay_counts_on_a_weekday_and_not_where_it_is_routine(feed):
    for weekend in range(5, 80, 7):
        feed.send(weekend, new=0)
    feed.send(81, papers=100, new=3)
    assert feed.incidents() == [("replay", 81, 81, True)]
    assert "97 of the 100 papers had come before" in feed.message()


def test_a_feed_of_growing_snapshots_is_not_replaying(feed_on):
    feed = feed_on([])
    for number in range(60):
        feed.send(number, papers=5000 + 50 * number, new=50 if number else 5000)
    assert feed.incidents() == []
    feed.send(60, papers=8000, new=0)
    assert feed.incidents() == [("replay", 60, 60, True)]


@pytest.mark.parametrize(("papers", "severity"), [(0, "error"), (30, "error"), (400, "warning")])
def test_an_odd_volume_is_one_incident(feed, papers, severity):
    feed.send(58, papers=papers)
    assert feed.incidents() == [("volume", 58, 58, False)]
    assert feed.verdict().incidents["severity"].item() == severity
    assert feed.message().endswith(f"but {papers} came.")


def test_each_weekday_has_its_own_volume(feed):
    for tuesday in range(1, 82, 7):
        feed.send(tuesday, papers=300)
    assert feed.incidents() == []
    feed.send(71, papers=100)
    assert feed.incidents() == [("volume", 71, 71, False)]


def test_a_file_may_make_up_for_a_missing_day(feed):
    del feed.days[57]
    feed.send(58, papers=220)
    assert feed.incidents() == [("missing", 57, 57, False)]


def test_a_lasting_change_of_volume_is_adopted(feed):
    for number in range(84, 250):
        if number % 7 < 5:
            feed.send(number, papers=500)
    assert feed.incidents() == [("volume", 84, 88, False)]


def test_todays_volume_waits_for_the_days_other_files(feed_on):
    feed = feed_on([])
    for number in range(40):
        feed.send(number, files=4)
    feed.send(40, papers=25, files=1)
    assert feed.incidents(now=datetime(2024, 2, 10, 12).astimezone()) == []
    assert feed.incidents() == [("volume", 40, 40, True)]


def test_a_renamed_field_is_one_incident(feed):
    for number in range(77, 82):
        feed.send(number, fields=["id", "title", "summary"])
    assert feed.incidents(until=77) == [("fields", 77, 77, True)]
    assert feed.incidents() == [("fields", 77, 77, False)]
    assert feed.message().endswith("lacked `abstract` and added `summary`.")


def test_a_field_that_comes_and_goes_is_no_change(feed):
    for number in list(feed.days)[::3]:
        feed.send(number, fields=["id", "title", "abstract", "note"])
    assert feed.incidents() == []
