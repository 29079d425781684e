import io

import pypdfium2 as pdfium
import pytest

from paperhouse.transforms.pdf.bylines import names_in
from paperhouse.transforms.pdf.characters import readable, with_accents_placed

PRINTED = {
    "arxiv": {"arxiv_id": "2605.90001", "version": 2},
    "ieee": {"doi": "10.5555/thb.2026.12345"},
    "drawn across the columns": {"doi": "10.5555/thb.2026.12345"},
    "acm": {"doi": "10.5555/3500000.3500001"},
    "elsevier": {"doi": "10.5555/j.cpl.2026.101"},
}
WITH_KEYWORDS = ("ieee", "drawn across the columns", "springer", "elsevier")


def test_front_matter_is_read_in_any_layout(layout, typeset, records, paper):
    expected = {
        "title": paper.title,
        "authors": list(paper.authors),
        "abstract": paper.abstract,
        "keywords": ["tides", "wind", "forecasting"] if layout in WITH_KEYWORDS else None,
        **dict.fromkeys(["doi", "arxiv_id", "version"]),
        **PRINTED.get(layout, {}),
    }
    assert records(typeset(layout)).select(*expected).to_dicts() == [expected]


def test_passages_are_the_paragraphs_in_reading_order(layout, typeset, full_text, paper):
    passages = full_text(typeset(layout))["passages"]
    texts = [text for text in passages["text"] if "doi.org" not in text and "www." not in text]
    assert texts[0] == paper.abstract
    assert texts[-13:] == [*paper.paragraphs, paper.code]
    assert len(texts) <= 16
    assert "CCS CONCEPTS" not in passages["section"]
    assert passages["section"][0] in ("Abstract", None)
    assert passages["section"][-1].lower().endswith("results")
    assert passages["page"].is_sorted()
    assert passages["page"][-1] > 1


def test_a_paper_without_an_abstract_does_not_take_its_introduction(new_sheet, records, paper):
    sheet = new_sheet()
    sheet.centre(paper.title, "Times-Bold", 17, after=10)
    sheet.centre(", ".join(paper.authors), after=20)
    sheet.body(paper, ("I. Introduction", "II. Results"), "Times-Roman", 10)
    found = records(sheet.pdf()).select("title", "authors", "abstract")
    assert found.rows() == [(paper.title, list(paper.authors), None)]


def test_a_repositorys_cover_is_passed_over(new_sheet, typeset, records, paper):
    sheet = new_sheet()
    sheet.centre("The Open Archive of Ulmbach", "Helvetica", 24, after=30)
    sheet.flow("This copy is for the personal use of whoever has downloaded it from us. " * 5)
    covered = pdfium.PdfDocument(sheet.pdf())
    covered.import_pages(pdfium.PdfDocument(typeset()))
    covered.save(out := io.BytesIO())
    assert records(out.getvalue()).select("title", "abstract").rows() == [
        (paper.title, paper.abstract)
    ]


def test_a_structured_abstract_keeps_all_its_parts(new_sheet, records, paper):
    sheet = new_sheet()
    sheet.centre(paper.title, "Times-Bold", 17, after=10)
    sheet.centre(", ".join(paper.authors), after=20)
    sheet.flow("Abstract", "Times-Bold", 12, after=6)
    parts = {
        "Background": "Tides vary a lot.",
        "Methods": "We asked the wind.",
        "Results": "It knew the answer.",
    }
    for label, text in parts.items():
        sheet.flow(label, "Times-Bold", 11, after=2)
        sheet.flow(text, after=8)
    sheet.body(paper, ("Background", "Results"))
    assert records(sheet.pdf())["abstract"][0] == " ".join(map(" ".join, parts.items()))


def test_line_ends_break_neither_words_nor_addresses(new_sheet, records, full_text, paper):
    sheet = new_sheet()
    sheet.centre(paper.title, "Times-Bold", 17, after=10)
    sheet.centre("Abstract", "Times-Bold", 12, after=6)
    lines = [
        "For every small harbour on the coast, our new model pro-",
        "vides tomorrow's tides at any hour of the day, and is low-",
        "cost. Our code is available at https://github.com/example-",
        "lab/tides and the data are at https://example.org/harbours/",
        "tides.csv.",
    ]
    for row, line in enumerate(lines):
        sheet.put(line, 150, sheet.y + 12 * row)
    expected = (
        "For every small harbour on the coast, our new model provides tomorrow's tides at any hour"
        " of the day, and is low-cost. Our code is available at https://github.com/example-lab/tides"
        " and the data are at https://example.org/harbours/tides.csv."
    )
    assert records(sheet.pdf())["abstract"][0] == expected
    assert full_text(sheet.pdf())["passages"]["text"].to_list() == [expected]


@pytest.mark.parametrize(
    ("glyphs", "text"),
    [
        ("eﬃcient ﬂow", "efficient flow"),
        ("e\x1ecient \x1cnding", "efficient finding"),
        ("Herv´e G¨oran Jim´ınez", "Hervé Göran Jimínez"),
        ("Fran¸cois Mendonc¸a", "François Mendonça"),
        ("gen\ufffe", "gen-"),
        ("\ud835\udc65 and `code`", "𝑥 and `code`"),
    ],
)
def test_glyphs_become_letters(glyphs, text):
    assert readable(glyphs) == text


