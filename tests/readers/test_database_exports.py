"""Invented exports in the manner of Ovid and CNKI."""

import pytest

STRATEGY = "Database: Ovid MEDLINE(R) <1946 to May 03, 2024>\nSearch Strategy:\n1  moths/ (2)\n\n"
OVID = {
    "tags": "<{n}>\nVN  - Ovid Technologies\nDB  - Ovid MEDLINE(R)\nUI  - 70{n}\nAU  - Verlund O\n"
    "AU  - Tamsk IR\nFA  - Verlund, Osk\nFA  - Tamsk, Ilo R\n"
    "TI  - Counting moths. [Review] [45 refs]\n"
    "SO  - Marsh Notes. 7(2):11-19, 2019 Mar.\nAB  - We count moths\nat night.\n"
    "DO  - https://dx.doi.org/10.5555/mn.{n}\n\n",
    "tags without a vendor": "<{n}. >\nAN  - 70{n}\nTI  - Counting moths.\nAU  - Verlund, Osk\n"
    "      Tamsk, Ilo R.\nSO  - Marsh Notes. Vol.7(2), 2019, pp. 11-19.\n"
    "AB  - We count moths at night.\nDO  - 10.5555/mn.{n}\n\n",
    "labels": "<{n}>\nUnique Identifier\n  70{n}\nTitle\n  Counting moths.\nSource\n"
    "  Marsh Notes. 7(2):11-19, 2019 Mar.\nAuthors\n  Verlund O; Tamsk IR.\nAuthors Full Name\n"
    "  Verlund, Osk; Tamsk, Ilo R.\nMeSH Subject Headings\n    Animals\n    *Moths\nAbstract\n"
    "  We count moths at night.\nDigital Object Identifier\n  https://dx.doi.org/10.5555/mn.{n}\n"
    "Link to the Ovid Full Text or citation:\nhttps://example.org/{n}\n\n",
    "labels, numbered": "{n}.\nTitle\n  Counting moths.\nAuthor\n  Verlund, Osk; Tamsk, Ilo R.\n"
    "Source\n  Marsh Notes. 7(2) (pp 11-19), 2019. Date of Publication: March 2019.\n"
    "Abstract\n  We count moths at night.\nDOI\n  10.5555/mn.{n}\n\n",
    "labels on the line": "<{n}>\nAccession Number: 70{n}\nTitle: Counting moths.\n"
    "Authors Full Name: Verlund, Osk; Tamsk, Ilo R.\nSource: Marsh Notes. 7(2):11-19, 2019 Mar.\n"
    "Abstract: We count moths at night.\nDOI: 10.5555/mn.{n}\n\n",
    "labels and a dash": "<{n}>\nAccession Number - 70{n}\nTitle - Counting moths.\n"
    "Author - Verlund, Osk; Tamsk, Ilo R.\nSource - Marsh Notes. 7(2):11-19, 2019 Mar.\n"
    "Abstract - We count moths at night.\nDOI - 10.5555/mn.{n}\n\n",
    "tags above": "<{n}>\nUI\n  70{n}\nTI\n  Counting moths.\nAU\n  Verlund, Osk; Tamsk, Ilo R.\n"
    "SO\n  Marsh Notes. 7(2):11-19, 2019 Mar.\nAB\n  We count moths at night.\n"
    "DO\n  10.5555/mn.{n}\n\n",
}
CNKI = {
    "refworks": "RT Journal Article\nSR 1\nA1 {names}\nT1 {title}\nJF 滨海研究\nYR 2019\nvo 12\n"
    "K1 盐沼;恢复\n AB {abstract}\nDS CNKI\n\n",
    "endnote": "%0 Journal Article\n%A {names}\n%T {title}\n%J 滨海研究\n%D 2019\n%K 盐沼;恢复\n"
    "%X {abstract}\n%W CNKI\n\n",
    "endnote on one line": "%0 Journal Article\n%A 温若岚 %A 欧阳澈\n%T {title}\n%J 滨海研究\n"
    "%D 2019\n%K 盐沼;恢复\n%X {abstract}\n%W CNKI\n\n",
    "noteexpress": "{{Reference Type}}: Journal Article\n{{Title}}: {title}\n{{Author}}: {names}\n"
    "{{Journal}}: 滨海研究\n{{Year}}: 2019\n{{Keywords}}: 盐沼;恢复\n{{Abstract}}: {abstract}\n\n",
    "its own": "SrcDatabase-来源库: 期刊\nTitle-题名: {title}\nAuthor-作者: {names}\n"
    "Source-文献来源: 滨海研究\nKeyword-关键词: 盐沼;;恢复\nSummary-摘要: {abstract}\n"
    "PubTime-发表时间: 2019-03-15\n\n",
    "ris": "TY  - JOUR\nAU  - {names}\nTI  - {title}\nJO  - 滨海研究\nPY  - 2019\n"
    "KW  - 盐沼；恢复\nAB  - {abstract}\nER  - \n\n",
    "bibtex": "@article{{k,\nauthor={{{names}}},\ntitle={{{title}}},\njournal={{滨海研究}},\n"
    "year={{2019}},\nkeywords={{盐沼；恢复}},\nabstract={{{abstract}}}\n}}\n",
    "jsonl": '{{"题名": "{title}", "作者": "{names}", "文献来源": "滨海研究", "年份": 2019, '
    '"关键词": "盐沼，恢复", "摘要": "{abstract}"}}\n',
}


