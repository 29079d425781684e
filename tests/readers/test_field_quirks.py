"""Each way in which a producer splits, doubles or disguises a field, in each format that has it."""

# ruff: noqa: E501

import json

import pytest

MAIN = "Old ditches were filled in at nine marshes. The grass came back."
GROUP = "Committee on Tides, Ports and Harbours"


def ris(*lines):
    return "\n".join(["TY  - JOUR", *(f"{line[:2]}  - {line[3:]}" for line in lines), "ER  - \n"])


def medline(*lines):
    tagged = (line.split(" ", 1) for line in lines)
    return "PMID- 1\n" + "".join(f"{tag:<4}- {text}\n" for tag, text in tagged)


def wos(*lines):
    return "\n".join(["FN Web of Science", "VR 1.0", "PT J", *lines, "ER", "EF"])


def bibtex(kind="article", key="k", **fields):
    return f"@{kind}{{{key},\n" + "".join(f" {k} = {{{v}}},\n" for k, v in fields.items()) + "}\n"


def tree(**fields):
    return json.dumps([fields], indent=1)


def jats(meta, title="<article-title>Tides</article-title>"):
    return (
        '<article xmlns:mml="http://www.w3.org/1998/Math/MathML"><front><article-meta>'
        f"<title-group>{title}</title-group>{meta}</article-meta></front></article>"
    )


def pubmed(article, citation=""):
    return (
        f"<PubmedArticleSet><PubmedArticle><MedlineCitation><PMID>1</PMID><Article>{article}"
        f"</Article>{citation}</MedlineCitation></PubmedArticle></PubmedArticleSet>"
    )


