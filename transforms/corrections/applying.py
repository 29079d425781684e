"""Apply the user's corrections, and keep note of those that could not be applied."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import polars as pl

from ...schema.corrections import CORRECTED_DOCUMENTS, USER_ALIASES
from ...schema.history import NOTICES
from .correction import Correction, NoMatchError
from .kinds import KINDS
from .regrouping import only_one, paper_is
from .rows import Row


@dataclass
class Corrections:
    by_line: dict[int, Correction]
    faults: dict[int, str]

    def about(self, *subjects: str) -> dict[int, Correction]:
        return {line: each for line, each in self.by_line.items() if each.subject in subjects}

    @contextmanager
    def applying(self, line: int) -> Iterator[None]:
        try:
            yield
        except NoMatchError as error:
            self.faults[line] = str(error)

    def notices(self) -> pl.DataFrame:
        rows = [(f"corrections.csv, line {at}", fault, at) for at, fault in self.faults.items()]
        return pl.DataFrame(rows, NOTICES.schema, orient="row")


def find_documents(
    corrections: Corrections, papers: pl.LazyFrame, aliases: pl.LazyFrame
) -> dict[int, int]:
    """The doc_id that each line about an extracted row means."""
    found: dict[int, int] = {}
    if wanted := corrections.about(*KINDS):
        ids, retired = (
            papers.select("doc_id", "paper_id", "arxiv_id", "doi").collect(),
            aliases.collect(),
        )
        for line, correction in wanted.items():
            reference = correction.paper or ""
            with corrections.applying(line):
                found[line] = only_one(
                    ids.filter(paper_is(reference, retired))["doc_id"], reference
                )
    return found


def correct_extraction(
    corrections: Corrections,
    doc_by_line: dict[int, int],
    rows_of: Callable[[str, pl.DataFrame], pl.DataFrame],
) -> dict[str, pl.DataFrame]:
    """The corrected papers' rows of each kind, and the aliases. Later lines win.

    `rows_of` gives a table's rows for some documents.
    """
    aliases = {each.name: each.to for each in corrections.about("alias").values()}
    documents = pl.DataFrame(
        {"doc_id": sorted(set(doc_by_line.values()))}, CORRECTED_DOCUMENTS.schema
    )
    abstracts = dict(rows_of("papers", documents).select("doc_id", "abstract").iter_rows())
    tables = {
        CORRECTED_DOCUMENTS.name: documents,
        USER_ALIASES.name: pl.DataFrame(list(aliases.items()), USER_ALIASES.schema, orient="row"),
    }
    for what, kind in KINDS.items():
        rows: dict[int, list[Row]] = {doc_id: [] for doc_id in doc_by_line.values()}
        for row in rows_of(kind.extracted.name, documents).sort(kind.place).iter_rows(named=True):
            rows[row["doc_id"]].append(row | {"is_corrected": False})
        for line, correction in corrections.about(what).items():
            if (doc_id := doc_by_line.get(line)) is not None:
                with corrections.applying(line):
                    rows[doc_id] = kind.correct(rows[doc_id], abstracts[doc_id] or "", correction)
        flat = [row | {"doc_id": doc_id} for doc_id, each in rows.items() for row in each]
        tables[kind.corrected.name] = pl.DataFrame(flat, kind.corrected.schema)
    return tables | {NOTICES.name: corrections.notices()}
