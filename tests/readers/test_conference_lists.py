import io
import json
import zipfile

import pytest

from paperhouse.transforms.readers import read
from paperhouse.transforms.readers.file_names import Edition, edition_in


def listed(*papers):
    return json.dumps([{"title": f"Tides {n}"} | paper for n, paper in enumerate(papers)])


def named(name, content):
    file = read(io.BytesIO(content.encode() if isinstance(content, str) else content), name=name)
    rows = [row for each in file.batches for row in each["venue", "year", "decision"].rows()]
    return rows, " ".join(file.notes)


def pairs(result):
    return [[tuple(pair.values()) for pair in each or ()] for each in result["affiliations"]]


@pytest.mark.parametrize(
    ("name", "edition"),
    [
        ("iclr2018.json.gz", ("ICLR", 2018)),
        ("NeurIPS-2026.txt", ("NeurIPS", 2026)),
        ("nips17_papers (1).csv", ("NeurIPS", 2017)),
        ("2024 CVPR abstracts part 12.xlsx", ("CVPR", 2024)),
        ("2026-05-04-icml2025.jsonl", ("ICML", 2025)),
        ("ICLR.cc_2024_Conference.json", ("ICLR", 2024)),
        ("iclr.2024.json", ("ICLR", 2024)),
        ("siggraph_asia2023.json", ("SIGGRAPH Asia", 2023)),
        ("3dv2025.json", ("3DV", 2025)),
        ("tmlr.jsonl", ("TMLR",)),
        ("iclr2017-2020.csv", ("ICLR",)),
        ("iclr2017-20.csv", ("ICLR",)),
        ("iclr2024_rejected.csv", ("ICLR", 2024, "Rejected")),
        ("icml2025-accepted-orals.txt", ("ICML", 2025, "Orals")),
        ("iclr2024_accepted_and_rejected.csv", ("ICLR", 2024)),
        ("iclr2024_submissions.csv", ("ICLR", 2024)),
        ("refs-for-icml2025.bib", None),
        ("iclr-vs-icml-2024.csv", None),
        ("tidecon2025.csv", None),
        ("rss.xml", None),
        ("2026-05-04.txt", None),
        ("", None),
    ],
)
def test_a_name_gives_an_edition_if_it_says_nothing_else(name, edition):
    assert edition_in(name) == (edition and Edition(*edition))


def test_a_name_fills_only_what_the_file_lacks():
    rows, notes = named("iclr2018.json", listed({"date": "2017-10-27"}, {"year": 2019}))
    assert rows == [("ICLR", 2018, None), ("ICLR", 2019, None)]
    assert "ICLR 2018 was taken from its name" in notes
    rows, notes = named("iclr2018.json", listed({"venue": "Tide Letters"}, {}))
    assert rows == [("Tide Letters", None, None), (None, None, None)]
    assert "ICLR" not in notes


def test_each_member_of_an_archive_has_its_own_edition():
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        archive.writestr("lists/iclr2018-rejected.json", listed({}))
        archive.writestr("lists/part2.json", listed({"status": "Oral"}))
    rows, _ = named("colm2024.zip", packed.getvalue())
    assert rows == [("ICLR", 2018, "Rejected"), ("COLM", 2024, "Oral")]


def test_a_status_is_a_decision_only_in_a_list_of_decisions(load):
    def decisions(*statuses):
        return load(listed(*({"status": each} for each in statuses)))["decision"]

    assert decisions("Workshop", "Active", "unread") == ["Workshop", "Active", None]
    assert decisions("Active", "Long", "doctoral thesis") == [None] * 3
    assert named("iclr2026.json", listed({"status": "Active"}))[0] == [("ICLR", 2026, "Active")]


def test_a_flag_is_a_decision(load):
    flags = listed({"accepted": True}, {"accepted": False}, {"accepted": "2018-01-29"})
    assert load(flags)["decision"] == ["Accepted", "Rejected", None]
    sheet = "title,Made it\nTides,yes\nMoths,No\n"
    assert load(sheet, mapping={"is_accepted": "Made it"})["decision"] == ["Accepted", "Rejected"]


