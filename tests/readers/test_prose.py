"""The layouts in which people keep abstracts. All the papers are invented."""

import textwrap

import pytest

TITLES = [
    "Tide Tables as a Benchmark for Slow Forecasters",
    "Counting moths with cheap cameras",
    "PruneWait: A Gentle Pruning Rule for Orchard Robots with Stale Maps and No Time to Spare",
]
AUTHORS = [["Osk Verlund", "Mara Quillon"], ["Ines Brannock"], ["Pell Ardry", "Jo van Tessel"]]
OPENINGS = [
    "We turn forty years of harbour tide tables into a forecasting benchmark. It has gaps, "
    "storms and clerical slips, all of which we keep as they were written down.",
    "Light traps fitted with cheap cameras can count moths all night. Rain and spiders spoil "
    "about one frame in twelve, so the detector learns to pass over them.",
    "Orchard robots cut too much wood when their maps are stale. A map of a pear tree goes "
    "stale in nine days in spring, and in about sixty in the winter.",
]
ENDINGS = [
    "Simple seasonal models beat every large model that we tried, by 12% on average.",
    "Two human counters agree with it on nine of ten farms, at a tenth of the cost.",
    "A rule that waits for a second look halves the damage, and costs an hour a row.",
]
ABSTRACTS = [f"{opening} {ending}" for opening, ending in zip(OPENINGS, ENDINGS, strict=True)]


def write(template, between="\n\n", width=None):
    def fold(text):
        return textwrap.fill(text, width, break_on_hyphens=False) if width else text

    records = [
        template.format(
            n=n + 1,
            title=TITLES[n],
            names=", ".join(AUTHORS[n]),
            text=ABSTRACTS[n],
            paragraphs=f"{OPENINGS[n]}\n\n{ENDINGS[n]}",
            lines=f"{OPENINGS[n]}\n{ENDINGS[n]}",
            arxiv=f"2403.0000{n + 1}",
        )
        for n in range(3)
    ]
    return "\n".join(map(fold, between.join(records).split("\n"))) + "\n"


LAYOUTS = [
    ("{text}", "\n\n"),
    ("{text}", "\n\n\n"),
    ("{lines}", "\n\n"),
    ("{text}", "\n---\n"),
    ("{paragraphs}", "\n\n* * *\n\n"),
    ("{n}. {text}", "\n"),
    ("[{n}] {paragraphs}", "\n\n"),
    ("- {text}", "\n"),
    ("> {text}", "\n\n"),
    ("Abstract\n\n{paragraphs}", "\n\n"),
    ("Abstract: {text}", "\n"),
    ("Abstract {n}:\n{paragraphs}", "\n\n"),
    ("=== Paper {n} ===\n{paragraphs}", "\n\n"),
    ("{title}\n{text}", "\n\n"),
    ("{title}\n\n{text}", "\n\n"),
    ("{title}\n\n{paragraphs}", "\n\n\n"),
    ("{title}\n{names}\n{text}", "\n\n"),
    ("{title}\n\n{names}\n\nAbstract\n\n{paragraphs}", "\n\n"),
    ("{title}\n{names}\nAbstract: {text}\nKeywords: tides, moths", "\n\n"),
    ("{title}\n{names}\nUniversity of Nowhere\n{text}", "\n\n"),
    ("{n}. {title}\n{names}\n{text}", "\n\n"),
    ("{n}) {title}\n\n{paragraphs}", "\n\n"),
    ("Paper {n}: {title}\nAuthors: {names}\n{text}", "\n\n"),
    ("arXiv:{arxiv}\n{title}\n{names}\n{text}", "\n\n"),
    ("[{arxiv}] {title}\n{text}", "\n\n"),
    ("{title}\n{text}\nhttps://arxiv.org/abs/{arxiv}", "\n\n"),
    ("Title: {title}\nAuthors: {names}\nAbstract: {paragraphs}", "\n\n"),
    ("Title: {title}\nAbstract: {text}", "\n"),
    ("Title: {title}\n{text}", "\n\n"),
    ("TITLE:\n{title}\n\nAUTHORS:\n{names}\n\nABSTRACT:\n{paragraphs}", "\n\n"),
    ("ID: {arxiv}\nAuthors: {names}\nTitle: {title}\nRoom: 4\nAbstract: {text}", "\n=====\n"),
    ("Abstract: {text}\nTitle: {title}", "\n\n"),
    ("{n}. Title: {title}\n   Authors: {names}\n   Abstract: {text}", "\n\n"),
]
UNWRAPPED_LAYOUTS = [
    ("{text}", "\n"),
    ("{title}\n{text}", "\n"),
    ("{title}\n{names}\n{text}", "\n"),
    ("{title}\t{text}", "\n"),
    ("## {title}\n\n{paragraphs}", "\n\n"),
    ("# {n}. {title}\n*{names}*\n\n## Abstract\n\n{paragraphs}", "\n\n"),
    ("### [{title}](https://arxiv.org/abs/{arxiv})\n**{names}**\n\n> {text}", "\n\n---\n\n"),
    ("## {title}\n- **Authors**: {names}\n- **arXiv:** {arxiv}\n- **Abstract:** {text}", "\n\n"),
    ("## Paper {n}\n**Title:** {title}\n**Abstract:** {text}", "\n\n"),
    ("{n}. **{title}**\n   {names}\n\n   {text}", "\n\n"),
    ("- **{title}** [[pdf](https://arxiv.org/pdf/{arxiv})]\n  - {text}", "\n"),
    ("**{title}.** {text}", "\n\n"),
    ("{title}\n-----\n{text}", "\n\n"),
    ("### {title}\n<details>\n<summary>Abstract</summary>\n{text}\n</details>", "\n\n"),
]
CASES = [(*layout, width) for layout in LAYOUTS for width in (None, 72)]
CASES += [(*layout, None) for layout in UNWRAPPED_LAYOUTS]


