"""The checks that follow from the tables' declarations, against values that are written out here.

A bound that was read from the check itself would pass whatever the bound is.
"""

from collections import defaultdict
from dataclasses import replace

import polars as pl
import pytest

from paperhouse.expectations.content import CONTENT_CHECKS
from paperhouse.expectations.suites import default_checks
from paperhouse.expectations.validator import Validator

CHECKS = [check for check in default_checks() if check not in CONTENT_CHECKS]


def known(values):
    return values.split(), ["unheard of", values.split()[0].upper()]


def at_most(characters):
    return ["é" * characters], ["e" * (characters + 1)]


FROM_0, FROM_1, SHARE = ([0, 10**6], [-1]), ([1, 10**6], [0]), ([0.0, 1.0], [-0.01, 1.01])
# The values that pass and those that fail, by the end of a check's name. The longest end counts.
RULES = {
    "present": (["a"], [None]),
    "paper_fits_feed": ([-9.0, 3.4], [3.41]),
    "year_in_range": ([1450, 2100], [1449, 2101]),
    "title_max_length": at_most(2_000),
    "doi_well_formed": (["10.5555/x"], ["not-a-doi", "10.55/x", "10.5555/", "10.5555/a b"]),
    "arxiv_id_well_formed": (["2601.90001", "math/0309136"], ["2613.90001", "2601.90001v2"]),
    "openreview_id_well_formed": (["aB3_x", "a" * 40], ["aB3x", "a" * 41, "aB3 xy"]),
    "url_well_formed": (["http://example.org/a"], ["https://", "javascript:x", "example.org"]),
    "paper_id_well_formed": (["p0123456789ab"], ["p0123456789a", "q0123456789ab"]),
    "sha256_well_formed": (["a" * 64], ["a" * 63, "g" * 64]),
    "size_bytes_in_range": FROM_0,
    "records_read_in_range": FROM_0,
    "char_start_in_range": FROM_0,
    "claims_value_in_range": FROM_0,
    "char_end_in_range": FROM_1,
    "position_in_range": FROM_1,
    "page_in_range": FROM_1,
    "entities_papers_in_range": FROM_1,
    "confidence_in_range": SHARE,
    "similarity_in_range": SHARE,
    "short_form_max_length": at_most(100),
    "name_max_length": at_most(200),
    "metric_max_length": at_most(200),
    "long_form_max_length": at_most(400),
    "url_max_length": at_most(2_000),
    "type_known": known("method dataset"),
    "files_status_known": known("loaded refused"),
    "findings_severity_known": known("error warning"),
    "sentences_role_known": known("background objective method result other"),
    "links_kind_known": known("code data model project anonymous other"),
    "links_found_in_known": known("abstract comment"),
    "verdicts_kind_known": known("method resource theory analysis position survey"),
    "code_status_known": known("available promised not_stated"),
    "full_texts_code_status_known": (["available", "promised"], ["not_stated"]),
    "mentions_role_known": known("introduced component existing"),
    "claims_unit_known": known("percent times none"),
    "claims_kind_known": known("score gain"),
    "claims_direction_known": known("up down"),
    "cues_relation_known": known("variant builds_on compared_with"),
    "entities_category_known": known("model technique method"),
    "stated_venues_status_known": known("accepted findings workshop submitted"),
    "outcome_known": known("oral spotlight poster accepted findings workshop rejected withdrawn"),
    "found_by_known": known("wording title meaning correction"),
    "topics_kind_known": known("found saved"),
    "file_tallies_kind_known": known("total missing category word"),
    "incidents_monitor_known": known("missing volume replay fields drift"),
    "incidents_severity_known": known("info warning error"),
}


def checks_by_rule():
    found = defaultdict(list)
    for check in CHECKS:
        ends = [end for end in (*RULES, "unique", "ordered") if check.name.endswith(end)]
        found[max(ends, key=len, default=None)].append(check)
    return found


BY_RULE = checks_by_rule()


@pytest.fixture(scope="module")
def failing():
    validator = Validator()

    def rows(checks, values):
        """Each column of the checks has the values. Checks that differ only in name run once."""
        checks = [replace(each, unread=None) for each in checks]
        distinct = {repr((each.expectation, each.arguments)): each for each in checks}.values()
        frame = pl.DataFrame({name: values(name) for each in checks for name in each.columns})
        # A suite of warnings is run once, and one of errors twice.
        warnings = [replace(each, severity="warning") for each in distinct]
        return set(map(tuple, validator.failing_rows(frame.to_arrow(), warnings).values()))

    return rows


def test_every_declared_check_has_its_values_here():
    assert [check.name for check in BY_RULE[None]] == []


@pytest.mark.parametrize("rule", RULES)
def test_a_value_passes_or_fails_as_documented(rule, failing):
    good, bad = RULES[rule]
    places = tuple(range(len(good), len(good + bad)))
    assert failing(BY_RULE[rule], lambda _: good + bad) == {places}


def test_a_repeated_key_fails(failing):
    assert failing(BY_RULE["unique"], lambda _: [1, 2, 2]) == {(1, 2)}


def test_evidence_must_end_after_it_starts(failing):
    spans = {"char_start": [4, 4, 4], "char_end": [5, 4, 3]}
    assert failing(BY_RULE["ordered"], spans.get) == {(1, 2)}
