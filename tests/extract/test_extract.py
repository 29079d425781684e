import polars as pl
import pytest
from polars.testing import assert_frame_equal

from paperhouse.schema import all_tables
from paperhouse.transforms.extract import extract

NAMES = ("sentences", "acronyms", "mentions", "claims", "links", "verdicts")

PAPERS = {
    "method": "Pruning fruit trees is slow and costly. Existing robots often cut the wrong branch."
    " In this paper, we propose Branch Cut Network (BCN), a novel framework for pruning."
    " It first segments each branch and then uses a graph encoder to rank the cuts."
    " Experiments on COCO show that BCN outperforms YOLOv8 by 4.2% in accuracy."
    " Code is available at https://github.com/orchard/bcn.",
    "resource": "We introduce PearBench, a benchmark of 12,000 annotated questions about orchards."
    " We evaluate 20 models on it and release the dataset.",
    "theory": "We study the fair division of fruit among n agents. We prove a tight lower bound"
    " and show that the problem is NP-hard.",
    "analysis": "We investigate whether language models know when pears ripen. We compare six"
    " models across three prompts. Our findings reveal that they rely on surface cues.",
    "position": "This position paper argues that orchard robotics should serve small growers."
    " We call for a new research agenda.",
    "survey": "This survey reviews recent advances in orchard robots. We provide a taxonomy and"
    " discuss open challenges and future directions.",
}
ODD = [
    None,
    "",
    " ",
    ".",
    "(",
    "🍐",
    "果园很大。",
    "A (B) " * 500,
    "x" * 20_000,
    "$1 ${0} \x1f (AB)",
]


def as_documents(abstracts, title=None):
    return pl.DataFrame({"abstract": pl.Series(abstracts, dtype=pl.String)}).with_columns(
        doc_id=pl.int_range(pl.len(), dtype=pl.Int32), title=pl.lit(title), comment=None
    )


@pytest.fixture(scope="module")
def documents():
    return as_documents([*PAPERS.values(), *ODD])


@pytest.fixture(scope="module")
def tables(documents):
    return extract(documents)


def test_tables_have_their_declared_columns_and_keys(tables):
    for table in map(all_tables().get, NAMES):
        frame = tables[table.name]
        assert frame.schema == table.schema
        assert frame.height > 0
        assert not frame.select(table.key).is_duplicated().any()
        assert not any(
            frame[column.name].has_nulls() for column in table.columns if column.required
        )


def test_every_document_gets_a_verdict_and_only_an_abstract_a_kind(documents, tables):
    verdicts = tables["verdicts"]
    assert verdicts["doc_id"].equals(documents["doc_id"])
    assert verdicts["kind"].to_list()[: len(PAPERS) + 1] == [*PAPERS, None]


def test_roles_follow_the_argument(tables):
    roles = tables["sentences"].filter(doc_id=0)["role"].to_list()
    assert roles == ["background", "background", "objective", "method", "result", "other"]


def test_the_headings_of_a_structured_abstract_give_the_roles():
    abstract = (
        "AIM: Pears bruise. Materials and methods: We dropped 40. Half were ripe."
        " Results: Drops are common. Funding: None."
    )
    roles = extract(as_documents([abstract]))["sentences"]["role"].to_list()
    assert roles == ["objective", "method", "method", "result", "other"]


def test_a_telling_title_settles_an_unclear_abstract():
    abstracts = ["We discuss orchard robots and their future."]
    titles = ["Orchard Robots: A Survey", "Position: Orchards Need Robots"]
    kinds = [extract(as_documents(abstracts, title))["verdicts"]["kind"][0] for title in titles]
    assert kinds == ["survey", "position"]


@pytest.mark.parametrize("kept", [[0], [5, 8, 1, 0]])
def test_a_paper_reads_the_same_in_any_batch(documents, tables, kept):
    for name, frame in extract(documents[kept]).items():
        expected = tables[name].filter(pl.col("doc_id").is_in(kept))
        assert_frame_equal(frame, expected, check_row_order=False)


@pytest.mark.parametrize("abstracts", [[], [None], ["?"], ["🍐"]])
def test_nothing_to_read_gives_no_findings(abstracts):
    found = extract(as_documents(abstracts))
    assert found["verdicts"].height == len(abstracts)
    assert all(found[name].is_empty() for name in ("acronyms", "mentions", "claims", "links"))