@pytest.mark.parametrize(
    ("glyphs", "columns", "text"),
    [
        ("Jan Grun ¨\r\nx", [0, 1, 2, 3, 4, 5, 6, 7, 8, 6, 0, 0, 0], "Jan Grün x"),
        ("Tel´ e Co ´", [0, 1, 2, 3, 3, 3, 4, 5, 6, 7, 1], "Télé Co"),
        ("Jose ´ Ash", [0, 1, 2, 3, 4, 3, 4, 5, 6, 7], "José Ash"),
        ("a ˜ b", [0, 1, 2, 3, 4], "a ˜ b"),
    ],
)
def test_a_stray_accent_goes_to_the_letter_under_it(glyphs, columns, text):
    placed = with_accents_placed(glyphs, lambda at: (columns[at], columns[at] + 1))
    assert len(placed) == len(glyphs)
    assert " ".join(map(readable, placed.split())) == text


@pytest.mark.parametrize(
    "lines",
    [
        ["Inés Varga^1, Osk van", "Verlund^2, Mei-", "Lin Q. Sample^1"],
        ["Inés Varga, Osk van Verlund, Senior", "Member, IEEE, and Mei-Lin Q. Sample"],
    ],
)
def test_a_byline_may_break_anywhere(new_sheet, records, paper, lines):
    sheet = new_sheet()
    sheet.centre(paper.title, "Times-Bold", 17, after=10)
    for line in lines:
        sheet.centre(line, "Times-Italic" if "IEEE" in line else "Times-Roman")
    sheet.y += 20
    sheet.flow(f"Abstract: {paper.abstract}")
    assert records(sheet.pdf())["authors"].to_list() == [list(paper.authors)]


def test_a_heading_at_the_top_of_a_page_is_no_running_head(new_sheet, full_text, paper):
    sheet = new_sheet()
    sheet.centre(paper.title, "Times-Bold", 17, after=10)
    sheet.flow(f"Abstract: {paper.abstract}")
    sheet.next_column()
    sheet.put("1", 108, 58, "Times-Bold", 12)
    sheet.put("Introduction", 126, 58, "Times-Bold", 12)
    sheet.flow(paper.paragraphs[0])
    assert full_text(sheet.pdf())["passages"]["section"][-1] == "1 Introduction"


@pytest.mark.parametrize(
    ("line", "names"),
    [
        ("INES VARGA, Ulmbach University, Port Sample", ["Ines Varga"]),
        ("I. Varga1,2* and O. de Verlund (he/him)", ["I. Varga", "O. de Verlund"]),
        ("Ines Varga, PhD; Osk Verlund, MD", ["Ines Varga", "Osk Verlund"]),
        ("Ines Varga ines@example.org", ["Ines Varga"]),
        ("BIN VERLUND, TU Ulmbach, Examplia", ["Bin Verlund"]),
        ("OSK VERLUND, Harbour Works", ["Osk Verlund"]),
        ("Anonymous Author(s)", []),
        ("Editors: Ines Varga and Osk Verlund", []),
    ],
)
def test_names_are_told_from_what_stands_beside_them(line, names):
    assert names_in(line) == names


@pytest.mark.parametrize(
    ("sentence", "status", "is_own"),
    [
        ("Our code is available at URL.", "available", True),
        ("Code: URL", "available", True),
        ("The code for all of the experiments can be found at URL.", "available", True),
        ("We release our models and code at URL.", "available", True),
        ("We open-source a toolkit for all this at URL.", "available", True),
        ("Our code will be released upon acceptance of this paper.", "promised", False),
        ("We use the official implementation from URL for this baseline.", None, False),
        ("Our code is based on the library at URL and little else.", None, False),
        ("All the images come from the collection at URL.", None, False),
    ],
)
def test_only_the_papers_own_code_counts(typeset, full_text, sentence, status, is_own):
    url = "https://github.com/example-lab/tides"
    found = full_text(typeset(code=sentence.replace("URL", url)))["full_texts"].row(0, named=True)
    assert (found["code_status"], found["code_url"]) == (status, url if is_own else None)
    assert [link["url"] for link in found["links"] or ()] == [url] * ("URL" in sentence)


def test_a_link_in_a_footnote_or_behind_a_word_is_the_papers_code(new_sheet, full_text, paper):
    def printed(sentence, footnotes=(), url=None):
        sheet = new_sheet()
        sheet.flow(paper.paragraphs[0], after=12)
        sheet.put(sentence, 108, sheet.y)
        for row, footnote in enumerate(footnotes):
            sheet.put(footnote, 108, 690 + 10 * row, size=8)
        return sheet.pdf(link=url and (url, 200, sheet.y))

    url = "https://github.com/example-lab/tide_net"
    others = "^1https://github.com/cited/kelp"
    pdfs = [
        printed("Our code is available in a public repository.^2", [others, f"^2{url}"]),
        printed("Our code is available right here, for everyone.", url=url),
        printed(f"Our code is available at {url.replace('_', ' ')}.", url=url),
    ]
    assert [full_text(each)["full_texts"]["code_url"][0] for each in pdfs] == [url] * 3
    unmarked = printed("We provide an implementation of Algorithm 1 in the appendix.", [others])
    assert full_text(unmarked)["full_texts"]["code_url"][0] is None
