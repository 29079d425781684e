import hashlib
from datetime import date

import polars as pl
import pytest

from paperhouse.schema.intake import ABSTRACTS
from paperhouse.schema.papers import PAPERS


class Shelf:
    """Papers are given directly, so that a test names their ids; the real assets index them."""

    def __init__(self, workbench):
        self.workbench, self.draft, self.home = workbench, workbench.draft, workbench.run.home
        self.papers, self.next_doc = [], 1

    def add(self, papers=()):
        """One run. A paper is a dict with paper_id, abstract and any column of core.papers."""
        for paper in papers:
            hashes = {"abstract_hash": _hash(paper), "content_hash": 0}
            self.papers.append({"doc_id": self.next_doc, "first_seen": date(2026, 1, 1)})
            self.papers[-1] |= hashes | paper
            self.next_doc += 1
        frame = pl.DataFrame(self.papers, PAPERS.schema)
        self.workbench.give("papers", frame.select("paper_id"), papers=self.papers)
        self.workbench.materialise("postings", "duplicates", "saved_topic_members", "topics")
        self.draft.replace(ABSTRACTS, frame.drop_nulls("abstract"))

    def remove(self, paper_id):
        self.papers = [paper for paper in self.papers if paper["paper_id"] != paper_id]
        self.add()

    def rebuilt(self):
        """An empty warehouse in the same home."""
        self.workbench.clear(keep_home=True)
        self.papers, self.next_doc = [], 1
        return self

    def rows(self, query, *parameters):
        return self.draft.db.execute(query, parameters).fetchall()

    def column(self, query, *parameters):
        return [row[0] for row in self.rows(query, *parameters)]


def _hash(paper):
    if paper.get("abstract") is None:
        return None
    return int.from_bytes(hashlib.md5(repr(paper).encode()).digest()[:7])


@pytest.fixture
def shelf(workbench):
    return Shelf(workbench)
