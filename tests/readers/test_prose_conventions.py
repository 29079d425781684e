"""The headings, separators and counters that producers make up. All the papers are invented."""

import textwrap

import pytest

ABSTRACTS = [
    f"We count {thing} with cheap cameras on nine farms. Rain and spiders spoil about one frame in "
    "twelve, so the detector learns to pass over them, and it costs a tenth as much as people do."
    for thing in ("moths", "bats", "voles", "wrens")
]
BODY = "\n\n".join(ABSTRACTS)
HEADING = "ICML 2025 Papers\n\n"
EXPECTED = [(None, text, "ICML", 2025) for text in ABSTRACTS]
COLUMNS = ("title", "abstract", "venue", "year")


@pytest.mark.parametrize(
    "heading",
    [
        "ICML 2025 — Oral Presentations",
        "ICML 2025 Main Conference Papers",
        "ICML 2025 Papers on Reinforcement Learning",
        "ICML 2025 Papers (scraped 2025-07-14)",
        "ICML 2025 Submissions Under Review",
        "ICML 25 Papers",
        "Here are the ICML 2025 papers:",
        "📄 ICML 2025 Papers",
        "<h1>ICML 2025 Papers</h1>",
        "Proceedings of the 42nd International Conference on Machine Learning (ICML 2025)",
        "Conference: ICML 2025",
        "Source: ICML 2025",
        "Year: 2025\nVenue: ICML",
    ],
)
def test_heading(load, heading):
    assert load(f"{heading}\n\n{BODY}")[COLUMNS] == EXPECTED


@pytest.mark.parametrize("tail", ["", " Papers"])
def test_a_journal_as_heading(load, tail):
    result = load(f"Orchard Review Letters 2025{tail}\n\n{BODY}")
    assert set(result["venue", "year"]) == {("Orchard Review Letters", 2025)}


@pytest.mark.parametrize(
    "title", ["MothEval-2021 Task 11: Sorting Papers", "Moths Among Old Papers Published 2020"]
)
def test_a_title_about_papers_is_no_heading(load, title):
    text = f"Counting Bats by Ear\n{ABSTRACTS[1]}\n\n{title}\n{ABSTRACTS[0]}"
    assert load(text)["title"] == ["Counting Bats by Ear", title]


def test_a_venue_label_of_each_record_is_not_inherited(load):
    labels = ["Venue: ICML\n", "Venue: UAI\n", "", "Venue: KDD\n"]
    records = [f"{label}Abstract: {text}" for label, text in zip(labels, ABSTRACTS, strict=True)]
    assert load("\n\n".join(records))["venue"] == ["ICML", "UAI", None, "KDD"]


@pytest.mark.parametrize(
    "between",
    [
        *["\f", "\x1e", "\u2029", "<|endoftext|>", "\n\u200b\n", "\n--\n", "\n%\n", "\n\n⁂\n\n"],
        *["\n@@@\n", "\n[SEP]\n", "\n--- END ---\n", "\nRead more\n\n"],
    ],
)
def test_separator(load, between):
    assert load(HEADING + between.join(ABSTRACTS))[COLUMNS] == EXPECTED


@pytest.mark.parametrize(
    "template",
    [
        *["{n}\n{a}", "{n}\t{a}", "{n} {a}", "{n} - {a}", "{n}.{a}", "[P{n}] {a}", "{n}/4\n{a}"],
        *["--- {n} ---\n{a}", "[Abstract {n}]\n{a}", "Document {n}:\n{a}", "ABSTRACT {a}"],
        *['"{a}",', "<abstract>\n{a}\n</abstract>", "- abstract: >\n    {a}"],
    ],
)
def test_frame_around_each_abstract(load, template):
    records = [template.format(n=n, a=text) for n, text in enumerate(ABSTRACTS, start=1)]
    assert load(HEADING + "\n\n".join(records))[COLUMNS] == EXPECTED


