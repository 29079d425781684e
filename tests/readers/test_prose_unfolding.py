"""Files that put several fields, or several papers, on one line. All the papers are invented."""

import pytest

THINGS = ("Moths", "Bats", "Voles", "Wrens")
TITLES = [f"Counting {thing} by Camera" for thing in THINGS]
ABSTRACTS = [
    f"We count {thing.lower()} with cheap cameras on nine farms. Rain and spiders spoil about one "
    "frame in twelve, so the detector learns to pass over them, at a tenth of what people cost."
    for thing in THINGS
]
PAPERS = list(zip(TITLES, ABSTRACTS, strict=True))


def written(form, between="\n"):
    return between.join(form.format(title=t, abstract=a, n=n) for n, (t, a) in enumerate(PAPERS, 1))


@pytest.mark.parametrize("between", ["\n", "\n\n"])
@pytest.mark.parametrize(
    "form",
    [
        "{title} | {abstract}",
        "{title}|{abstract}",
        "{n} | {title} | {abstract}",
        "{title} ||| {abstract}",
        "{title} :: {abstract}",
        "{title} [SEP] {abstract}",
        "{title} — {abstract}",
        "{n}. {title} - {abstract}",
        "Title: {title} Abstract: {abstract}",
        "Title: {title}. Abstract: {abstract}",
        "Title: {title} | Year: 2025 | Abstract: {abstract}",
        "Title\t{title}\nAuthors\tOsk Verlund\nAbstract\t{abstract}",
        "T: {title}\nA: {abstract}",
    ],
)
def test_a_title_and_its_abstract(load, form, between):
    result = load(f"ICML 2025 Papers\n\n{written(form, between)}")
    assert result["title", "abstract", "venue"] == [(*paper, "ICML") for paper in PAPERS]


@pytest.mark.parametrize(
    "mark", [" ||| ", " | ", " [SEP] ", " ### ", "<br><br>", "</p><p>", "\\n\\n"]
)
def test_abstracts_on_one_line(load, mark):
    assert load(written("{abstract}", mark))["abstract"] == ABSTRACTS


def test_labelled_papers_on_one_line(load):
    text = written("Title: {title} Abstract: {abstract}", " ||| ")
    assert load(text)["title", "abstract"] == PAPERS


def test_cells_on_both_sides_of_the_abstract_stay_with_their_paper(load):
    form = "2401.0123{n} | {title} | Osk Verlund, Ida Brell | {abstract} | https://example.org/{n}"
    assert load(written(form))["arxiv_id", "title", "authors", "abstract", "url", "line"][1] == (
        *("2401.01232", TITLES[1], ["Osk Verlund", "Ida Brell"], ABSTRACTS[1]),
        *("https://example.org/2", 2),
    )


def test_a_bar_in_a_formula_is_part_of_the_abstract(load):
    result = load(written("{title} | {abstract} We model P(x | y) too."))
    assert result["abstract"] == [f"{text} We model P(x | y) too." for text in ABSTRACTS]


def test_marks_in_an_abstract_a_line_part_its_paragraphs(load):
    result = load(written("{abstract}<br><br>{abstract}"))
    assert result["abstract"] == [f"{text} {text}" for text in ABSTRACTS]


def test_a_dash_in_running_text_starts_no_abstract(load):
    result = load(written("We present a new counter - Tally. {abstract}", "\n\n"))
    assert result["title"] == [None] * len(PAPERS)


def test_a_title_may_hold_the_word_abstract(load):
    result = load(written("Title: Extended Abstract: {title}\nAbstract: {abstract}", "\n\n"))
    assert result["title"] == [f"Extended Abstract: {title}" for title in TITLES]


def test_a_table_may_have_a_paper_called_abstract(load):
    result = load(f"title\tabstract\nAbstract\t{ABSTRACTS[0]}\n{TITLES[1]}\t{ABSTRACTS[1]}")
    assert (result.reading.format, result["abstract"]) == ("tsv", ABSTRACTS[:2])