SUBTITLED = [
    tree(title=["MothCam"], subtitle=["counting moths"]),
    tree(title="MothCam:", subtitle="counting moths"),
    tree(title="MothCam: counting moths", subtitle="Counting Moths"),
    tree(titles=[{"title": "counting moths", "titleType": "Subtitle"}, {"title": "MothCam"}]),
    bibtex(title="MothCam", subtitle="counting moths"),
    jats("", "<article-title>MothCam</article-title><subtitle>counting moths</subtitle>"),
    "Title,Subtitle\nMothCam,counting moths\n",
    "Title: MothCam\nSubtitle: counting moths\nAbstract: We count moths.\n",
    "<papers><paper><title>MothCam</title><subtitle>counting moths</subtitle></paper></papers>",
]
IN_ITS_OWN_LANGUAGE = [
    pubmed("<ArticleTitle>[Not Available].</ArticleTitle><VernacularTitle>Les marées</VernacularTitle>"),
    pubmed("<ArticleTitle/><VernacularTitle>Les marées</VernacularTitle>"),
    medline("TI [Not Available].", "TT Les marées"),
    ris("TI [Not Available].", "TT Les marées"),
    ris("T1 [Not Available].", "OT Les marées"),
    bibtex(origtitle="Les marées"),
    tree(title=[], **{"original-title": ["Les marées"]}),
    "Title,Original Title\n[Not Available],Les marées\n",
]  # fmt: skip
AMONG_OTHER_ABSTRACTS = [
    jats(f'<abstract abstract-type="teaser"><p>Grass!</p></abstract><abstract><p>{MAIN}</p></abstract>'),
    jats(f'<abstract><p>{MAIN}</p></abstract><abstract abstract-type="summary"><p>Lay.</p></abstract>'),
    jats(f"<abstract><title>Graphical abstract</title><p>A map.</p></abstract><abstract>{MAIN}</abstract>"),
    jats(f"<abstract><p>{MAIN}</p><sec><title>Graphical Abstract</title><p>A map.</p></sec></abstract>"),
    jats(f'<abstract><p>{MAIN}</p></abstract><trans-abstract xml:lang="fr"><p>Non.</p></trans-abstract>'),
    pubmed(
        f"<Abstract><AbstractText>{MAIN}</AbstractText><CopyrightInformation>© Press"
        "</CopyrightInformation></Abstract>",
        '<OtherAbstract Type="plain-language-summary"><AbstractText>Lay.</AbstractText></OtherAbstract>',
    ),
    pubmed("", f'<OtherAbstract Type="Publisher"><AbstractText>{MAIN}</AbstractText></OtherAbstract>'),
    ris("TI T", "AB Graphical abstract: A map.", f"AB {MAIN}"),
    ris("TI T", f"AB {MAIN}", "AB This article is licensed under a Creative Commons licence."),
    ris("TI T", "AB © 2020 Example Press. All rights reserved.", f"N2 {MAIN}"),
    ris("TI T", f"AB {MAIN}", f"AB {MAIN}"),
    f"@article{{k,\n abstract = {{Highlights: grass.}},\n abstract = {{{MAIN}}}\n}}",
    tree(title="T", abstract=[MAIN, "CC BY 4.0"]),
    json.dumps({"title": "T", "abstract": ["Graphical abstract A map.", MAIN]}),
    tree(title="T", abstract=[{"type": "teaser", "text": "Grass!"}, {"type": "main", "text": MAIN}]),
    tree(titles=[{"title": "T"}], descriptions=[
        {"description": "Funded by us.", "descriptionType": "Other"},
        {"description": MAIN, "descriptionType": "Abstract"}]),
    tree(title="T", abstract=f"<jats:p>{MAIN}</jats:p><jats:sec><jats:title>Graphical abstract"
         "</jats:title><jats:p>A map.</jats:p></jats:sec>"),
    '<records xmlns:dc="http://purl.org/dc/elements/1.1/"><record><dc:title>T</dc:title>'
    f"<dc:description>{MAIN}</dc:description><dc:description>Comment: 9 pages</dc:description>"
    "</record></records>",
]  # fmt: skip
WITH_A_GROUP = [
    bibtex(title="T", author=f"Verlund, Osk and {{{GROUP}}}"),
    ris("TI T", "AU Verlund, Osk", f"AU {GROUP}"),
    ris("TI T", "AU Verlund, Osk", f"AU {GROUP},"),
    medline("TI T", "FAU Verlund, Osk", f"CN {GROUP}"),
    wos("AF Verlund, Osk", f"CA {GROUP}", "TI T"),
    f"%0 Journal Article\n%T T\n%A Verlund, Osk\n%A {GROUP},\n",
    tree(title="T", author=[{"given": "Osk", "family": "Verlund"}, {"literal": GROUP}]),
    tree(title="T", author=[{"given": "Osk", "family": "Verlund"}, {"name": GROUP, "sequence": "additional"}]),
    tree(title="T", creators=[{"name": "Verlund, Osk"}, {"name": GROUP, "nameType": "Organizational"}]),
    f'Title,Authors\nT,"Verlund, Osk; {GROUP}"\n',
    f'Article Title,Authors,Group Authors\nT,"Verlund, Osk","{GROUP}"\n',
    pubmed(
        "<ArticleTitle>T</ArticleTitle><AuthorList><Author><LastName>Verlund</LastName><ForeName>"
        'Osk</ForeName></Author><Author ValidYN="N"><LastName>Wrong</LastName></Author>'
        f"<Author><CollectiveName>{GROUP}</CollectiveName></Author></AuthorList>"
    ),
    jats(
        '<contrib-group><contrib contrib-type="author"><name><surname>Verlund</surname><given-names>'
        f'Osk</given-names></name></contrib><contrib contrib-type="author"><collab>{GROUP}</collab>'
        '</contrib></contrib-group><contrib-group><contrib contrib-type="editor"><name><surname>'
        "Quarrel</surname></name></contrib></contrib-group>"
    ),
]  # fmt: skip
EARLY = [
    wos("TI T", "EA NOV 2023", "DA 2024-01-15"),
    "PT\tAF\tSO\tUT\tTI\tPY\tEA\tDA\nJ\tLee, A\tNotes\tW1\tT\t\tNOV 2023\t2024-01-15\n",
    "Article Title,Publication Year,Early Access Date,Date of Export\nT,,NOV 2023,2024-01-15\n",
    ris("TI T", "C6 NOV 2023"),
    bibtex(Title="T", EarlyAccessDate="NOV 2023", DA="2024-01-15"),
]
SQUARE = "<mml:math><mml:msup><mml:mi>x</mml:mi><mml:mn>2</mml:mn></mml:msup></mml:math>"
TEX = (
    r"<tex-math>\documentclass[12pt]{minimal}\usepackage{amsmath}"
    r"\begin{document}$$x^2$$\end{document}</tex-math>"
)
FORMULAS = [
    SQUARE,
    f"<inline-formula>{SQUARE}</inline-formula>",
    f"<inline-formula><alternatives>{TEX}{SQUARE}<inline-graphic/></alternatives></inline-formula>",
    r"\documentclass[12pt]{minimal} \usepackage{amsmath} \begin{document}$$x^2$$\end{document}",
]


