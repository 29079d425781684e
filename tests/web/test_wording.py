"""Periods as they are typed, and texts as they are shown."""

import polars as pl
import pytest

from paperhouse.transforms.lexicon.terms import stem
from paperhouse.transforms.lexicon.wordlists import endings
from paperhouse.web.excerpts import QueryWords
from paperhouse.web.formulas import typeset
from paperhouse.web.marking import repeated_names
from paperhouse.web.queries.movers import clearest
from paperhouse.web.queries.periods import PeriodError, read_period


@pytest.mark.parametrize(
    ("period", "forms"),
    [
        ("2026-03", ["2026-3", "March 2026", "mar. 2026", "3/2026", "2026/03"]),
        ("2026-Q1", ["2026q1", "Q1 2026"]),
        ("2026-03-18", ["2026-3-18", "18 March 2026", "March 18, 2026"]),
        ("2024..2026", ["2024-2026", "2024 – 2026", "2024 to 2026"]),
        ("2026-03..2026", ["2026-3..2026"]),
        ("2026-02..2026-Q1", ["Feb 2026 - Q1 2026"]),
    ],
)
def test_a_period_is_read_as_it_is_typed(period, forms):
    assert {read_period(each) for each in [period, *forms]} == {period}


@pytest.mark.parametrize(
    "written", ["26", "2026-13", "2026-02-30", "2026..", "2026-Q2..2026-03", "2024..2025..2026"]
)
def test_a_period_that_holds_no_day_is_refused(written):
    with pytest.raises(PeriodError, match="write "):
        read_period(written)


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        (r"DiT$^\text{DH}$-XL", "DiT<sup>DH</sup>-XL"),
        (r"$\Theta_{t^2} < 10^{-6}$", "Θ<sub>t<sup>2</sup></sub> &lt; 10<sup>-6</sup>"),
        (r"<b>$x^{<i>}$", "&lt;b&gt;x<sup>&lt;i&gt;</sup>"),
        (r"$5 for a_b, or $10", r"$5 for a_b, or $10"),
        (r"$\ourmethod$", r"$\ourmethod$"),
    ],
)
def test_a_formula_is_typeset_and_all_else_stays_text(text, shown):
    assert typeset(text) == shown


def test_marked_words_are_stemmed_as_in_the_index():
    words = pl.Series(
        [root + end for root in ("t", "ti", "tid", "tidal") for end in endings()["ending"]]
    )
    stems = [QueryWords.of(word).stems for word in words]
    assert [(a, b) for a, b in zip(stems, stem(words), strict=True) if a and a != {b}] == []


def test_an_excerpt_is_the_passage_with_the_words():
    abstract = "Tides are slow. " * 30 + "We try Fine-Tuning. " + "Boats are fast. " * 30
    words = QueryWords.of("the finetuned")
    excerpt = words.excerpt(abstract, "A title")
    assert (excerpt[:8], excerpt[-2:]) == ("… Tides ", " …")
    assert [text for text, is_hit in words.cut(excerpt) if is_hit] == ["Fine-Tuning"]
    assert QueryWords().excerpt("Tides are slow. So are we.", "Tides are …") == "… So are we."


def test_a_name_is_marked_again_only_where_it_stands_whole():
    abstract = "Net-4 beats Net-4.1, Mini-Net-4 and Net-4o; see x.org/Net-4 for Net-4-based work."
    first = {"name": "Net-4", "char_start": 0, "char_end": 5}
    link = {"char_start": abstract.index("x.org"), "char_end": abstract.index(" for")}
    [again] = repeated_names(abstract, [first], [first, link])
    assert abstract[again["char_start"] :] == "Net-4-based work."


def test_a_piece_of_a_term_with_the_same_papers_is_not_listed_twice():
    papers = {"tide table model": 50, "tide table": 55, "tide": 400, "tides table": 50, "kelp": 9}
    lifts = [
        {"name": name, "papers": count, "baseline_papers": 1, "type": "term", "trend": "rising"}
        for name, count in papers.items()
    ]
    shown = clearest(lifts, "term", "rising", 3)
    assert [each["name"] for each in shown] == ["tide table model", "tide", "tides table"]
    assert clearest(lifts, "term", "falling", 3) == []