@pytest.mark.parametrize("heading", ["", "NeurIPS 2026 Papers\n\n"])
@pytest.mark.parametrize(("template", "between", "width"), CASES)
def test_layout(load, template, between, width, heading):
    if heading and "\t" in template:
        heading = ""
    result = load(heading + write(template, between, width))
    assert result["abstract"] == ABSTRACTS
    assert result["title"] == (TITLES if "{title}" in template else [None] * 3)
    assert result["authors"] == (AUTHORS if "{names}" in template else [None] * 3)
    assert result["venue", "year"] == [("NeurIPS", 2026) if heading else (None, None)] * 3
    if "{arxiv}" in template:
        assert result["arxiv_id"] == ["2403.00001", "2403.00002", "2403.00003"]


@pytest.mark.parametrize(
    ("heading", "venue", "year"),
    [
        ("# ICML 2025", "ICML", 2025),
        ("Accepted papers at CVPR2024:", "CVPR", 2024),
        ("**ACL '23 (Orals)**", "ACL", 2023),
        ("==========\nICLR 2026 - Posters\n==========", "ICLR", 2026),
        ("--- 2022 EMNLP abstracts ---", "EMNLP", 2022),
        ("Orchard Workshop 2026 Papers", "Orchard Workshop", 2026),
        ("NeurIPS Papers", "NeurIPS", None),
        ("Accepted Papers (UAI 2021)", "UAI", 2021),
        ("Papers from 2019", None, 2019),
        ("My favourite abstracts", None, None),
        ("Things that I should read before the lab meeting", None, None),
    ],
)
@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_heading(load, heading, venue, year, gap):
    result = load(heading + gap + write("{text}"))
    assert result["title", "abstract", "venue", "year"] == [
        (None, text, venue, year) for text in ABSTRACTS
    ]


def test_each_heading_sets_venue_and_year(load):
    first, second, third = ABSTRACTS
    result = load(f"ICML 2025 Papers\n\n{first}\n\n{second}\n\nICLR 2026 Papers\n\n{third}")
    assert result["line", "venue", "year"] == [
        (3, "ICML", 2025),
        (5, "ICML", 2025),
        (9, "ICLR", 2026),
    ]
    assert result.notes == ""


def test_topic_headings_are_not_titles(load):
    text = f"# ICML 2025\n\n## Nature\n\n{write('{text}')}\n## Robots\n\n{write('{text}')}"
    assert load(text)["title", "abstract", "venue"] == [(None, a, "ICML") for a in ABSTRACTS * 2]