@pytest.mark.parametrize("content", SUBTITLED)
def test_a_subtitle_joins_its_title(load, content):
    assert load(content)["title"] == ["MothCam: counting moths"]


@pytest.mark.parametrize("content", IN_ITS_OWN_LANGUAGE)
def test_a_title_only_in_its_own_language(load, content):
    assert load(content)["title"] == ["Les marées"]


@pytest.mark.parametrize("content", AMONG_OTHER_ABSTRACTS)
def test_the_main_abstract_is_taken_alone(load, content):
    assert load(content)["abstract"] == [MAIN]


def test_the_paragraphs_of_one_abstract_stay(load):
    parts = ["Comments on ditches are many.", "2020 was a wet year.", "Highlights of it follow."]
    assert load(ris("TI T", *(f"AB {part}" for part in parts)))["abstract"] == [" ".join(parts)]


@pytest.mark.parametrize("content", WITH_A_GROUP)
def test_a_group_is_one_author(load, content):
    assert load(content)["authors"] == [["Osk Verlund", GROUP]]


@pytest.mark.parametrize(
    "name", ["World Tide Organization, Europe", "Food and Moth Administration", GROUP]
)
def test_a_group_alone_is_neither_split_nor_turned(load, name):
    for content in (f'title,authors\nT,"{name}"\n', ris("TI T", f"AU {name}")):
        assert load(content)["authors"] == [[name]]


@pytest.mark.parametrize(
    "nobody",
    [
        "Anonymous",
        "[Anonymous]",
        "[No author name available]",
        "Anonymous authors",
        "et al.",
        "N/A",
    ],
)
def test_a_placeholder_is_no_author(load, nobody):
    for content in (
        f"title,authors\nT,{nobody}\n",
        ris("TI T", f"AU {nobody}"),
        wos(f"AU {nobody}", "TI T"),
        bibtex(title="T", author=nobody),
        json.dumps({"title": "T", "authors": [nobody]}),
    ):
        assert load(content)["authors"] == [None]
    assert load(tree(title="T", authors=["Ann Lee", nobody]))["authors"] == [["Ann Lee"]]


@pytest.mark.parametrize(
    "content",
    [
        medline("TI T", "FAU Smith, John Jr"),
        bibtex(title="T", author="Smith, Jr, John"),
        ris("TI T", "AU Smith, John, Jr"),
        tree(title="T", author=[{"given": "John", "family": "Smith", "suffix": "Jr"}]),
    ],
)
def test_a_suffix_ends_the_name(load, content):
    assert load(content)["authors"] == [["John Smith Jr"]]


@pytest.mark.parametrize("content", EARLY)
def test_early_access_gives_the_year(load, content):
    assert load(content)["year"] == [2023]


