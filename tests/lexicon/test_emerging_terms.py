from datetime import date
from itertools import count

import pytest

NUMBERS = count()
MARCH_2025, MARCH_2026 = date(2025, 3, 1), date(2026, 3, 1)


def papers(how_many, phrase, **fields):
    return [
        {"paper_id": f"p{next(NUMBERS)}", "abstract": f"We study {phrase}."} | fields
        for _ in range(how_many)
    ]


def two_sides(before, after):
    """Kelp rises from 5% to 30% and ice falls, while the volume doubles."""
    return [
        *papers(5, "kelp forests", **before),
        *papers(45, "sea ice", **before),
        *papers(50, "tide gauges", **before),
        *papers(60, "kelp forests", **after),
        *papers(40, "sea ice", **after),
        *papers(100, "tide gauges", **after),
    ]


def test_lift_is_adjusted_for_volume(shelf):
    shelf.add(two_sides({"year": 2025}, {"year": 2026}))
    assert shelf.rows("select term, trend, lift from term_lift(2025, 2026)") == [
        ("kelp forest", "rising", 5.687),
        ("tide gauge", "unclear", 1.0),
        ("sea ice", "falling", 0.449),
    ]
    [(term, _, low, high, *counts)] = shelf.rows("from emerging_terms(2025, 2026)")
    assert (term, *counts) == ("kelp forest", 60, 5, 300, 50, None)
    # Katz's interval for 60 of 200 against 5 of 100 is 2.49 to 14.5.
    assert (low, high) == pytest.approx((2.49, 14.5), rel=0.08)


def test_a_change_of_spelling_is_no_trend(shelf):
    shelf.add(
        [
            *papers(30, "deep sea kelp", year=2025),
            *papers(10, "deep-sea kelp", year=2025),
            *papers(25, "deep-sea kelps", year=2026),
            *papers(15, "deepsea kelp", year=2026),
        ]
    )
    query = "select papers, baseline_papers, lift from term_lift(2025, 2026) where term ~ 'deep'"
    assert shelf.rows(query) == [(40, 40, 1.0)]


def test_a_new_category_makes_nothing_emerge(shelf):
    ocean, radio = {"categories": ["ocean"]}, {"categories": ["radio"]}
    # Before the feed took all radio papers, it saw only those that were also listed under ocean.
    cross_listed = {"categories": ["radio", "ocean"]}
    shelf.add(
        [
            *two_sides(ocean | {"year": 2025}, ocean | {"year": 2026}),
            *papers(1, "dish antennas", year=2025, **cross_listed),
            *papers(30, "tide gauges", year=2025, **cross_listed),
            *papers(1, "dish antennas", year=2026, **cross_listed),
            *papers(30, "tide gauges", year=2026, **cross_listed),
            *papers(150, "dish antennas", year=2026, **radio),
        ]
    )
    assert shelf.column("select term from emerging_terms(2025, 2026)") == ["kelp forest"]
    assert shelf.rows(
        "select lift, papers, baseline_papers from term_lift(2025, 2026) where term like 'dish%'"
    ) == [(1.0, 151, 1)]


def test_a_use_counts_even_inside_a_longer_phrase(shelf):
    shelf.add(
        [
            *papers(40, "kelp forests", year=2025),
            *papers(40, "giant kelp forest maps", year=2026),
        ]
    )
    assert shelf.rows(
        "select lift, papers from term_lift(2025, 2026) where term = 'kelp forest'"
    ) == [(1.0, 40)]


def test_periods_and_venues(shelf):
    shelf.add(
        two_sides(
            {"published_on": MARCH_2025, "venue": "Sea Days", "categories": ["ocean"]},
            {"arxiv_id": "2603.00001", "venue": "ICOS"},
        )
    )
    for baseline, target in [
        ("2025", "2026"),
        ("2025-q1", "2026-Q1"),
        ("2025-03", "2026-03-01"),
        ("2020..2025-06", "2025-Q3 .. 2026"),
        ("sea days", "icos"),
        ("Sea Days 2025", "ICOS 2026"),
        ("2025..2026", "ICOS"),
    ]:
        found = shelf.rows("select term, lift from emerging_terms(?, ?)", baseline, target)
        assert found == [("kelp forest", 5.687)], (baseline, target)
    for target in ("2026-04", "2026-13", "ICOS 2025", "", None):
        [note] = shelf.column("select note from emerging_terms(2025, ?)", target)
        assert " has 0," in note, target


def test_too_little_data_is_said(shelf):
    shelf.add([*papers(19, "sea ice", year=2025), *papers(19, "kelp forests", year=2026)])
    [(term, note)] = shelf.rows("select term, note from emerging_terms(2025, 2026)")
    assert term is None
    assert note.startswith("Too little data for a trend: 2025 has 19 papers and 2026 has 19")


@pytest.mark.parametrize(
    ("before", "after", "periods"),
    [
        (
            {"published_on": date(2025, 10, 5)},
            {"published_on": MARCH_2026},
            ("2026-01..2026-03", "2025-07..2025-12"),
        ),
        ({"year": 2025}, {"year": 2026}, ("2026", "2023..2025")),
    ],
)
def test_trending_terms(shelf, before, after, periods):
    mistyped = papers(1, "sea ice", published_on=date(2062, 1, 1))
    shelf.add(two_sides(before, after) + mistyped)
    assert shelf.rows("select term, trend, period, baseline_period from trending_terms") == [
        ("kelp forest", "rising", *periods),
        ("sea ice", "falling", *periods),
    ]


def test_trending_terms_without_dates(shelf):
    shelf.add(papers(3, "sea ice"))
    assert shelf.rows("select term, trend, note from trending_terms") == [
        (None, "too little data", "Too little data for a trend: no paper has a date or year.")
    ]
