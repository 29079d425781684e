import polars as pl
import pytest

from paperhouse.transforms.extract.links import distinct_links, find_links


def links(abstract, comment=None):
    documents = pl.DataFrame({"doc_id": [0], "abstract": [abstract], "comment": [comment]})
    return distinct_links(find_links(documents))


@pytest.mark.parametrize(
    "written",
    [
        "at https://github.com/orchard/pear.",
        "(https://github.com/orchard/pear), and more",
        "[https://github.com/orchard/pear].",
        "“https://github.com/orchard/pear”",
        "at github.com/orchard/pear;",
        "athttps://github.com/orchard/pear",
        "at HTTPS://github.com/orchard/pear",
        "at https: //github.com/orchard/pear",
        "at https://github. com/orchard/pear",
        "at https://github.com/ orchard/pear",
        "at https://https://github.com/orchard/pear",
        "at https://github.com/orchard/pear.We hope it helps",
        "at https://github.com/orchard/pear(soon)",
    ],
)
def test_an_address_is_freed_from_what_surrounds_it(written):
    assert links(f"Code is {written}")["url"].to_list() == ["https://github.com/orchard/pear"]


@pytest.mark.parametrize(
    "url",
    [
        "https://example.org/wiki/Pear_(fruit)",
        "https://doi.org/10.1234/S0000-0000(20)30001-1",
        "http://example.org:3000/a?b=1&c=2#d",
        "https://github.com/orchard/Pear++",
    ],
)
def test_an_address_keeps_its_own_punctuation(url):
    assert links(f"See {url}.")["url"].to_list() == [url]


@pytest.mark.parametrize(
    "text", ["It is on github.com.", "ftp://example.org/a", "javascript:alert(1)", "See https://."]
)
def test_only_web_addresses_are_links(text):
    assert links(text).is_empty()


@pytest.mark.parametrize(
    ("text", "kinds"),
    [
        ("https://github.com/orchard/pear", ["code"]),
        ("Code and data: https://gitlab.com/orchard/pear", ["code"]),
        ("Code is available at https://orchard.github.io/pear", ["code"]),
        ("The dataset is available at https://github.com/orchard/pear", ["data"]),
        ("See https://huggingface.co/datasets/orchard/pear", ["data"]),
        ("See https://huggingface.co/orchard/pear-7b", ["model"]),
        ("Try https://huggingface.co/spaces/orchard/pear", ["project"]),
        ("Project page: https://pear.example.org", ["project"]),
        ("Code: https://anonymous.4open.science/r/pear", ["anonymous"]),
        ("A paper list is at https://github.com/orchard/awesome-pears", ["other"]),
        ("Video: https://youtu.be/abc", ["other"]),
        ("Code: https://example.org/a, project page: https://example.org/b", ["code", "project"]),
    ],
)
def test_the_host_and_the_words_before_it_give_the_kind(text, kinds):
    assert links(text)["kind"].to_list() == kinds


def test_a_link_counts_once_and_has_offsets_only_in_the_abstract():
    abstract = "Für 🍐: github.com/orchard/pear."
    found = links(abstract, "https://github.com/orchard/pear/ and https://pear.example.org")
    assert found.select("found_in", "char_start", "char_end").rows() == [
        ("abstract", abstract.index("github"), len(abstract) - 1),
        ("comment", None, None),
    ]
