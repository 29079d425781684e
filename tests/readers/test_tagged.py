import pytest


def test_ris_keeps_wrapped_lines_and_ignores_what_lies_between_records(load):
    result = load(
        "1.\nTY  - JOUR\nT1  - Tides\nSP  -\nN2  - Slow and\nsteady.\nKW  - sea\nmoon\nER  -\n\n"
        "Link to the record: https://example.org/1\n\n2.\nTY  - JOUR\nTI  - Moths\nAB  -\nER  - "
    )
    assert result["line", "title", "abstract", "keywords"] == [
        (2, "Tides", "Slow and steady.", ["sea", "moon"]),
        (14, "Moths", None, None),
    ]


def test_ris_without_its_end_tags(load):
    assert load("TY  - JOUR\nTI  - Tides\nTY  - JOUR\nTI  - Moths\n")["title"] == ["Tides", "Moths"]


def test_a_single_author_is_not_split_at_the_comma(load):
    result = load("TY  - JOUR\nTI  - Tides\nAU  - Ruiz Tessel, Ana Maria\nER  -\n")
    assert result["authors"] == [["Ana Maria Ruiz Tessel"]]


@pytest.mark.parametrize(
    ("field", "abstract"),
    [
        ("abstract = {Recall@10; write to\n@tides.}", "Recall@10; write to @tides."),
        ('abstract = "A "slow" tide, na{\\"i}ve."', 'A "slow" tide, naïve.'),
        ("abstract = {An open { brace.}", "An open { brace."),
        ("abstract = {A shut } brace.}", "A shut } brace."),
        ("abstract = {{BERT} is \\emph{slow}.}", "BERT is slow."),
        ('abstract = sea # " tides."', "High tides."),
        ("funding_text 1={None}, % a remark\nABSTRACT={Slow.}", "Slow."),
    ],
)
@pytest.mark.parametrize("after", [",\n year = 2020\n}", "\n}"])
def test_bibtex_values(load, field, abstract, after):
    result = load(
        f'@string{{sea = "High"}}\n@comment{{x}}\n'
        f"@article {{a b,\n title = {{Tides}},\n {field}{after}\n"
        "@misc(b, title = {Moths}, eprint = {2403.00002v3}, archivePrefix = {arXiv})"
    )
    assert result["title", "abstract", "arxiv_id", "error"] == [
        ("Tides", abstract, None, None),
        ("Moths", None, "2403.00002", None),
    ]


def test_a_broken_bibtex_entry_is_one_error(load):
    result = load("@article{a,\n title = {Tid\n\n@article{b,\n title = {Moths}\n}")
    assert result["line", "title"] == [(1, None), (4, "Moths")]
    assert "never closed" in result["error"][0]


def test_bibtex_names(load):
    names = r"M{\"u}ller, J{\'e}r and {Tides, Moths and Co} and Ardry, Jr., Pell and others"
    assert load(f"@book{{a, title={{T}}, author={{{names}}}}}")["authors"] == [
        ["Jér Müller", "Tides, Moths and Co", "Pell Ardry Jr."]
    ]


def test_arxiv_listing_with_a_replacement(load):
    result = load(
        "Subject: cs daily\n-----\n\\\\\narXiv:2403.00001\n"
        "Date: Fri, 1 Mar 2024 10:00:00 GMT (9kb)\n\n"
        "Title: Tide\n  Tables\nAuthors: Osk Verlund and Mara\n  Quillon\n"
        "Categories: cs.LG stat.ML\n"
        "\\\\\n  Slow and\nsteady.\n\\\\ ( https://arxiv.org/abs/2403.00001 ,  9kb)\n-----\n\\\\\n"
        "arXiv:2301.00002\nreplaced with revised version\n\nTitle: Moths\n"
        "\\\\ ( https://arxiv.org/abs/2301.00002 )\n"
    )
    assert result["arxiv_id", "title", "abstract", "authors", "categories"] == [
        (
            "2403.00001",
            "Tide Tables",
            "Slow and steady.",
            ["Osk Verlund", "Mara Quillon"],
            ["cs.LG", "stat.ML"],
        ),
        ("2301.00002", "Moths", None, None, None),
    ]
