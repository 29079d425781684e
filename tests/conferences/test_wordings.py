import polars as pl

from paperhouse.transforms.decisions import outcome
from paperhouse.transforms.institutions import institution

DECISIONS = {
    "Accept (Poster)": "poster",
    "accept-oral": "oral",
    "Accept: notable-top-25%": "spotlight",
    "Top-5%": "oral",
    "Long Main": "accepted",
    "Conditional Accept": "accepted",
    "Accept (Findings)": "findings",
    "Invite to Workshop Track": "workshop",
    "Reject (invite to workshop)": "workshop",
    "Desk_Rejected_Submission": "rejected",
    "Not accepted": "rejected",
    "Withdrawn Submission": "withdrawn",
    "Active": "pending",
    "Not yet accepted": "pending",
    "Accept with minor revisions": "accepted",
    "Major revision": "pending",
    "Include": None,
    "Exclude: no full text": None,
    "Temporal": None,
}
AFFILIATIONS = {
    "Dept. of Tides, The Tarn University, 12 Quay St, Norway. ada@example.org": "Tarn University",
    "Institute of Moths, Wren Academy of Sciences": "Wren Academy of Sciences",
    "Tarn University, Tarn University": "Tarn University",
    "Tarn University - North Quay (TU)": "Tarn University",
    "Moth Lab Co., Ltd.": "Moth Lab",
    "EECS Department, University of California Berkeley": "University of California, Berkeley",
    "University of California, San Diego": "University of California, San Diego",
    "Research, Google": "Google",
    "MIT": "Massachusetts Institute of Technology",
    "Meta Materials": "Meta Materials",
    "Department of Computer Science": None,
    "Independent Researcher": None,
}


def test_decisions_have_standard_outcomes():
    found = pl.DataFrame({"decision": list(DECISIONS)}).with_columns(to=outcome(pl.col("decision")))
    assert dict(found.iter_rows()) == DECISIONS


def test_an_affiliation_names_its_institution():
    assert {each: institution(each) for each in AFFILIATIONS} == AFFILIATIONS
