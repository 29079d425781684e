"""A draft warehouse that takes a paper's extracted rows as they are given, and derives the rest."""

from datetime import date

import polars as pl
import pytest

from paperhouse.home import lock
from paperhouse.home.layout import Home
from paperhouse.home.settings import Settings
from paperhouse.schema import all_tables
from paperhouse.warehouse.derive.cards import update_cards
from paperhouse.warehouse.derive.entities import update_entities
from paperhouse.warehouse.derive.venues import update_venues
from paperhouse.warehouse.draft import Draft


class Shelf:
    def __init__(self, draft):
        self.draft = draft
        self.clear()

    def clear(self):
        self.draft.db.execute(";".join(f"truncate core.{name}" for name in all_tables()))
        self.draft.first_new_doc = self.count = 0
        self.pending = {}

    def add(self, table, **row):
        self.pending.setdefault(table, []).append(row)

    def paper(self, *sentences, methods=(), datasets=(), introduces=(), claims=(), **fields):
        """Add a paper. A name is a string, a pair with its long form, or a mention's fields."""
        self.count += 1
        doc = {"doc_id": self.count}
        paper_id = fields.pop("paper_id", f"p{self.count}")
        verdict = {"kind": "method", "code_status": "not_stated", "code_url": None}
        self.add("verdicts", **doc, **{key: fields.pop(key, verdict[key]) for key in verdict})
        fields = {"first_seen": date(2026, 5, 20), "abstract_hash": self.count} | fields
        self.add("papers", **doc, paper_id=paper_id, **fields)
        self.add("documents", **doc, paper_id=paper_id)

        roles = [each if isinstance(each, tuple) else ("result", each) for each in sentences]
        abstract = " ".join(text for _, text in roles)
        self.add("abstracts", abstract_hash=self.count, abstract=abstract)
        for position, (role, text) in enumerate(roles, 1):
            self.add("sentences", **doc, position=position, role=role, **span(abstract, text))
        sure = doc | {"confidence": 0.9, "needs_review": False}
        for names, kind, role in (
            (introduces, "method", "introduced"),
            (methods, "method", "existing"),
            (datasets, "dataset", "existing"),
        ):
            for name in names:
                row = {"type": kind, "role": role} | mention(name)
                self.add("mentions", **sure | span(abstract, row["name"]) | row)
        for claim in claims:
            place = span(abstract, f"{claim['value']:g}")
            self.add("claims", **sure | place | {"unit": "percent", "kind": "score"} | claim)
        return paper_id

    def derive(self):
        for name, rows in self.pending.items():
            table = all_tables()[name]
            self.draft.append(table, pl.DataFrame(rows, table.schema))
        self.pending = {}
        update_venues(self.draft)
        update_entities(self.draft)
        update_cards(self.draft)
        self.draft.first_new_doc = self.count + 1

    def select(self, query, *parameters):
        if self.pending:
            self.derive()
        return self.draft.db.execute(query, parameters).fetchall()


def mention(name):
    if isinstance(name, str):
        return {"name": name}
    return name if isinstance(name, dict) else {"name": name[0], "long_form": name[1]}


def span(abstract, text):
    start = abstract.find(text)
    if start < 0:
        return {"char_start": None, "char_end": None}
    return {"char_start": start, "char_end": start + len(text)}


@pytest.fixture(scope="session")
def open_shelf(tmp_path_factory):
    home = Home(tmp_path_factory.mktemp("shelf"))
    with lock.writing(home), Draft(home, Settings()) as draft:
        yield Shelf(draft)


@pytest.fixture
def shelf(open_shelf):
    open_shelf.clear()
    return open_shelf
