"""Files that scripts and spreadsheets leave behind. All the papers are invented."""

import json

import pytest

PAPERS = [
    {
        "title": f"Counting {thing} cheaply",
        "abstract": f"We count {thing} with cheap cameras on nine farms. Rain and spiders spoil "
        "about one frame in twelve so the detector learns to pass over them.",
    }
    for thing in ("moths", "bats", "voles")
]
PAIRS = [tuple(paper.values()) for paper in PAPERS]
ROWS = "".join(f"{title},{abstract}\n" for title, abstract in PAIRS)


@pytest.mark.parametrize(
    "names", [("title", "abs"), ("name", "content"), ("Title (English)", "abstract_clean")]
)
def test_likely_names_are_taken_and_noted(load, names):
    lines = "\n".join(json.dumps(dict(zip(names, pair, strict=True))) for pair in PAIRS)
    for text in (",".join(names) + "\n" + ROWS, lines):
        result = load(text)
        assert result["title", "abstract"] == PAIRS
        assert "--map abstract=" in result.notes


def test_a_link_or_a_note_is_no_abstract(load):
    text = f"title,abs,notes\nMoths,https://arxiv.org/abs/2403.00001,{PAIRS[0][1]}\n"
    assert load(text)["abstract", "arxiv_id"] == [(None, "2403.00001")]


def test_a_row_of_totals_is_set_aside(load):
    errors = load(f"title,abstract\n{ROWS}Total recall,\nTotal,3\n")["error"]
    assert errors == [None] * 4 + ["it is a row of totals"]


@pytest.mark.parametrize(
    "text",
    [
        json.dumps(dict(PAIRS)),
        json.dumps(PAIRS),
        json.dumps(PAPERS, indent=1).replace("}\n]", "},\n]"),
        str(PAPERS),
        "\n".join(map(str, PAPERS)),
    ],
)
def test_other_shapes_of_json(load, text):
    assert load(text)["title", "abstract"] == PAIRS


@pytest.mark.parametrize("indent", [None, 2])
@pytest.mark.parametrize("document", [PAPERS, {"year": 2024, "papers": PAPERS}])
@pytest.mark.parametrize("fault", ['"bats"', "\\alpha"])
def test_a_fault_in_a_json_list_costs_one_record(load, document, indent, fault):
    result = load(json.dumps(document, indent=indent).replace("count bats", fault))
    assert result["title"] == [PAIRS[0][0], None, PAIRS[2][0]]
    assert fault in result["raw_text"][1]
    assert "not valid JSON" in result["error"][1]
    assert result["year"][0] == (None if document is PAPERS else 2024)


def test_a_cut_off_json_list_keeps_its_whole_records(load):
    result = load(json.dumps(PAPERS, indent=2)[:-40])
    assert result["line", "title"] == [(2, PAIRS[0][0]), (6, PAIRS[1][0]), (10, None)]
    assert "line 12" in result["error"][2]


def test_less_than_in_xml(load):
    text = "<papers><paper><title>p < 0.05 or <![CDATA[<1]]></title></paper></papers>"
    assert load(text)["title"] == ["p < 0.05 or <1"]


def test_a_venue_gives_a_missing_year(load):
    text = "title,venue,year\nA,ICML 2025,\nB,ICML 2025,2024\nC,arXiv:2012.00001,\n"
    assert load(text)["year"] == [2025, 2024, None]


@pytest.mark.parametrize("encoding", ["mac-roman", "cp1252"])
def test_spreadsheet_encodings(load, encoding):
    title = "Gödel’s “naïve” moths of 1950–60"
    text = f"title,abstract\n{title},{PAIRS[0][1]}\n"
    assert load(text.encode(encoding))["title"] == [title]


def test_the_lead_in_of_an_arxiv_feed_goes(load):
    text = f"arXiv:2403.00001v1 Announce Type: new \nAbstract: {PAIRS[0][1]}"
    assert load(json.dumps({"title": "Moths", "description": text}))["abstract"] == [PAIRS[0][1]]


def test_colour_codes_inside_json_go(load):
    assert load(json.dumps({"title": "\x1b[1;32mMoths\x1b[0m"}))["title"] == ["Moths"]
