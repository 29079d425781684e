"""Papers as lists show them. Planning a query over the views takes longer than a page may."""

from collections.abc import Sequence

import numpy as np
import polars as pl

from ...transforms.arrays import Flags, Indices
from ..snapshots import Row, Snapshot
from .meanings import IS_USE, all_meanings


def read_papers(data: Snapshot) -> pl.DataFrame:
    """The rows of `index/papers`, by doc_id."""
    return data.frame("index/papers").sort("doc_id").rechunk()


def headings(data: Snapshot, docs: Indices) -> list[Row]:
    """In the given order."""
    papers = data.kept(read_papers)
    return papers[np.searchsorted(papers["doc_id"].to_numpy(), docs)].to_dicts()


def with_papers(data: Snapshot, rows: list[Row]) -> list[Row]:
    """Each row with the heading of its `doc_id` as `paper`."""
    papers = headings(data, np.array([row["doc_id"] for row in rows], np.int64))
    return [row | {"paper": paper} for row, paper in zip(rows, papers, strict=True)]


def briefs(data: Snapshot, docs: Indices) -> list[Row]:
    """The headings, each with its `abstract` and some `names`."""
    papers = headings(data, docs)
    texts = data.rows("abstracts", hashes=[paper["abstract_hash"] for paper in papers])
    abstracts = {row["abstract_hash"]: row["abstract"] for row in texts}
    names = _listed_names(data, docs)
    for paper in papers:
        paper["abstract"] = abstracts.get(paper.pop("abstract_hash"))
        paper["names"] = [each for each in names if each["doc_id"] == paper["doc_id"]]
    return papers


def docs_of(data: Snapshot, paper_ids: Sequence[str]) -> Indices:
    """In the given order, without the ids that no paper has."""
    papers = data.kept(read_papers).select("paper_id", "doc_id")
    by_id = dict(papers.filter(pl.col("paper_id").is_in(paper_ids)).rows())
    return np.array([by_id[each] for each in paper_ids if each in by_id], np.int64)


def ids_of(data: Snapshot, docs: Indices) -> list[str]:
    papers = data.kept(read_papers)
    return papers["paper_id"].gather(np.searchsorted(papers["doc_id"].to_numpy(), docs)).to_list()


def by_date(data: Snapshot, among: Flags, is_newest_first: bool = True) -> Indices:
    """The undated come last."""
    docs = data.kept(_in_order, is_newest_first)
    return docs[among[docs]]


def _listed_names(data: Snapshot, docs: Indices) -> list[Row]:
    """What the papers introduce, then their data sets."""
    is_introduced = pl.col("role") == "introduced"
    names = all_meanings(data).filter(pl.col("doc_id").is_in(docs.tolist()))
    names = names.filter(is_introduced | IS_USE & (pl.col("type") == "dataset"))
    return names.sort(~is_introduced, pl.col("type") != "method", "name").to_dicts()


def _in_order(data: Snapshot, is_newest_first: bool) -> Indices:
    dates = data.kept(read_papers).select("dated_on", "first_seen", "paper_id", "doc_id")
    descending = [is_newest_first, is_newest_first, False, False]
    return dates.sort(dates.columns, descending=descending, nulls_last=True)["doc_id"].to_numpy()
