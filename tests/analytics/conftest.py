"""Papers whose extracted rows are given by the test; the real assets derive the rest."""

from collections import defaultdict
from datetime import date

import polars as pl
import pytest

from paperhouse.schema import all_tables

WHOLE = pl.DataFrame()


class Shelf:
    def __init__(self, workbench):
        self.workbench, self.draft = workbench, workbench.draft
        self.rows, self.count, self.is_pending = defaultdict(list), 0, False

    def clear(self):
        self.workbench.clear()
        self.__init__(self.workbench)

    def add(self, table, **row):
        self.rows[table].append(row)
        self.is_pending = True

    def paper(self, *sentences, methods=(), datasets=(), introduces=(), claims=(), **fields):
        """Add a paper. A name is a string, a pair with its long form, or a mention's fields."""
        self.count += 1
        doc = {"doc_id": self.count}
        paper_id = fields.pop("paper_id", f"p{self.count}")
        verdict = {"kind": "method", "code_status": "not_stated", "code_url": None}
        self.add("verdicts", **doc, **{key: fields.pop(key, verdict[key]) for key in verdict})
        fields = {"first_seen": date(2026, 5, 20), "abstract_hash": self.count} | fields
        roles = [each if isinstance(each, tuple) else ("result", each) for each in sentences]
        abstract = " ".join(text for _, text in roles)
        self.add("papers", **doc, paper_id=paper_id, abstract=abstract, content_hash=0, **fields)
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
        rows, give = self.rows, self.workbench.give
        papers = pl.DataFrame(rows["papers"], all_tables()["papers"].schema)
        members = [row["paper_id"] for row in rows["memberships"]]
        stamps = pl.Series("stamp", map(members.count, papers["paper_id"]), pl.Int64)
        give("papers", papers.select("paper_id", stamps), **rows)
        for asset in ("sentences", "mentions", "claims", "paper_tasks", "table_cells"):
            give(asset, papers.select("doc_id", "content_hash"), **rows)
        for asset in ("files", "memberships", "techniques", "corrected_documents", "incidents"):
            give(asset, WHOLE, **rows)
        self.workbench.materialise("cards", "entities", "named_after", "scores")
        abstracts = all_tables()["abstracts"]
        self.draft.replace(abstracts, papers.select(abstracts.schema.names()))
        self.is_pending = False

    def select(self, query, *parameters):
        if self.is_pending:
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


@pytest.fixture
def shelf(workbench):
    return Shelf(workbench)
