"""The identity rules, on frames. Each record is a dict of what it is known by."""

import polars as pl
import pytest

from paperhouse.schema.intake import RECORDS
from paperhouse.transforms.identity.grouping import group, identifying_keys
from paperhouse.transforms.identity.naming import name_papers
from paperhouse.transforms.identity.shared_dois import shared_dois

NO_DOIS = pl.Series([], dtype=pl.String)


def identify(*records, shared=NO_DOIS):
    rows = [
        {"arrival": 1, "position": at, "text_length": 500} | record
        for at, record in enumerate(records, start=1)
    ]
    frame = pl.DataFrame(rows, RECORDS.schema)
    keys = identifying_keys(frame, shared)
    ids, aliases = name_papers(frame, keys, group(keys), {})
    return ids.to_list(), dict(aliases.iter_rows())


def shape(ids):
    return "".join("abcdef"[list(dict.fromkeys(ids)).index(each)] for each in ids)


@pytest.mark.parametrize(
    ("records", "papers"),
    [
        ([{"doi": "x", "text_key": 1}, {"doi": "x", "text_key": 2}], "aa"),
        ([{"openreview_id": "x"}, {"openreview_id": "x"}, {"openreview_id": "y"}], "aab"),
        ([{"doi": "x"}, {"arxiv_id": "y"}, {"doi": "x", "arxiv_id": "y"}], "aaa"),
        ([{"text_key": 1}, {"doi": "x", "text_key": 1}, {"arxiv_id": "y", "text_key": 1}], "aaa"),
        ([{"doi": "x", "text_key": 1}, {"doi": "y", "text_key": 1}], "ab"),
        ([{"doi": "x", "text_key": 1}, {"doi": "y", "text_key": 1}, {"text_key": 1}], "abc"),
        ([{"text_key": 1}, {"doi": "x", "text_key": 1}, {"doi": "y", "text_key": 1}], "aab"),
        ([{"text_key": 1, "text_length": 99}, {"text_key": 1, "text_length": 99}], "ab"),
        (
            [{"arxiv_id": "y", "doi": "10.48550/y", "text_key": 1}, {"doi": "x", "text_key": 1}],
            "aa",
        ),
        ([], ""),
    ],
)
def test_which_records_are_one_paper(records, papers):
    assert shape(identify(*records)[0]) == papers


def test_a_paper_keeps_the_id_of_its_first_record():
    (alone,), _ = identify({"text_key": 1})
    assert identify({"text_key": 1}, {"doi": "x", "text_key": 1}) == ([alone, alone], {})


def test_a_retired_id_becomes_an_alias():
    (first, second), _ = identify({"doi": "x"}, {"arxiv_id": "y"})
    ids, aliases = identify({"doi": "x"}, {"arxiv_id": "y"}, {"doi": "x", "arxiv_id": "y"})
    assert (set(ids), aliases) == ({first}, {second: first})


def test_a_shared_doi_parts_its_records_and_the_first_keeps_its_id():
    (alone,), _ = identify({"doi": "x", "text_key": 1})
    records = [{"doi": "x", "text_key": key} for key in (1, 2, 2)]
    ids, aliases = identify(*records, shared=pl.Series(["x"]))
    assert (shape(ids), ids[0], aliases) == ("abb", alone, {})


def test_a_doi_is_shared_only_if_title_and_text_both_differ():
    records = pl.DataFrame(
        [
            ("supplement", "Tides in small harbours", "Water rises twice daily."),
            ("supplement", "Counting rooftop gulls", "Birds gather near chimneys."),
            ("retitled", "Tides in small harbours", "Water rises twice daily."),
            ("retitled", "Another name entirely", "Water rises twice daily, always."),
            ("subtitled", "Tides in small harbours", None),
            ("subtitled", "Tides in Small Harbours: a study", "Birds gather near chimneys."),
        ],
        ["doi", "title", "abstract"],
        orient="row",
    )
    assert shared_dois(records).to_list() == ["supplement"]
