"""Make papers from their records, and keep the documents that their text was extracted as."""

from collections.abc import Callable, Iterator

import polars as pl

from ..schema import all_tables
from ..schema.papers import DOCUMENTS, PAPERS
from ..transforms.papers import latest_fields
from .draft import Draft
from .provenance import program_fingerprints

PAPERS_PER_BATCH = 100_000
DOCUMENTS_PER_SHARD = 4_000


def merge_papers(draft: Draft, paper_ids: pl.Series, check: Callable[[pl.DataFrame], None]) -> int:
    """Make these papers again, and return how many of them are new.

    A paper keeps its document, and all that was derived from it, unless its text has changed or
    an older extractor read it.
    """
    version = program_fingerprints()["extractor"]
    held = draft.read(DOCUMENTS)
    is_current = pl.col("extractor_version") == version
    touched = pl.concat([paper_ids, held.filter(~is_current)["paper_id"]]).unique(
        maintain_order=True
    )
    draft.first_new_doc = next_doc = held.select(pl.col("doc_id").max().fill_null(0) + 1).item()
    added, kept = 0, [held.join(touched.to_frame(), on="paper_id", how="anti")["doc_id"]]

    for wanted in touched.to_frame().iter_slices(PAPERS_PER_BATCH):
        papers = latest_fields(draft.query("merges/records_of_papers", wanted=wanted)).join(
            held.filter(is_current),
            on=["paper_id", "content_hash"],
            how="left",
            validate="1:1",
            maintain_order="left",
        )
        kept.append(papers["doc_id"].drop_nulls())
        new_number = pl.col("doc_id").is_null().cum_sum().cast(pl.Int32) + (next_doc - 1)
        papers = papers.with_columns(
            pl.coalesce("doc_id", new_number), extractor_version=pl.lit(version)
        )
        new_documents = papers.filter(pl.col("doc_id") >= next_doc)
        check(papers)
        draft.delete(PAPERS, wanted)
        draft.append(PAPERS, papers)
        draft.append(DOCUMENTS, new_documents)
        next_doc += len(new_documents)
        added += len(papers.join(held, on="paper_id", how="anti"))

    stale = held.select("doc_id").join(pl.concat(kept).to_frame(), on="doc_id", how="anti")
    for table in all_tables().values():
        if "doc_id" in table.schema and table is not PAPERS:
            draft.delete(table, stale)
    return added


def count_new_documents(draft: Draft) -> int:
    return len(draft.read(DOCUMENTS).filter(pl.col("doc_id") >= draft.first_new_doc))


def new_documents(draft: Draft) -> Iterator[pl.DataFrame]:
    """Shards of the text that this run must extract: doc_id, title, abstract and comment."""
    batches = draft.stream(
        "merges/new_documents", DOCUMENTS_PER_SHARD, first_new_doc=draft.first_new_doc
    )
    return (batch.sort("doc_id") for batch in batches)