def test_sections_above_titled_papers(load):
    papers = write("### {title}\n\n{text}")
    result = load(f"# Reading\n\nKept by the lab.\n\n## Nature\n\n{papers}\n## Robots\n\n{papers}")
    assert result["title"] == TITLES * 2
    assert "line 3" in result.notes


def test_title_that_names_an_event_is_a_title(load):
    title = "Overview of the TIDE 2024 Forecasting Track"
    assert load(f"{title}\n{ABSTRACTS[0]}\n\n{TITLES[1]}\n{ABSTRACTS[1]}")["title"][0] == title


def test_a_year_in_a_linked_title_makes_no_heading(load):
    text = f"## [Moths of 1960](https://arxiv.org/abs/2012.00001)\n\n{ABSTRACTS[0]}"
    assert load(text)["title", "year"] == [("Moths of 1960", None)]


def test_titles_that_end_in_a_full_stop(load):
    assert load(write("{title}.\n{text}"))["title"] == [f"{title}." for title in TITLES]


def test_a_code_link_stays_with_its_abstract(load):
    first, second, _ = ABSTRACTS
    result = load(f"{first}\n\nCode: https://github.com/tide/tables\n\n{second}")
    assert result["abstract"] == [f"{first} Code: https://github.com/tide/tables", second]


def test_short_and_cut_off_paragraphs_are_records(load):
    odd = ["We count moths.", "N/A", "Light traps work well. We show that they"]
    result = load("\n\n".join([ABSTRACTS[0], odd[0], ABSTRACTS[1], odd[1], odd[2], ABSTRACTS[2]]))
    assert result["raw_text"] == [ABSTRACTS[0], odd[0], ABSTRACTS[1], *odd[1:], ABSTRACTS[2]]


def test_structured_abstracts_keep_their_parts(load):
    text = "Background: Moths fly at night.\n\nMethods: We set traps.\n\nResults: Many came."
    assert load(f"{text}\n\n{text}")["abstract"] == [" ".join(text.split())] * 2


def test_structured_abstracts_of_one_paragraph_stay_apart(load):
    texts = [ABSTRACTS[0], *["Objective: To count moths. Results: Many came."] * 2]
    assert load("\n\n".join(texts))["abstract"] == texts


def test_a_stray_label_gathers_no_other_abstract(load):
    texts = [" ".join([text] * 5) for text in ABSTRACTS]
    assert load("Abstract: " + "\n\n".join(texts))["abstract"] == texts


def test_a_scrap_among_untitled_abstracts_is_no_title(load):
    texts = [ABSTRACTS[0], "Too short", ABSTRACTS[1], "ask about the moths", ABSTRACTS[2]]
    assert load("ICML 2025 Papers\n\n" + "\n\n".join(texts))["abstract"] == texts


def test_front_matter_is_no_paper(load):
    text = "---\ntitle: Reading\ndate: 2024-01-01\n---\n\n" + write("## {title}\n\n{text}")
    assert load(text)["line", "title"] == list(zip([6, 10, 14], TITLES, strict=True))


def test_a_list_of_titles(load):
    assert load("ICML 2025\n\n" + write("{title}", "\n"))["title"] == TITLES


def test_markdown_table(load):
    result = load(
        "| Title | Abstract | Year |\n|:--|--|--|\n"
        "| [Tides](https://arxiv.org/abs/2403.00001v2) | Either \\| or, and $|x|$. | 2024 |\n"
    )
    assert result["title", "year", "arxiv_id", "version"] == [("Tides", 2024, "2403.00001", 2)]
    assert result["abstract"][0].startswith("Either | or, and")


def test_doubt_is_noted_and_an_option_settles_it(load):
    text = write("{paragraphs}", "\n\n---\n\n")
    assert "--format paragraphs" in load(text).notes
    assert len(load(text, format="paragraphs")["abstract"]) == 6
    assert len(load(write("{lines}"), format="lines")["abstract"]) == 6


def test_a_heading_alone_is_refused(refusal):
    assert "nothing in it looks like an abstract" in refusal("NeurIPS 2026 Papers\n")
