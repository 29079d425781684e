"""The search index, and the near-duplicates and saved searches that rest on it."""

from collections.abc import Iterator
from functools import partial

import polars as pl

from ...home.stored import Stored
from ...transforms.lexicon import index
from ...transforms.lexicon.queries import match_searches
from ...transforms.lexicon.resemblance import in_batches, near_duplicates
from ...warehouse.queries import database_of
from ..shards import Rows
from ..step import Step
from .declaring import table_asset
from .extraction import documents

TEXT = ("doc_id", "title", "abstract")
MOST_PARTNERS_IN_A_BUCKET = 100
# Each shard reads every document's buckets, so there are few of them.
DOCUMENTS_COMPARED = 500_000


@table_asset
def postings(step: Step, papers: Stored) -> None:
    """Index each new text: its terms, its phrases and its MinHash buckets."""
    step.transform(documents(papers), index, papers=papers.select(*TEXT))


@table_asset
def duplicates(step: Step, papers: Stored, buckets: Stored) -> None:
    """Compare each new document with the earlier ones that share a bucket with it."""
    # A new version of `papers` numbers its documents afresh, which changes what is earlier.
    wanted = documents(papers, buckets).with_columns(numbered_at=papers.files.started)
    step.catch_up(wanted, partial(_compare, papers.select(*TEXT), buckets), size=DOCUMENTS_COMPARED)


def _compare(papers: Stored, buckets: Stored, wanted: pl.DataFrame) -> Iterator[Rows]:
    theirs = buckets.lookup(wanted.select("doc_id"))
    with database_of(buckets=buckets.lookup(theirs.select("bucket")), wanted=wanted) as db:
        pairs = db.query("derive/duplicate_candidates", most_partners=MOST_PARTNERS_IN_A_BUCKET)
    found = []
    for some in in_batches(pairs):
        texts = papers.lookup(pl.concat([some["doc_id"], some["earlier_doc_id"]]).to_frame())
        is_current = pl.col("earlier_doc_id").is_in(texts["doc_id"].implode())
        found.append(near_duplicates(some.filter(is_current), texts))
    if found:
        yield {"duplicates": pl.concat(found)}


@table_asset
def saved_topic_members(step: Step, papers: Stored, postings: Stored) -> None:
    """Match each new document against the searches under `[topics.searches]` in the settings."""
    if searches := step.run.settings.topics.searches:
        match, texts = partial(match_searches, searches), papers.select(*TEXT)
        step.transform(documents(papers, postings), match, papers=texts, postings=postings)
