"""Sets of papers, each as a flag for every doc_id."""

import re

import numpy as np
import polars as pl

from ...transforms.arrays import Flags, Indices
from ..snapshots import Snapshot
from .index import count_places


def selected(data: Snapshot, query: str, /, **parameters: str) -> Flags:
    """The papers of `sql/web/filters/<query>.sql`."""
    return data.kept(_selected, query, tuple(parameters.items()))


def with_term(data: Snapshot, term: str) -> Flags:
    """A key phrase is counted as in the trends, and other words as a quoted phrase."""
    words = term.strip('"“” ')
    uses = selected(data, "term", term=words)
    return uses if uses.any() else selected(data, "phrases", phrases=f'"{words}"')


def by_author(data: Snapshot, written: str) -> Flags:
    """One author has each word of the name, in any order: `Gündüz, Deniz` is `Deniz Gunduz`."""
    words = re.findall(r"\w+", data.rows("plain_text", text=written)[0]["text"])
    authors = data.kept(read_authors)
    for word in sorted(words, key=len, reverse=True):
        authors = authors.filter(pl.col("author").str.contains(word, literal=True))
    # A single letter is an initial.
    whole = (rf"\b{word}\b" if len(word) > 1 else rf"\b{word}" for word in words)
    found = authors.filter(bool(words), *(pl.col("author").str.contains(each) for each in whole))
    return as_flags(data, found["doc_id"])


def called(data: Snapshot, name: str) -> Flags:
    return as_flags(data, data.kept(read_names).filter(name=name)["doc_id"])


def as_flags(data: Snapshot, docs: pl.Series) -> Flags:
    flags = np.zeros(data.kept(count_places), bool)
    flags[docs.to_numpy()] = True
    return flags


def newest_first(data: Snapshot, among: Flags) -> Indices:
    docs: Indices = data.kept(read_papers)["doc_id"].to_numpy()
    return docs[among[docs]]


def ids_of(data: Snapshot, docs: Indices) -> list[str]:
    return data.kept(_ids_by_doc).gather(docs).to_list()


def read_papers(data: Snapshot) -> pl.DataFrame:
    return data.frame("index/papers")


def read_authors(data: Snapshot) -> pl.DataFrame:
    return data.frame("index/authors")


def read_names(data: Snapshot) -> pl.DataFrame:
    return data.frame("index/names")


def _selected(data: Snapshot, query: str, parameters: tuple[tuple[str, str], ...]) -> Flags:
    return as_flags(data, data.frame(f"filters/{query}", **dict(parameters))["doc_id"])


def _ids_by_doc(data: Snapshot) -> pl.Series:
    papers = data.kept(read_papers)
    places = pl.int_range(data.kept(count_places), dtype=pl.Int32, eager=True)
    return places.replace_strict(
        papers["doc_id"], papers["paper_id"], default=None, return_dtype=pl.String
    )
