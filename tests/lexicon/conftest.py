import hashlib
from datetime import date

import polars as pl
import pytest

from paperhouse.home.layout import Home
from paperhouse.home.settings import Settings
from paperhouse.schema import all_tables
from paperhouse.schema.intake import ABSTRACTS
from paperhouse.schema.papers import DOCUMENTS, PAPERS
from paperhouse.transforms import lexicon
from paperhouse.warehouse.derive import duplicates, search, topics, topics_saved
from paperhouse.warehouse.draft import Draft


class Shelf:
    """A real draft warehouse, filled with papers directly so that a test names their ids."""

    def __init__(self, draft):
        self.draft = draft
        self.home = draft.home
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
        self.draft.db.execute("".join(f"truncate core.{name};" for name in all_tables()))
        self.next_doc = 1
        return self

    def rows(self, query, *parameters):
        return self.draft.db.execute(query, parameters).fetchall()

    def column(self, query, *parameters):
        return [row[0] for row in self.rows(query, *parameters)]


def _hash(paper):
    if paper.get("abstract") is None:
        return None
    return int.from_bytes(hashlib.md5(repr(paper).encode()).digest()[:7])


@pytest.fixture(scope="session")
def lexicon_draft(tmp_path_factory):
    """Shared, because creating the views takes longer than most of these tests."""
    home = Home(tmp_path_factory.mktemp("lexicon"))
    home.scratch.mkdir(parents=True)
    with Draft(home, Settings(), from_scratch=True) as draft:
        yield draft


@pytest.fixture
def shelf(lexicon_draft, tmp_path):
    lexicon_draft.home, lexicon_draft.settings = Home(tmp_path), Settings()
    return Shelf(lexicon_draft).rebuilt()
