"""Which records are one paper, and what the paper then says, on frames."""

from datetime import date
from itertools import accumulate

import polars as pl
import pytest

from paperhouse.schema.intake import READ_RECORDS
from paperhouse.transforms.corrections.applying import Corrections
from paperhouse.transforms.identity.keys import PLACE
from paperhouse.transforms.identity.memberships import (
    IDENTIFYING_COLUMNS,
    assign_papers,
    with_relatives,
)
from paperhouse.transforms.papers import latest_fields, oldest_first, whole_values
from paperhouse.transforms.records import normalise

TIDES = (
    "We measure the tide in forty small harbours, and show that the wind explains most of the"
    " error that is left in the official tables."
)
GULLS = (
    "Rooftop cameras counted gulls through three winters. Colonies grew wherever chimneys stayed"
    " warm, while markets made little difference."
)
BLURB = (
    "Members may read this item after signing in. Others can buy it for a day, or ask their library"
    " about a subscription to the journal."
)
NOTICE = f"An abstract is not available for this item. {BLURB}"
REPORT = (
    "Report of the yearly meeting of the Western League for the Keeping of Lighthouses, Buoys and"
    " Other Marks of the Sea"
)
TITLES = ["Tides in small harbours", "Counting rooftop gulls", "Lichen upon slate roofs"]
ASH, BIRCH, CEDAR = ["Ida Ash"], ["Ben Birch"], ["Cy Cedar"]


def record(abstract=None, title=None, authors=None, year=None, **more):
    return {"abstract": abstract, "title": title, "authors": authors, "year": year} | more


def frame_of(records):
    rows = [{"position": at} | each for at, each in enumerate(records, 1)]
    arrivals = pl.Series([each.get("arrival", 1) for each in records], dtype=pl.Int32)
    return normalise(pl.DataFrame(rows, READ_RECORDS)).with_columns(arrival=arrivals)


def fetch_from(frame):
    return lambda places, columns: frame.join(places, on=PLACE, how="semi").select(*PLACE, *columns)


def assign(frame):
    keys = frame.select(IDENTIFYING_COLUMNS)
    return assign_papers(keys, fetch_from(frame), {}, Corrections({}, {}), pl.DataFrame())


def identify(*records):
    members, aliases = assign(frame_of(records))
    return members["paper_id"].to_list(), dict(aliases.iter_rows())


def papers(*records):
    frame = frame_of(records)
    rows = frame.join(assign(frame)[0], on=PLACE).with_columns(arrived_on=date(2026, 1, 1))
    return latest_fields(whole_values(oldest_first(rows)))


def shape(ids):
    return "".join("abcdef"[list(dict.fromkeys(ids)).index(each)] for each in ids)


def under(key, *records):
    return [each | key for each in records]


