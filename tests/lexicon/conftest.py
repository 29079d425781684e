import hashlib
from datetime import date

import polars as pl
import pytest

from paperhouse.transforms import lexicon
from paperhouse.transforms.schema import all_tables
from paperhouse.transforms.schema.intake import ABSTRACTS
from paperhouse.transforms.schema.papers import DOCUMENTS, PAPERS
from paperhouse.warehouse.derive import duplicates, search, topics, topics_saved
from paperhouse.warehouse.draft import Draft
from paperhouse.warehouse.home import Home
from paperhouse.warehouse.settings import Settings


class Shelf:
    """A real draft warehouse, filled with papers directly so that a test names their ids."""

    def __init__(self, folder):
        self.home = Home(folder)
        self.home.scratch.mkdir(parents=True, exist_ok=True)
        self.draft = Draft(self.home, Settings(), from_scratch=True)
        self.next_doc = 1

    def add(self, papers=()):
        """One run. A paper is a dict with paper_id, abstract and any column of core.papers."""
        first = self.draft.first_new_doc = self.next_doc
        self.next_doc += len(papers)
        rows = [
            {"doc_id": doc_id, "first_seen": date(2026, 1, 1), "abstract_hash": _hash(paper)}
            | paper
            for doc_id, paper in enumerate(papers, first)
        ]
        frame = pl.DataFrame(rows, {**DOCUMENTS.schema, **ABSTRACTS.schema, **PAPERS.schema})
        self.draft.append(PAPERS, frame)
        self.draft.append(DOCUMENTS, frame)
        self.draft.append(ABSTRACTS, frame.drop_nulls("abstract"))
        for name, indexed in lexicon.index(frame).items():
            self.draft.append(all_tables()[name], indexed)
        for step in (search, duplicates, topics, topics_saved):
            step.update(self.draft)

    def remove(self, paper_id):
        doomed = self.draft.read(PAPERS).filter(paper_id=paper_id).select("doc_id")
        for table in all_tables().values():
            if "doc_id" in table.schema:
                self.draft.delete(table, doomed)

    def rebuilt(self):
        """An empty warehouse in the same home."""
        self.draft.__exit__()
        self.__init__(self.home.root)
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
def shelf(tmp_path):
    made = Shelf(tmp_path)
    yield made
    made.draft.__exit__()
