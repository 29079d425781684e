import json

import pytest

GOOD = '{"id": "a", "title": "Tides", "summary": "Slow."}'


@pytest.mark.parametrize("broken", ['{"title": "Mo', "[1, 2]", "42", "null", "oops", GOOD + GOOD])
@pytest.mark.parametrize("place", [0, 1, 2])
def test_one_broken_line_is_one_error(load, broken, place):
    lines = [GOOD, GOOD]
    lines.insert(place, broken)
    result = load("\n\n".join(lines))
    assert result["line", "raw_text"] == list(zip([1, 3, 5], lines, strict=True))
    assert [error is not None for error in result["error"]] == [n == place for n in range(3)]


def test_a_field_that_one_late_line_has_is_kept(load):
    result = load("\n".join([GOOD] * 99 + ['{"title": "Moths", "stars": {"n": 3}}', GOOD]))
    assert json.loads(result["extra"][99]) == {"stars": {"n": 3}}


def test_numbers_keep_their_spelling_and_half_characters_do_no_harm(load):
    result = load(
        '{"id": 2401.10000, "title": "A \\ud83d"}\n{"id": 7, "title": "B \\ud83d\\ude00"}'
    )
    assert result["source_id", "title"] == [("2401.10000", "A \ufffd"), ("7", "B 😀")]


def test_every_item_of_the_list_is_a_record(load):
    result = load(f'{{"papers": [{GOOD}, {{"id": "b"}}, 5]}}')
    assert result["source_id"] == ["a", "b", None]
    assert "not a JSON object" in result["error"][2]


@pytest.mark.parametrize(
    "reply",
    [
        "[]",
        '{"notes": [], "count": 0}',
        '{"meta": {"count": 0}, "results": [], "group_by": []}',
        '{"status": "ok", "message": {"items": []}}',
        '<feed xmlns="http://www.w3.org/2005/Atom"><title>Query</title></feed>',
        '<OAI-PMH><error code="noRecordsMatch"/></OAI-PMH>',
        "title,abstract\n",
    ],
)
def test_a_reply_without_papers_gives_no_records(load, reply):
    assert load(reply)["position"] == []


def test_openreview_reviews_and_decision(load):
    replies = [
        {"content": {"title": {"value": "Review"}, "rating": {"value": "6: fair, on the whole"}}},
        {"content": {"rating": {"value": 8}}},
        {"content": {"decision": {"value": "Accept (Poster)"}}},
    ]
    content = {"title": {"value": "Tides"}, "venue": {"value": "ICLR 2025 Poster"}}
    note = {"forum": "aaTide01", "version": 2, "content": content, "details": {"replies": replies}}
    result = load(json.dumps({"notes": [note]}))
    assert result["openreview_id", "venue", "year", "decision", "review_scores", "version"] == [
        ("aaTide01", "ICLR", 2025, "Accept (Poster)", [6.0, 8.0], None)
    ]


def test_envelopes_give_venue_and_year(load):
    result = load(
        f'{{"ICML 2025": [{GOOD}], "x": {{"venue": "UAI", "year": 2020, "papers": [{GOOD}]}}}}'
    )
    assert result["venue", "year"] == [("ICML", 2025), ("UAI", 2020)]


def test_a_list_of_bare_abstracts(load):
    text = "Light traps fitted with cheap cameras can count moths all night long. " * 2
    assert load(json.dumps([text, text]))["abstract"] == [text.strip()] * 2


def test_xml_with_named_entities_and_a_remote_dtd(load):
    result = load(
        '<?xml version="1.0" encoding="ISO-8859-1"?><!DOCTYPE dblp SYSTEM "absent.dtd"><dblp>'
        "<article><title>R&D in M&uuml;nster &amp; <i>Ghent</i></title></article></dblp>"
    )
    assert result["title"] == ["R&D in Münster & Ghent"]


def test_xml_entities_are_never_expanded(refusal, tmp_path):
    (tmp_path / "other.txt").write_text("private")
    doctype = f'<!DOCTYPE feed [<!ENTITY x SYSTEM "{(tmp_path / "other.txt").as_uri()}">]>'
    assert "entities" in refusal(f"{doctype}<feed><entry><title>&x;</title></entry></feed>")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('[\n\n{"title": "Mo', "line 3"),
        ('{"error": "Too many requests"}', "no field looks like"),
        ("<feed><entry><title>Tid", "not well-formed"),
    ],
)
def test_broken_documents_are_refused_with_the_cause(refusal, text, cause):
    assert cause in refusal(text)


@pytest.mark.parametrize("around", ["```json\n{}\n```\n", "// exported in May\n{}"])
def test_json_in_a_fence_or_under_a_comment(load, around):
    assert load(around.format(f"[\n{GOOD}\n]"))["title", "error"] == [("Tides", None)]
