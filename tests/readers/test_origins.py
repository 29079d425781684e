"""A record of a JSON or XML file has its line, and its text as it stands there."""

import json

import pytest

from paperhouse.transforms.readers import text_blocks

PAPERS = [
    {"title": f'Tide {n} "{{" \\', "authors": [{"name": "Zoë"}], "abstract": "Fog }. " * 20}
    for n in range(6)
]


@pytest.mark.parametrize("indent", [None, 2, "\t"])
@pytest.mark.parametrize(
    "wrap",
    [
        lambda papers: [papers],
        lambda papers: [{"meta": {"page": 1}, "results": papers}],
        lambda papers: [{f"id{n}": paper for n, paper in enumerate(papers)}],
        lambda papers: [papers[:2], papers[2:]],
    ],
)
def test_json(load, wrap, indent):
    text = "\n// next {\n".join(json.dumps(each, indent=indent) for each in wrap(PAPERS))
    rows = load(text, format="json")["line", "raw_text"]
    assert [json.loads(raw) for _, raw in rows] == PAPERS
    assert [line for line, _ in rows] == [
        text[: text.index(raw)].count("\n") + 1 for _, raw in rows
    ]


@pytest.mark.parametrize("tag", ["record", "x:record", "study"])
def test_xml(load, tag, monkeypatch):
    monkeypatch.setattr(text_blocks, "BLOCK_SIZE", 97)
    records = [
        f"<{tag} n='{n}>'\n>\n <title></title><br/><!-- </{tag}> -->\n <abstract>R&D &eacute; p < 1"
        f"<![CDATA[<b>]]> {'fog ' * 99}</abstract></{tag} >"
        for n in range(300)
    ]
    text = '<?xml version="1.0"\n?>\n<all xmlns:x="urn:x">\n' + "\n".join(records) + "</all>"
    assert load(text)["line", "raw_text"] == [(4 + 4 * n, raw) for n, raw in enumerate(records)]


@pytest.mark.parametrize("indent", [None, 2])
def test_a_list_that_is_cut_off_anywhere_says_so(load, indent):
    papers = [{"title": f"Tide {n}", "authors": [{"name": "Zoë"}], "year": 2026} for n in range(3)]
    text = json.dumps(papers, indent=indent)
    for end in range(text.rindex('"year"') - 30, len(text), 3):
        assert "It is cut off in line" in load(text[:end], format="json").notes, end
    for number in range(3):
        assert "cut off" not in load(text.replace(f'{number}",', f'{number}"'), format="json").notes