@pytest.mark.parametrize(
    "parent",
    [
        bibtex("proceedings", "WFS", title="Proceedings", booktitle="Field Sensors", year=2021),
        bibtex("proceedings", "wfs", title="Field Sensors", date="2021-05"),
        bibtex("proceedings", "wfs", title="Field Sensors", crossref="all")
        + bibtex("mvproceedings", "all", title="Series", year=2021, crossref="wfs"),
    ],
)
def test_bibtex_inherits_what_an_entry_lacks(load, parent):
    children = bibtex("inproceedings", "a", title="Tides", crossref="wfs")
    children += bibtex("inproceedings", "b", title="Moths", year=2022, crossref="wfs")
    children += bibtex("inproceedings", "c", title="Kilns", crossref="absent")
    for content in (children + parent, parent + children):
        rows = {title: rest for title, *rest in load(content)["title", "venue", "year"]}
        assert rows["Tides"] == ["Field Sensors", 2021]
        assert rows["Moths"] == ["Field Sensors", 2022]
        assert rows["Kilns"] == [None, None]


@pytest.mark.parametrize("formula", FORMULAS)
def test_a_formula_stands_once(load, formula):
    text = f"It grows as {formula} at most."
    for content in (
        jats(f"<abstract><p>{text}</p></abstract>"),
        tree(title="T", abstract=text.replace("<inline", "<jats:inline").replace("</inline", "</jats:inline")),
        ris("TI T", f"AB {text}"),
        bibtex(title="T", abstract=text),
    ):  # fmt: skip
        assert load(content)["abstract"] == ["It grows as x² at most."]


def test_a_footnote_is_no_part_of_a_title(load):
    title = '<article-title>Tides<xref ref-type="fn" rid="n"><sup>†</sup></xref></article-title>'
    assert load(jats("", title))["title"] == ["Tides"]


@pytest.mark.parametrize(
    "debris",
    [
        "{} [ABSTRACT FROM AUTHOR] Copyright of Marsh Notes is the property of Example Press.",
        "{} (PsycInfo Database Record (c) 2020 APA, all rights reserved)",
        "{} Graphical abstract: [Figure not available: see fulltext.]",
        "{} (ABSTRACT TRUNCATED AT 250 WORDS)",
        "<AbstractText>{}</AbstractText><CopyrightInformation>© Press</CopyrightInformation>",
        "&lt;p&gt;{}&lt;/p&gt;",
        "<![CDATA[{}]]>",
        "<ns4:p>{}</ns4:p>",
    ],
)
def test_an_exporters_debris_is_dropped(load, debris):
    assert load(ris("TI T", f"AB {debris.format(MAIN)}"))["abstract"] == [MAIN]


@pytest.mark.parametrize(
    ("broken", "whole"),
    [
        ("pro-\nvides", "provides"),
        ("pro- vides", "provides"),
        ("pro\xad\nvides", "provides"),
        ("Lepidop-\ntera", "Lepidoptera"),
        ("low-\ncost", "low-cost"),
        ("state-of-\nthe-art", "state-of-the-art"),
        ("GPT-\nbased", "GPT-based"),
        ("non-\nGaussian", "non-Gaussian"),
        ("pre-\nand post-training", "pre- and post-training"),
        ("in- and outdoor", "in- and outdoor"),
    ],
)
def test_a_word_broken_at_a_line_end(load, broken, whole):
    text = "We see that it {} counts.".format
    for content in (
        tree(title="T", abstract=text(broken)),
        ris("TI T", f"AB {text(broken)}"),
        bibtex(title="T", abstract=text(broken)),
        f'title,abstract\nT,"{text(broken)}"\n',
        f"Title: T\nAbstract: {text(broken)}\n",
        jats(f"<abstract>{text(broken)}</abstract>"),
    ):
        assert load(content)["abstract"] == [text(whole)]


def test_a_title_broken_at_a_line_end(load):
    result = load(
        "Counting the moths of forty farms with low-\ncost cameras\n\nAbstract\n"
        "We present a model that gives nightly counts\nof moths from the pictures of forty traps,\n"
        "and it does well.\n"
    )
    assert result["title"] == ["Counting the moths of forty farms with low-cost cameras"]


SICI = "10.5555/(sici)1097-4571(199806)49:8<693::aid-asi4>3.0.co;2-0"


