"""Floors under the F1 of names and claims, which need nothing from outside the repository.

The abstracts and their results are invented, and were model-labelled before the extractor saw them.
They are shorter and plainer than real ones, so they catch a regression and do not measure accuracy.
"""

import json
import re
from collections import Counter
from pathlib import Path

import polars as pl
import pytest

from paperhouse.training.data import as_documents
from paperhouse.transforms.extract import extract

LABELS = Path(__file__).parent / "data" / "invented_abstracts.jsonl"
PAPERS = [json.loads(line) for line in LABELS.read_text(encoding="utf-8").splitlines()]


@pytest.fixture(scope="module")
def published():
    tables = extract(as_documents([paper["abstract"] for paper in PAPERS]))
    return {name: tables[name].filter(~pl.col("needs_review")) for name in ("mentions", "claims")}


def plain(text):
    return re.sub(r"[^\w+]", "", (text or "").casefold())


def spellings(paper, field):
    """The ways in which the abstract writes each labelled name."""
    entries = paper.get(field, [])
    return [entry["names"] for entry in entries] if field == "introduced" else entries


def canonical(paper, name):
    """One key for the short and the long form of a name."""
    for field in ("introduced", "datasets", "methods"):
        for forms in spellings(paper, field):
            if plain(name) in map(plain, forms):
                return plain(forms[0])
    return plain(name)


def assert_f1(labelled, found, is_optional, floor):
    """A row that is not labelled but optional counts neither way."""
    labelled, found = Counter(labelled), Counter(found)
    right, missed = (labelled & found).total(), list((labelled - found).elements())
    spurious = [row for row in (found - labelled).elements() if not is_optional(*row)]
    f1 = 2 * right / (2 * right + len(missed) + len(spurious))
    assert f1 >= floor, f"F1 {f1:.3f} of {labelled.total()}; {missed=}; {spurious=}"


@pytest.mark.parametrize(
    ("field", "wanted", "floor"),
    [
        ("introduced", {"role": "introduced"}, 0.94),
        ("datasets", {"role": "existing", "type": "dataset"}, 0.96),
        ("methods", {"role": "existing", "type": "method"}, 0.96),
    ],
)
def test_names_keep_their_f1(published, field, wanted, floor):
    def is_optional(doc_id, name):
        return name in map(plain, PAPERS[doc_id].get("optional", []))

    labelled = [
        (doc_id, plain(forms[0]))
        for doc_id, paper in enumerate(PAPERS)
        for forms in spellings(paper, field)
    ]
    mentions = published["mentions"].filter(**wanted)["doc_id", "name"].rows()
    found = {(doc_id, canonical(PAPERS[doc_id], name)) for doc_id, name in mentions}
    assert_f1(labelled, found, is_optional, floor)


@pytest.mark.parametrize(
    ("slots", "floor"),
    [
        (["unit"], 0.95),
        (["unit", "kind"], 0.95),
        (["unit", "metric"], 0.86),
        (["unit", "dataset"], 0.77),
        (["unit", "baseline"], 0.86),
        (["unit", "kind", "metric", "dataset", "baseline"], 0.67),
    ],
    ids=["value", "kind", "metric", "dataset", "baseline", "whole"],
)
def test_claims_keep_their_f1(published, slots, floor):
    def row(doc_id, claim):
        fillers = (canonical(PAPERS[doc_id], claim.get(slot)) for slot in slots)
        return doc_id, claim["value"], *fillers

    def is_optional(doc_id, value, *_):
        return value in PAPERS[doc_id].get("optional_values", [])

    labelled = [
        row(doc_id, claim)
        for doc_id, paper in enumerate(PAPERS)
        for claim in paper.get("claims", [])
    ]
    found = [row(claim["doc_id"], claim) for claim in published["claims"].to_dicts()]
    assert_f1(labelled, found, is_optional, floor)
