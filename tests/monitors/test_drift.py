import numpy as np
import polars as pl
import pytest

from paperhouse.expectations.monitors.cusum import Cusum

CHANGES = [
    ({"mix": (0.1, 0.2, 0.7)}, "the share of C"),
    ({"length": 500}, "the mean length of an abstract"),
    ({"untitled": 0.7}, "the share with no title"),
    ({"mentions": 0.2}, "mentions per paper"),
    ({"subject": "soil"}, "usual words"),
]


@pytest.mark.parametrize(("change", "phrase"), CHANGES)
def test_a_lasting_change_is_one_incident(feed_on, change, phrase):
    feed = feed_on(range(60))
    for number in range(60, 200):
        feed.send(number, **change)
    ((monitor, first, last, is_open),) = feed.incidents()
    assert (monitor, is_open) == ("drift", False)
    assert first == 60 and last <= 62
    assert feed.incidents(until=last) == [("drift", first, last, True)]
    assert phrase in feed.message()
    assert feed.message().endswith("is now the usual level.")


def test_a_change_that_passes_is_one_incident_over_its_days(feed_on):
    feed = feed_on(range(120))
    for number in (60, 61, 62):
        feed.send(number, mix=(0.1, 0.1, 0.8), length=600)
    assert feed.incidents() == [("drift", 60, 62, False)]


def test_the_new_level_is_watched_in_its_turn(feed_on):
    feed = feed_on(range(60))
    for number in range(60, 120):
        feed.send(number, length=600 if number < 90 else 1200)
    assert [first for _, first, _, _ in feed.incidents()] == [60, 90]


def test_evidence_of_a_modest_change_adds_up(feed_on):
    feed = feed_on(range(60))
    for number in range(60, 160):
        feed.send(number, length=1050)
    ((_, first, _, _),) = feed.incidents()
    assert 60 <= first < 70


@pytest.mark.parametrize("seed", range(5))
def test_a_steady_year_raises_nothing(feed_on, seed):
    assert feed_on(range(365), seed).incidents() == []


def test_a_day_is_judged_by_earlier_days_alone(feed):
    del feed.days[30]
    feed.send(38, papers=5)
    feed.send(44, new=0)
    for number in range(63, 68):
        feed.send(number, mix=(0, 0.1, 0.9), fields=["id"])
    whole = feed.verdict()
    assert whole.incidents["monitor"].n_unique() == 5
    for number in list(feed.days)[::4]:
        early, is_early = feed.verdict(until=number), pl.col("day") <= feed.days[number].on
        begun = whole.incidents.filter(pl.col("first_day") <= feed.days[number].on)
        assert early.incidents["incident_id"].equals(begun["incident_id"])
        assert early.profiles.equals(whole.profiles.filter(is_early))


def test_one_odd_day_is_an_incident_only_if_it_breaks_a_steady_figure(feed_on):
    feed = feed_on(range(90))
    feed.send(40, length=900)
    feed.send(60, untitled=0.5)
    assert feed.incidents() == [("drift", 60, 60, False)]


def test_a_figure_that_has_changed_once_can_still_break(feed_on):
    feed = feed_on(range(60))
    for number in range(60, 120):
        feed.send(number, length=100 if number == 100 else 800)
    assert [first for _, first, _, _ in feed.incidents()] == [60, 100]


@pytest.mark.parametrize(
    ("freedom", "days", "shift", "low", "high"),
    [(5, 1_000, 0, 0, 0.01), (3, 1_000, 0, 0, 0.02), (100, 200, 3, 0.95, 1)],
)
def test_the_share_of_series_that_ever_raise_an_alarm(freedom, days, shift, low, high):
    rng, series = np.random.default_rng(0), 2_000
    process, alarmed = Cusum([0] * series), set()
    for day in range(days):
        values = rng.standard_t(freedom, series) + shift * (day >= 150)
        deviation = process.deviation(least_variance=1e-9)
        alarmed.update(process.test(values, deviation))
        process.learn(values, deviation)
    assert low <= len(alarmed) / series <= high