def test_a_number_that_counts_nothing_stays(load):
    texts = [f"{n} Farms took part. {a}" for n, a in zip((9, 40, 7, 12), ABSTRACTS, strict=True)]
    assert load("\n\n".join(texts))["abstract"] == texts


def test_quoted_text_keeps_its_latex(load):
    assert load(f'"\\textbf{{Moths}} \\"fly\\". {ABSTRACTS[0]}"')["abstract"] == [
        f'Moths "fly". {ABSTRACTS[0]}'
    ]


@pytest.mark.parametrize("remark", ["Page 1 of 3", "This file holds 4 abstracts.", "End of file"])
def test_remarks_about_the_file_are_noted(load, remark):
    result = load(f"{HEADING}{remark}\n\n{BODY}\n\n{remark}")
    assert result[COLUMNS] == EXPECTED
    assert "passed over" in result.notes


@pytest.mark.parametrize("line_end", ["\n\n", "\r\r\n"])
def test_a_blank_line_after_every_wrapped_line(load, line_end):
    text = HEADING + "\n\n".join(textwrap.fill(text, 60) for text in ABSTRACTS)
    assert load(text.replace("\n", line_end))[COLUMNS] == EXPECTED


@pytest.mark.parametrize("indents", [("    ", ""), ("", "    ")])
def test_an_indent_parts_abstracts_that_end_in_a_link(load, indents):
    texts = [f"{text} See https://example.org/code" for text in ABSTRACTS]
    first, later = indents
    folded = [textwrap.fill(t, 60, initial_indent=first, subsequent_indent=later) for t in texts]
    assert load("\n".join(folded))["abstract"] == texts


@pytest.mark.parametrize(
    "template",
    [
        "Title - {t}\nAbstract - {a}",
        "Title = {t}\nAbstract = {a}",
        "[Title] {t}\n[Abstract] {a}",
        "<title>{t}</title>\n<abstract>{a}</abstract>",
        "Title {n}: {t}\nAbstract {n}: {a}",
        "{n}\n{t}\n{a}",
        "\\section{{{t}}}\n{a}",
        "{t}\nby Osk Verlund, Mara Quillon\n\n{a}",
        "{t}\n\n{a}\n\nShow more",
        "{t}\t{a}",
        "## {t}\n\n{a}\n\n[Abstract](https://example.org/{n}) [PDF](https://example.org/{n}.pdf)",
    ],
)
def test_titled_records(load, template):
    papers = [(f"Counting {a.split()[2]} by night", f"{a} {a}") for a in ABSTRACTS]
    records = [template.format(n=n, t=t, a=a) for n, (t, a) in enumerate(papers, start=1)]
    assert load(HEADING + "\n\n".join(records))[COLUMNS] == [(*p, "ICML", 2025) for p in papers]


@pytest.mark.parametrize(
    ("top", "venue"), [("ICML 2025 Papers", "ICML"), ("EMBASE 2025", None), ("My papers", None)]
)
def test_a_heading_above_a_table(load, top, venue):
    text = f"{top},\ntitle,abstract,venue\nMoths,We count.,\nBats,We listen.,UAI\n"
    assert load(text)["venue"] == [venue, "UAI"]


@pytest.mark.parametrize(
    ("line", "is_abstract"),
    [
        ("We tag eels, and find that they dive deeper during the full moon.", True),
        ("Tagged eels dive deeper during the full moon, probably to keep from being seen.", True),
        ("Department of Eels and Other Fishes, Orchard Institute of Technology, Ghent.", False),
        ("In the proceedings of the fourth workshop on eels, pages 1 to 10, in 2024.", False),
    ],
)
def test_a_lone_sentence_under_a_title(load, line, is_abstract):
    titled = [f"Counting by Ear, Part {n}\n{text} {text}" for n, text in enumerate(ABSTRACTS)]
    result = load("\n\n".join([*titled, f"Eels and the moon\n{line}"]))
    assert result["title", "abstract"][-1] == ("Eels and the moon", line if is_abstract else None)