DOI, FORUM, ARXIV = {"doi": "10.5555/x"}, {"openreview_id": "aB3_x"}, {"arxiv_id": "2601.90001"}
UNRELATED = [record(TIDES, TITLES[0]), record(GULLS, TITLES[1]), record(None, TITLES[2])]
CASES = {
    "nothing": ([], ""),
    "a DOI": ([record(TIDES, doi="x"), record(GULLS, doi="x")], "aa"),
    "forum ids": ([record(openreview_id=each) for each in "aab"], "aab"),
    "a chain": ([DOI, ARXIV, DOI | ARXIV], "aaa"),
    "a text": ([record(TIDES), record(TIDES, **DOI), record(TIDES, **ARXIV)], "aaa"),
    "ids that disagree": ([record(TIDES, doi=each) for each in ("x", "y", None)], "abc"),
    "an id that comes later": ([record(TIDES, doi=each) for each in (None, "x", "y")], "aab"),
    "a short text": ([record(TIDES[:99])] * 2, "ab"),
    "arXiv's DOI": ([record(TIDES, doi="10.48550/y", **ARXIV), record(TIDES, **DOI)], "aa"),
    "a title that comes later": ([record(TIDES), record(TIDES, TITLES[0], ASH)], "aa"),
    "a text under two titles": ([record(BLURB, each) for each in TITLES[:2]], "ab"),
    "a text that fits two": ([record(BLURB, each) for each in (*TITLES[:2], None)], "abc"),
    "a new title": ([record(TIDES, TITLES[0], ASH), record(TIDES, "Wind", ["Ash I"])], "aa"),
    "a preprint and its article": (
        [record(TIDES, TITLES[0], ASH, 2019), record(TIDES, f"{TITLES[0]}: a study", ASH, 2021)],
        "aa",
    ),
    "authors in another script": (
        [record(TIDES, TITLES[0], ASH, 2019), record(TIDES, TITLES[0], ["Ида Эш"], 2019)],
        "aa",
    ),
    "two editorials": ([record(BLURB, "Editorial", each) for each in (ASH, BIRCH)], "ab"),
    "one author's notices": ([record(NOTICE, each, ASH) for each in TITLES[:2]], "ab"),
    "copies under boilerplate": ([record(BLURB, each) for each in TITLES * 2], "abcabc"),
    "like titles under boilerplate": (
        [
            record(BLURB, f"Survey of northern {each}", ASH)
            for each in ["eels", "owls", "bats", "elms", "oaks"]
        ],
        "abcde",
    ),
    "a yearly report": ([record(None, REPORT, ASH, year) for year in (2010, 2011, 2010)], "aba"),
    "a yearly report's blurb": ([record(BLURB, REPORT, ASH, 2010 + n) for n in range(3)], "abc"),
    "reports by others": (
        [record(None, REPORT, each) for each in (ASH, BIRCH, CEDAR, ASH)],
        "abca",
    ),
    "a supplement": (under(DOI, *UNRELATED[:2], UNRELATED[1]), "abb"),
    "one author's posters": (under(DOI | {"authors": ASH}, *UNRELATED[:2]), "ab"),
    "numbered posters": (under(DOI, record(TIDES, "Poster 1"), record(GULLS, "Poster 2")), "ab"),
    "book reviews": (under(DOI, record(None, "Review", ASH), record(None, "Review", BIRCH)), "ab"),
    "a supplement's boilerplate": (under(DOI, *(record(BLURB, each) for each in TITLES)), "abc"),
    "a DOI's new title": (under(DOI, UNRELATED[0], record(f"{TIDES} Always.", "Wind")), "aa"),
    "a DOI's subtitle": (
        under(DOI, record(None, TITLES[0]), record(GULLS, "Tides in Small Harbours: a study")),
        "aa",
    ),
    "a placeholder id": (under({"openreview_id": "unknown"}, record(TIDES), record(GULLS)), "ab"),
    "an id of unrelated papers": (under(FORUM, *UNRELATED[:2]), "ab"),
    "a rewritten submission": (under(FORUM | {"authors": ASH}, *UNRELATED[:2]), "aa"),
    "one arXiv id throughout a file": (under(ARXIV, *UNRELATED), "abc"),
    "a rewritten preprint": (
        [each | ARXIV | {"arrival": n} for n, each in enumerate(UNRELATED)],
        "aaa",
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_which_records_are_one_paper(case):
    records, expected = CASES[case]
    assert shape(identify(*records)[0]) == expected


def test_regrouping_only_the_relatives_of_new_records_gives_the_same_papers():
    copies = [record(f"{GULLS} © 2020 Example Press."), record(f"{GULLS} © 2021 Ida Ash.")]
    files = [copies[:1], *(CASES[name][0] for name in ("copies under boilerplate", "a chain"))]
    files += [copies[1:], [record(BLURB, "Moths")], CASES["a yearly report"][0], [record(GULLS)]]
    printed = record(GULLS.replace("three", "four"), TITLES[1], ASH, is_from_pdf=True)
    files += [[printed], [record(GULLS, doi="10.5555/gulls")], [record(None, TITLES[2], BIRCH)]]
    files += [[record("Slate bears lichen. " * 6, TITLES[2], BIRCH, is_from_pdf=True)]]
    files += [[record(None, TITLES[2], BIRCH, 2024)]]
    frame = frame_of([each for file in files for each in file])
    held = assign(frame.clear())[0]
    for file, end in zip(files, accumulate(map(len, files)), strict=True):
        touched = with_relatives(frame[end - len(file) : end], frame[:end], fetch_from(frame))
        held = pl.concat([held.join(touched, on=PLACE, how="anti"), assign(touched)[0]])
        assert held.sort(PLACE).equals(assign(frame[:end])[0])


def test_a_pdf_is_regrouped_only_with_what_resembles_it():
    printed = record(GULLS, TITLES[1], is_from_pdf=True)
    frame = frame_of([printed, record(BLURB), record(TIDES), record(None, TITLES[1])])
    touched = (with_relatives(frame[at], frame, fetch_from(frame))["position"] for at in (2, 3))
    assert list(map(sorted, touched)) == [[3], [1, 4]]


def test_a_paper_keeps_the_id_of_its_first_record():
    (alone,), _ = identify(record(TIDES))
    assert identify(record(TIDES), record(TIDES, **DOI)) == ([alone, alone], {})


def test_a_retired_id_becomes_an_alias():
    (first, second), _ = identify(DOI, ARXIV)
    assert identify(DOI, ARXIV, DOI | ARXIV) == ([first] * 3, {second: first})


@pytest.mark.parametrize("case", ["a supplement", "copies under boilerplate", "a yearly report"])
def test_the_first_of_records_that_part_keeps_its_id(case):
    records, _ = CASES[case]
    ids, aliases = identify(*records)
    assert (ids[:1], aliases) == identify(records[0])


@pytest.mark.parametrize(
    "copy",
    [
        "{} © 2020 Example Press Ltd.",
        "{} (C) 2020 Example B.V. All rights reserved.",
        "{} Copyright © 2020 by the authors. Licensee Example, Basel.",
        "{}Copyright \ufffd 2020 Example Ltd",
        "{} Crown Copyright (c) 2020 Published by Example Ltd.",
        "{} (Example Database Record (c) 2021 EDA, all rights reserved)",
        "{} This article is protected by copyright. All rights reserved.",
        "© 2020 Example B.V. {}",
        "© 2020 Example Ltd. All rights reserved. {}",
        "© 2020, The Author(s).{}",
        "Copyright 2020 I. Ash et al. {}",
        "© 2020 Example Ltd{}",
    ],
)
def test_a_copyright_line_parts_no_copies_and_loses_no_id(copy):
    ((first,), _), ((second,), _) = identify(record(copy.format(TIDES))), identify(record(TIDES))
    assert identify(record(copy.format(TIDES)), record(TIDES)) == ([first] * 2, {second: first})


@pytest.mark.parametrize("more", ["Copyright law forbids {}.", "(c) We also count {}."])
def test_a_sentence_is_not_taken_for_a_copyright_line(more):
    records = [record(f"{TIDES} {more.format(each)}") for each in ("eels", "owls")]
    assert shape(identify(*records)[0]) == "ab"


def test_boilerplate_is_no_abstract_and_replaces_none():
    known = record(TIDES, TITLES[0], **DOI)
    found = papers(known, known | {"abstract": BLURB}, *(record(BLURB, t) for t in TITLES[1:]))
    assert found["abstract"].to_list() == [TIDES, None, None]
    assert found["abstract_hash"].null_count() == 2


def test_a_preprint_that_is_renamed_keeps_its_abstract():
    versions = [record(TIDES, title, version=n, **ARXIV) for n, title in enumerate(TITLES, 1)]
    assert papers(*versions).select("title", "abstract").rows() == [(TITLES[-1], TIDES)]


FULL = record(f"{TIDES} {GULLS}", TITLES[0], ASH + BIRCH + CEDAR, venue="Harbour Notes", **DOI)


@pytest.mark.parametrize(
    "cut",
    [
        {"abstract": "… the tide in forty small harbours, and show …"},
        {"abstract": "We measure the tide in forty small harbours [...]"},
        {"abstract": "We measure the tide … Colonies grew wherever chimneys stayed warm."},
        {"abstract": TIDES[:110]},
        {"title": "Tides in small …"},
        {"title": "Tides in small har"},
        {"venue": "Harbour …"},
        {"authors": ["I Ash", "B Birch"]},
        {"authors": ASH, "has_more_authors": True},
    ],
    ids=str,
)
def test_a_cut_off_value_never_replaces_the_full_one(cut):
    name = next(iter(cut))
    assert papers(FULL, FULL | cut).equals(papers(FULL))
    assert papers(FULL | cut)[name].to_list() == [cut[name]]


@pytest.mark.parametrize(
    "revised",
    [{"abstract": TIDES}, {"title": "Tides"}, {"authors": ASH + BIRCH}, {"authors": ["D Elm"]}],
    ids=str,
)
def test_a_shorter_revision_replaces_the_earlier_value(revised):
    ((name, value),) = revised.items()
    assert papers(FULL, FULL | revised)[name].to_list() == [value]
