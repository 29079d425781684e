"""Apply the user's corrections to a draft, afresh at each run."""

from collections.abc import Iterator
from contextlib import contextmanager

import polars as pl

from ..home.corrections_file import read_corrections
from ..home.layout import Home
from ..schema.corrections import (
    CORRECTED_CLAIMS,
    CORRECTED_DOCUMENTS,
    CORRECTED_MENTIONS,
    USER_ALIASES,
)
from ..schema.papers import PAPER_ALIASES
from ..transforms.corrections.correction import Correction, NoMatchError
from ..transforms.corrections.regrouping import only_one, paper_is
from ..transforms.corrections.rows import Row, correct_claims, correct_mentions
from .draft import Draft


class Corrections:
    """The corrections of one run, and which of them could not be applied."""

    def __init__(self, home: Home) -> None:
        self._file_name = home.corrections.name
        self._by_line, self._faults = read_corrections(home)

    def about(self, *subjects: str) -> dict[int, Correction]:
        return {line: each for line, each in self._by_line.items() if each.what in subjects}

    @contextmanager
    def applying(self, line: int) -> Iterator[None]:
        try:
            yield
        except NoMatchError as error:
            self._faults[line] = str(error)

    def notices(self) -> list[tuple[str, str]]:
        return [
            (f"{self._file_name}, line {line}", self._faults[line]) for line in sorted(self._faults)
        ]


def correct_extraction(draft: Draft, corrections: Corrections) -> None:
    """Store the corrected papers' mentions and claims, and the aliases. Later lines win."""
    aliases = {each.name: each.to for each in corrections.about("alias").values()}
    draft.replace(
        USER_ALIASES, pl.DataFrame(list(aliases.items()), USER_ALIASES.schema, orient="row")
    )

    wanted = corrections.about("mention", "claim")
    doc_by_line = _find_documents(draft, corrections, wanted) if wanted else {}
    documents = pl.DataFrame(
        {"doc_id": sorted(set(doc_by_line.values()))}, CORRECTED_DOCUMENTS.schema
    )
    draft.replace(CORRECTED_DOCUMENTS, documents)
    abstracts = dict(draft.query("corrections/abstracts").iter_rows()) if doc_by_line else {}
    for what, table, correct in (
        ("mention", CORRECTED_MENTIONS, correct_mentions),
        ("claim", CORRECTED_CLAIMS, correct_claims),
    ):
        extracted = draft.query(f"corrections/{what}s") if doc_by_line else table.empty()
        rows: dict[int, list[Row]] = {doc_id: [] for doc_id in doc_by_line.values()}
        for row in extracted.iter_rows(named=True):
            rows[row["doc_id"]].append(row)
        for line, doc_id in doc_by_line.items():
            if wanted[line].what == what:
                with corrections.applying(line):
                    rows[doc_id] = correct(rows[doc_id], abstracts.get(doc_id, ""), wanted[line])
        flat = [row | {"doc_id": doc_id} for doc_id, each in rows.items() for row in each]
        draft.replace(table, pl.DataFrame(flat, table.schema))


def _find_documents(
    draft: Draft, corrections: Corrections, wanted: dict[int, Correction]
) -> dict[int, int]:
    papers, aliases = draft.query("corrections/paper_ids"), draft.read(PAPER_ALIASES)
    found = {}
    for line, correction in wanted.items():
        reference = correction.paper or ""
        with corrections.applying(line):
            found[line] = only_one(papers.filter(paper_is(reference, aliases))["doc_id"], reference)
    return found