def test_openreview_tells_a_rejection_by_its_venue_id(load):
    notes = [
        {"forum": "abcde1", "venue": "Submitted to ICLR 2025", "venueid": f"ICLR.cc/2025/{end}"}
        for end in ("Conference/Rejected_Submission", "Conference/Submission")
    ]
    assert load(listed(*notes))["decision"] == ["Rejected", "Submitted"]


def test_code_links_come_from_a_field_that_stays_in_extra(load):
    others = "[![icon](/icon.svg) 3 implementations](https://paperswithcode.com/paper/?id=1)"
    own = "https://github.com/tarn/tides"
    fields = [f"{others} + [![a](https://img.example/a.svg) tides]({own})", own[8:], "tarn/tides"]
    result = load(listed(*({"github": each} for each in [*fields, [own], others, "N/A", ""])))
    assert result["code_url"] == [own] * 4 + [None] * 3
    assert json.loads(result["extra"][1]) == {"github": own[8:]}


def test_map_names_the_field_for_code(load, refusal):
    sheet = "title,Artefact,code\nTides,https://example.org/tides,B12\n"
    assert load(sheet)["code_url"] == [None]
    assert load(sheet, mapping={"code_url": "Artefact"})["code_url"] == [
        "https://example.org/tides"
    ]
    nested = listed({"more": {"repo": "https://example.org/a"}})
    assert load(nested, mapping={"code_url": "more.repo"})["code_url"] == ["https://example.org/a"]
    assert "does not have" in refusal(sheet, mapping={"code_url": "Artifact"})


@pytest.mark.parametrize(
    "field",
    [
        "Tarn University;;Moth Lab+Wren &amp; Co",
        ["Tarn University", None, ["Moth Lab", "Wren & Co"]],
        "['Tarn University', '', 'Moth Lab+Wren & Co']",
    ],
)
def test_an_empty_affiliation_keeps_the_later_ones_in_line(load, field):
    result = load(listed({"author": "Ash, Ada;Bo Birch;Cy Cole", "aff": field}, {"aff": ";;"}))
    assert pairs(result) == [
        [("Ada Ash", "Tarn University"), ("Cy Cole", "Moth Lab"), ("Cy Cole", "Wren & Co")],
        [],
    ]


def test_addresses_that_are_not_by_author_get_no_author(load):
    papers = [
        {"authors": names, "affiliations": "Tarn; Wren"} for names in ("A A;B B", "A A;B B;C C")
    ]
    assert pairs(load(listed(*papers))) == [[(None, "Tarn"), (None, "Wren")]] * 2


def test_commas_part_affiliations_only_if_they_follow_the_authors(load):
    def first(*fields):
        papers = zip(("A A;B B", "A A;B B;C C"), fields, strict=True)
        return pairs(load(listed(*({"authors": a, "affiliations": f} for a, f in papers))))[0]

    assert first("Tarn, Wren", "Tarn, Tarn, Wren") == [("A A", "Tarn"), ("B B", "Wren")]
    assert first("Tarn, Norway", "Wren, Peru") == [(None, "Tarn, Norway")]


@pytest.mark.parametrize(
    "author",
    [
        {"fullname": "Ada Ash", "institution": "Tarn"},
        {"given": "Ada", "family": "Ash", "affiliation": [{"name": "Tarn"}]},
        {"author": {"display_name": "Ada Ash"}, "institutions": [{"display_name": "Tarn"}]},
        {"ForeName": "Ada", "LastName": "Ash", "AffiliationInfo": {"Affiliation": "Tarn"}},
    ],
)
def test_an_author_may_bring_an_affiliation(load, author):
    assert pairs(load(listed({"authors": [author]}))) == [[("Ada Ash", "Tarn")]]
