"""Invented files that go wrong in the ways that an operator meets."""

import json
from datetime import date, timedelta

from .conftest import write_records

NO_TEXT = b"\x89PNG\r\n\x1a\n" + bytes(64)
BLOCK_PAGE = (
    "Access denied. Please enable cookies and reload this page, or ask your administrator for"
    " help, quoting the request for {arxiv_id}."
)


def papers(abstract, subject, count, **fields):
    subjects = [f"{subject} {number}" for number in range(count)]
    return [{"title": each, "abstract": abstract(each), **fields} for each in subjects]


def with_ids(records):
    return [each | {"arxiv_id": f"2511.9{number:04}"} for number, each in enumerate(records)]


def write_daily(folder, abstract):
    """From 10 November to 23 December 2025, but for the 15th."""
    for day in (date(2025, 11, 10) + timedelta(number) for number in range(44)):
        if day != date(2025, 12, 15):
            write_records(folder / f"{day}.jsonl", papers(abstract, f"eddy {day}", 3))
    return folder


def write_overwriting(folder, abstract):
    """Six papers, and then a scraper's block page under each of their ids."""
    known = with_ids(papers(abstract, "kelp", 6))
    write_records(folder / "a-known.jsonl", known)
    blocked = [each | {"abstract": BLOCK_PAGE.format_map(each)} for each in known]
    write_records(folder / "b-blocked.jsonl", blocked)
    return folder


def write_suite(home):
    between = {"column": "year", "min_value": 2015}
    expectations = [
        {"type": "expect_column_values_to_be_between", "kwargs": between, "description": "Recent."}
    ]
    (home / "expectations").mkdir(parents=True)
    suite = {"name": "records", "expectations": expectations}
    (home / "expectations" / "records.json").write_text(json.dumps(suite))
