import polars as pl
import pytest

from paperhouse.transforms.extract.code_status import find_code_status
from paperhouse.transforms.extract.links import find_links
from paperhouse.transforms.extract.sentences import split_sentences

REPOSITORY = "https://github.com/orchard/pear"

STATEMENTS = {
    "available": [
        f"Find it at {REPOSITORY}.",
        "We release the pruning scripts.",
        "Our orchard maps and code are freely available.",
        "We introduce PearKit, an open-source library for growers.",
        "PearKit is open-sourced.",
        "The public release includes the maps and the pruner.",
        "We gathered and released a large set of orchard maps.",
        "We are glad to open-source the pruner.",
        "The maps and the pruning stack are publicly released.",
        "Code and maps are published.",
        "We have published the pruner on GitHub.",
        f"Project: {REPOSITORY}",
        "For code, see https://orchard.github.io/pear.",
        f"Our code is at {REPOSITORY}. The weights will be released later.",
    ],
    "promised": [
        "The pruning code will be released.",
        f"Our scripts will be made public at {REPOSITORY}.",
        "We plan to open-source PearKit.",
        "We will make the orchard maps available.",
        f"Code will be released. {REPOSITORY}",
        "We introduce PearKit, an open-source library. Code is coming soon.",
    ],
    "not_stated": [
        "We prune pear trees.",
        "Project page: https://orchard.github.io/pear.",
        "We test six open-source models on publicly available datasets.",
        "Their code is not publicly available.",
        "The data are available from the authors on reasonable request.",
        "When model weights are available, tuning is easy.",
        "We released 200 tagged moths in May.",
        "The release of spores contains the blight.",
        "We build on a publicly released model.",
    ],
}


def verdict(abstract, comment=None):
    documents = pl.DataFrame({"doc_id": [0], "abstract": [abstract], "comment": [comment]})
    found = find_code_status(documents, split_sentences(documents), find_links(documents))
    return found.select("code_status", "code_url").row(0)


@pytest.mark.parametrize(
    ("abstract", "status"), [(text, status) for status in STATEMENTS for text in STATEMENTS[status]]
)
def test_the_abstract_gives_the_status(abstract, status):
    assert verdict(abstract)[0] == status


@pytest.mark.parametrize(
    ("abstract", "status"),
    [("OUR CODE IS PUBLICLY AVAILABLE.", "available"), ("The Code Will Be Released.", "promised")],
)
def test_letter_case_does_not_count(abstract, status):
    assert verdict(abstract)[0] == status


def test_a_comment_counts_even_without_an_abstract():
    assert verdict(None, f"12 pages. {REPOSITORY}") == ("available", REPOSITORY)
    assert verdict("We prune.", "Project page: https://pear.example.org") == ("not_stated", None)


def test_a_repository_is_preferred_to_a_review_copy():
    abstract = "Code: https://anonymous.4open.science/r/pear"
    assert verdict(abstract, f"Code: {REPOSITORY}")[1] == REPOSITORY
