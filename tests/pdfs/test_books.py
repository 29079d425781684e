import io
import zipfile
from xml.sax.saxutils import escape

import pytest

from paperhouse.transforms.options import RefusedFileError

SUBJECTS = ["Tides", "Buoys", "Cranes", "Ferries", "Gulls", "Anchors", "Nets", "Pilots"]
AUTHORS = ["Ines Varga", "Osk Verlund"]
PLACE = "Department of Tides, Ulmbach University, Examplia"
PAPERS = [
    (
        f"Counting the {subject} of Small Harbours with Cheap Cameras and a Little Patience",
        f"We count {subject.lower()} in small harbours, where nobody has the time to do so by hand."
        + f" Our cameras see {subject.lower()} by day and by night, and make few mistakes." * 6,
    )
    for subject in SUBJECTS
]


def book(sheet, *, names=True, titles=True):
    sheet.flow("ExampleConf 2026", "Helvetica-Bold", 24, centred=True, after=8)
    if names:
        sheet.flow("Book of Abstracts", "Helvetica-Bold", 18, centred=True, after=8)
        sheet.next_column()
        sheet.flow("Welcome", "Helvetica-Bold", 14, after=8)
        sheet.flow(
            "We are glad that so many of you have come to the coast this year. " * 5, after=8
        )
    for number, (title, abstract) in enumerate(PAPERS):
        if names and number % 4 == 0:
            sheet.flow(f"Session {number // 4 + 1}", "Helvetica-Bold", 14, after=8)
        if titles:
            sheet.y = sheet.bottom + 1 if sheet.y > sheet.bottom - 40 else sheet.y
            sheet.flow(title, "Times-Bold", 11, after=3)
        if names:
            sheet.flow("Ines Varga^1, Osk Verlund^2", "Times-Italic")
            sheet.flow(f"^1{PLACE}", size=8, after=4)
        sheet.flow(abstract, after=14)
    return sheet.pdf()


def word_file(paragraphs):
    namespace = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
    looks = {
        "heading": ('<w:pStyle w:val="Heading1"/>', ""),
        "bold": ("", "<w:b/>"),
        "italic": ("", "<w:i/>"),
        "": ("", ""),
    }
    body = "".join(
        "<w:p><w:pPr>{}</w:pPr><w:r><w:rPr>{}</w:rPr>".format(*looks[look])
        + f"<w:t>{escape(text)}</w:t></w:r></w:p>"
        for look, text in paragraphs
    )
    with zipfile.ZipFile(out := io.BytesIO(), "w") as archive:
        archive.writestr(
            "word/document.xml", f"<w:document {namespace}><w:body>{body}</w:body></w:document>"
        )
    return out.getvalue()


def web_page(entry):
    entries = "".join(entry.format(title=title, abstract=abstract) for title, abstract in PAPERS)
    return (
        "<!-- saved from url=(0023)https://example.org/abs -->\n"
        "<!DOCTYPE html><html><head><title>Papers</title><script>let a = 1;</script></head><body>"
        '<nav><a href="/">Home</a></nav><h1>ExampleConf 2026</h1>'
        f"{entries}<footer>All rights reserved by the organisers.</footer></body></html>"
    ).encode()


BOOKS = {
    "pdf": lambda new_sheet: book(new_sheet()),
    "pdf in columns": lambda new_sheet: book(new_sheet(2)),
    "word": lambda _: word_file(
        [("heading", "ExampleConf 2026")]
        + [
            paragraph
            for title, abstract in PAPERS
            for paragraph in (
                ("bold", title),
                ("", ", ".join(AUTHORS)),
                ("italic", PLACE),
                ("", abstract),
            )
        ]
    ),
    "headings": lambda _: web_page(
        "<h3>{title}</h3><p>Ines Varga<sup>1</sup>, Osk Verlund<sup>1,2</sup>"
        f"<br><i>{PLACE}</i></p><p>{{abstract}}</p>"
    ),
    "cards": lambda _: web_page(
        '<div><a href="/paper/1"><b>{title}</b></a><div>Ines Varga · Osk Verlund</div>'
        "<details><summary>Abstract</summary>\n  {abstract}\n</details><button>Like</button></div>"
    ),
    "list": lambda _: web_page(
        "<ul><li><strong>{title}</strong><br>Ines Varga, Osk Verlund<br>{abstract}</li></ul>"
    ),
    "table": lambda _: web_page(
        "<table><tr><td><b>{title}</b><br>Ines Varga, Osk Verlund</td></tr>"
        "<tr><td><p>{abstract}</p></td></tr></table>"
    ),
}


@pytest.mark.parametrize("kind", BOOKS)
def test_a_book_of_abstracts_is_many_records(kind, new_sheet, records):
    found = records(BOOKS[kind](new_sheet))
    assert found.select("title", "abstract").rows() == PAPERS
    assert found.select("authors", "venue", "year").rows() == [(AUTHORS, "ExampleConf", 2026)] * 8
    assert found["pdf_member"].count() == 0


