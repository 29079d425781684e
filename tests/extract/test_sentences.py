import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from paperhouse.transforms.extract.sentences import split_sentences


def split(*abstracts):
    documents = pl.DataFrame({"abstract": pl.Series(abstracts, dtype=pl.String)})
    return split_sentences(documents.with_row_index("doc_id"))


@pytest.mark.parametrize(
    "sentences",
    [
        ["Quill et al. [2019] pruned pears.", "We prune plums."],
        ["We follow Quill et al. (2021) and Reed et al. in this.", "It works."],
        ["The idea is due to Quill et al.", "We test it."],
        ["Some fruits, e.g. Bramley apples, bruise.", "Others, i.e. Quinces, do not."],
        ["It scores 91.5 vs. 88.2 on v2.1 of the set.", "3D models gain most."],
        ["We sort apples, pears, etc.", "The rest (plums, etc.) are left."],
        ["See Fig. 2 and Eq. (3) for the U.S. Orchard Survey.", "Both agree."],
        ["J. R. Quill studied C. elegans.", "It was hard."],
        ["Trees were given vitamin D.", "They grew."],
        ["Rot was worst in group B.", "Bruising was not."],
        ["Can robots prune?", "Yes!", "They said “we can.”", "Nobody checked."],
        ["It fails.", "mPrune does not."],
        ["We do two things: 1. Count the moths.", "2. Name them."],
        ["The bound is $0.5 n^{1.5}$.", "It is tight."],
        ["Code is at https://example.org/a.b/Tool.Kit today.", "It wraps torch.Tensor objects."],
        ["A PDF of the Yahoo! data is given.", "It has no full stop"],
    ],
)
def test_sentences_end_where_a_reader_would_end_them(sentences):
    assert split(" ".join(sentences))["text"].to_list() == sentences


@pytest.mark.parametrize(
    "sentences",
    [
        ["It copes with shifts.", "Moreover, it is quick."],
        ["Loss falls by 12%.", "We explain why."],
        ["果园很大。", "机器人很小。"],
    ],
)
def test_a_sentence_can_end_without_a_space(sentences):
    assert split("".join(sentences))["text"].to_list() == sentences


def test_each_abstract_counts_from_one_and_a_missing_one_has_no_sentences():
    found = split("First, e.g.", None, "", "Émile’s 🍐 fell. It rolled.")
    assert found.select("doc_id", "position", "char_start", "char_end").rows() == [
        (0, 1, 0, 11),
        (3, 1, 0, 15),
        (3, 2, 16, 26),
    ]


@settings(max_examples=30, derandomize=True, deadline=None)
@given(st.lists(st.text("aB1é🍐 .?)。"), min_size=1, max_size=8))
def test_sentences_slice_the_abstract_and_lose_nothing(abstracts):
    found = split(*abstracts)
    for doc_id, abstract in enumerate(abstracts):
        rows = found.filter(doc_id=doc_id).select("text", "char_start", "char_end").rows()
        assert all(abstract[start:end] == text for text, start, end in rows)
        assert "".join(row[0] for row in rows).replace(" ", "") == abstract.replace(" ", "")
