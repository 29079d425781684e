import polars as pl
import pytest

from paperhouse.training import acronyms, roles
from paperhouse.training.calibration import calibration_error, judged_claims, risk_by_coverage
from paperhouse.training.data import Labelled, labelled
from paperhouse.training.names.other_fields import other_fields
from paperhouse.training.scoring import report, report_names
from paperhouse.transforms.extract import extract

JUDGED = pl.DataFrame(
    {"confidence": [0.25, 0.95, 1.0, 0.25], "is_right": [False, True, True, True]}
)


def test_calibration_error_weighs_each_bins_gap():
    assert calibration_error(JUDGED) == pytest.approx((0.025 + 0.25) / 2)


def test_risk_grows_as_less_sure_rows_are_taken_in():
    assert risk_by_coverage(JUDGED) == pytest.approx([0, 0, 1 / 3, 1 / 4])


def test_a_repeated_claim_is_wrong_and_an_optional_one_is_not_judged(shared):
    gold = [{"claims": [{"value": 4.0, "unit": "percent"}], "optional_values": [7.0]}]
    claims = pl.DataFrame({"value": [4.0, 4.0, 7.0], "confidence": [0.6, 0.9, 0.8]}).with_columns(
        doc_id=0, unit=pl.lit("percent"), needs_review=False
    )
    judged = judged_claims(Labelled(pl.DataFrame(), gold), claims)
    assert judged.select("confidence", "is_right").rows() == [(0.9, True), (0.6, False)]


def test_roles_meet_their_target(shared):
    sentences = roles.predictions("test")
    assert (sentences["role"] == sentences["label"]).mean() >= 0.79


def test_acronyms_meet_their_target(shared):
    assert acronyms.macro_f1(acronyms.tallies(acronyms.sciai("test"))) >= 0.88


def test_kind_and_code_status_meet_their_targets(shared):
    papers = labelled("dev")
    scores = report(papers, extract(papers.documents))
    assert scores["kind"] >= 0.85
    assert scores["code"] >= 0.97


@pytest.mark.slow
def test_existing_methods_of_other_fields_meet_their_target(shared):
    papers = other_fields("held_out")
    assert report_names(papers, extract(papers.documents)["mentions"])["methods"] >= 0.80