@pytest.mark.parametrize(
    ("column", "written", "field", "value"),
    [
        ("arxiv_id", "math.GT/0309136", "arxiv_id", "math/0309136"),
        ("id", "cond-mat.str-el/0309136v2", "arxiv_id", "cond-mat/0309136"),
        ("url", "https://arxiv.org/abs/math.GT/0309136v1", "arxiv_id", "math/0309136"),
        ("doi", "10.48550/arXiv.math/0309136", "arxiv_id", "math/0309136"),
        ("url", "https://example.org/doi/10.5555/x.1/abstract", "doi", "10.5555/x.1"),
        ("url", "https://example.org/doi/10.5555/x.1/full", "doi", "10.5555/x.1"),
        ("url", "https://example.org/doi/epdf/10.5555/x.1#sec2", "doi", "10.5555/x.1"),
        ("doi", "10.5555/x.1?via=ihub", "doi", "10.5555/x.1"),
        ("doi", "https://doi.org/10.5555/x.1?via%3Dihub", "doi", "10.5555/x.1"),
        ("doi", "10.5555/full", "doi", "10.5555/full"),
        ("doi", "10.1000.10/123456", "doi", "10.1000.10/123456"),
        ("doi", "10.978.86123/45678", "doi", "10.978.86123/45678"),
        ("url", f"https://doi.org/{SICI}", "doi", SICI),
        ("url", f"https://doi.org/{SICI}", "url", f"https://doi.org/{SICI}"),
    ],
)
def test_an_id_has_one_spelling(load, column, written, field, value):
    assert load(json.dumps({"title": "T", column: written}))[field] == [value]


def test_what_pubmed_marks_as_no_doi_is_none(load):
    assert load(medline("TI T", "LID 10.5555/pii [pii]", "LID 10.5555/a [doi]"))["doi"] == [
        "10.5555/a"
    ]
    places = '<ELocationID EIdType="doi" ValidYN="N">10.5555/wrong</ELocationID>'
    places += '<ELocationID EIdType="doi" ValidYN="Y">10.5555/a</ELocationID>'
    assert load(pubmed(f"<ArticleTitle>T</ArticleTitle>{places}"))["doi"] == ["10.5555/a"]


def test_a_book_chapter_has_its_books_year(load):
    result = load(
        "<PubmedArticleSet><PubmedBookArticle><BookDocument><PMID>1</PMID><Book><BookTitle>Shores"
        '</BookTitle><PubDate><Year>2018</Year></PubDate><AuthorList Type="editors"><Author>'
        "<LastName>Quarrel</LastName></Author></AuthorList></Book><ArticleTitle>Tides"
        "</ArticleTitle></BookDocument></PubmedBookArticle></PubmedArticleSet>"
    )
    assert result["title", "year", "authors"] == [("Tides", 2018, None)]


def test_crossrefs_deposit_date_is_no_publication_date(load):
    dated = {"issued": {"date-parts": [[2003]]}, "created": {"date-parts": [[2003, 7, 3]]}}
    assert load(tree(title=["T"], **dated))["year", "published_on"] == [(2003, None)]


def test_date_parts_may_be_floats(load):
    result = load('[{"title": "T", "issued": {"date-parts": [[2021.0, 6.0, 3.0]]}}]')
    assert str(result["published_on"][0]) == "2021-06-03"


def test_html_round_a_list_of_authors(load):
    result = load('title,authors\nT,"<b>Verlund, O., Tamsk, I.</b>&nbsp;"\n')
    assert result["authors"] == [["O. Verlund", "I. Tamsk"]]


def test_mathml_beside_its_own_tex_is_dropped(load):
    formula = (
        "$$x_a$$ <mml:math><mml:msub><mml:mi>x</mml:mi><mml:mi>a</mml:mi></mml:msub></mml:math>"
    )
    assert load(f"title,year\nOn {formula} tides,2024\n")["title"] == ["On $$x_a$$ tides"]


def test_an_arxiv_id_with_a_decimal_comma(load):
    assert load("title;arxiv id\nTides;2602,90020\n")["arxiv_id"] == ["2602.90020"]