@pytest.mark.parametrize("name", OVID)
@pytest.mark.parametrize("above", ["", STRATEGY])
def test_ovid(load, name, above):
    result = load(above + "".join(OVID[name].format(n=n) for n in (1, 2)))
    names = [[author.rstrip(".") for author in authors] for authors in result["authors"]]
    assert result["title", "abstract", "venue", "year", "doi"] == [
        ("Counting moths.", "We count moths at night.", "Marsh Notes", 2019, f"10.5555/mn.{n}")
        for n in (1, 2)
    ]
    assert [[name.replace("R.", "R") for name in each] for each in names] == [
        ["Osk Verlund", "Ilo R Tamsk"]
    ] * 2


@pytest.mark.parametrize("name", ["tags", "labels", "labels on the line"])
def test_the_parts_of_an_ovid_abstract_are_no_fields(load, name):
    content = OVID[name].format(n=1).replace("at night.", "at night.\nResult(s): Many.")
    assert load(content)["abstract"] == ["We count moths at night. Result(s): Many."]


def test_ovid_as_a_table(load):
    result = load(
        'UI,TI,AU,SO,AB\n701,Counting moths.,"Verlund O\n\nTamsk IR",'
        '"Marsh Notes. 7(2):11-19, 2019 Mar.",We count moths.\n'
    )
    assert result["authors", "venue", "year"] == [(["Verlund O", "Tamsk IR"], "Marsh Notes", 2019)]


@pytest.mark.parametrize("name", CNKI)
@pytest.mark.parametrize("joint", [";", "；", "，", "、", ","])
def test_cnki(load, name, joint):
    titles, abstract = ["盐沼的恢复", "统计飞蛾"], "在九处盐沼填平了旧排水沟。"
    names = f"温若岚{joint}欧阳澈{joint * (joint == ';')}"
    result = load(
        "".join(CNKI[name].format(names=names, title=t, abstract=abstract) for t in titles)
    )
    assert result["title", "abstract", "authors", "venue", "year", "keywords"] == [
        (title, abstract, ["温若岚", "欧阳澈"], "滨海研究", 2019, ["盐沼", "恢复"])
        for title in titles
    ]


@pytest.mark.parametrize(
    "content",
    [
        "TY  - JOUR\nTI  - Tides\nAB  – We time them.\nER  - \n",
        "TY  - JOUR\nTI  - Tides\nAB  - We time them.\nER  - \n".replace(" ", "\xa0"),
        "PMID- 1\nTI  - Tides\nAB  — We time them.\n",
        "PT J\nTI Tides\nAB\xa0We time them.\nER\n",
        "@misc{a,\n title = {Tides},\0\n abstract = {We time them.}\0\0\n}\n",
    ],
)
def test_an_export_that_another_program_has_retyped(load, content):
    assert load(content)["title", "abstract"] == [("Tides", "We time them.")]