@pytest.mark.parametrize("titles", [True, False])
def test_a_printed_list_needs_neither_names_nor_titles(new_sheet, records, titles):
    found = records(book(new_sheet(), names=False, titles=titles))
    expected = [(title if titles else None, abstract) for title, abstract in PAPERS]
    assert found.select("title", "abstract").rows() == expected


def test_a_printed_programme_loses_neither_an_entry_nor_a_name(new_sheet, records):
    crowd = [f"Ines {subject}-Varga" for subject in SUBJECTS]
    bylines = [" (Port Sample); ".join(crowd), "the harbour master", *[", ".join(crowd)] * 6]
    sheet = new_sheet()
    for number, ((title, abstract), names) in enumerate(zip(PAPERS, bylines, strict=True)):
        sheet.flow(f"P-{number + 101} {title}", "Times-Bold", 11, after=3)
        sheet.flow(names, "Times-Italic", after=6)
        sheet.flow(abstract, after=14)
    found = records(sheet.pdf())
    assert found.select("title", "abstract").rows() == PAPERS
    assert found["authors"].to_list() == [crowd, None, *[crowd] * 6]


@pytest.mark.parametrize("is_labelled", [True, False])
def test_a_printed_list_in_another_order_is_not_one_paper(new_sheet, records, is_labelled):
    sheet = new_sheet()
    sheet.flow("ExampleConf 2026", "Helvetica-Bold", 24, after=8)
    for title, abstract in PAPERS:
        if is_labelled:
            for line in (f"Title: {title}", f"Authors: {', '.join(AUTHORS)}"):
                sheet.flow(line, size=9, after=6)
        else:
            sheet.flow(", ".join(AUTHORS), "Times-Bold", after=6)
            sheet.flow(title, "Times-Italic", after=6)
        sheet.flow("Abstract: " * is_labelled + abstract, after=14)
    assert records(sheet.pdf()).select("title", "abstract").rows() == PAPERS


def test_sections_with_lettered_parts_are_no_entries(new_sheet, records, paper):
    sheet = new_sheet()
    sheet.centre(paper.title, "Times-Bold", 17, after=10)
    sheet.flow(f"Abstract: {paper.abstract}", after=12)
    for number, (_, text) in zip(["I", "II", "III"], PAPERS, strict=False):
        sheet.flow(f"{number}. THE HARBOUR", "Times-Bold", 11, after=8)
        sheet.flow("A. Small Boats", "Times-Italic", after=8)
        sheet.flow(text, after=12)
    assert records(sheet.pdf())["title"].to_list() == [paper.title]


def test_times_and_references_are_no_part_of_an_abstract(records):
    page = web_page(
        "<p>9:00 - 9:20, Room B</p><h3>{title}</h3><p>E-mail: a@example.org</p><p>{abstract}</p>"
        "<p>Keywords: tides</p><p><b>References</b></p><p>[1] A. Nobody. On kelp. 2019.</p>"
    )
    found = records(page.replace(b"</head>", b""))
    assert found.select("title", "abstract", "keywords").rows() == [
        (*paper, ["tides"]) for paper in PAPERS
    ]


def test_a_manuscript_in_word_is_one_record(records):
    (title, abstract), *others = PAPERS
    front = [("heading", title), ("", ", ".join(AUTHORS)), ("bold", "Abstract"), ("", abstract)]
    body = [("bold", "1. Introduction"), *(("", text) for _, text in others)]
    found = records(word_file(front + body))
    assert found.select("title", "authors", "abstract").rows() == [(title, AUTHORS, abstract)]


def test_the_user_can_say_which_it_is(new_sheet, typeset, records):
    assert len(records(book(new_sheet()), format="pdf-paper")) == 1
    assert records(typeset(), format="pdf-book")["pdf_member"].count() == 0


def test_one_papers_web_page_is_read_from_its_citation_tags(records):
    title, abstract = PAPERS[0]
    tags = [
        ("title", title),
        ("author", "Varga, Ines"),
        ("author", "Verlund, Osk"),
        ("arxiv_id", "2605.90001"),
        ("date", "2026/05/04"),
    ]
    head = "".join(f'<meta name="citation_{name}" content="{value}">' for name, value in tags)
    page = f'<html><head>{head}</head><p class="abstract"><b>Abstract:</b> {abstract}</p></html>'
    found = records(page.encode()).select("title", "abstract", "authors", "arxiv_id", "year")
    assert found.rows() == [(title, abstract, AUTHORS, "2605.90001", 2026)]


def test_a_login_page_under_a_pdfs_name_is_refused(records):
    with pytest.raises(RefusedFileError, match="web page under a PDF's name"):
        records(BOOKS["headings"](None), "paper.pdf")
