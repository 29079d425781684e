"""A paper's extracted rows with the corrections replayed over them, as the next run will do.

The start is never a corrected row, so it makes no difference which lines are published yet.
"""

import json
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from ...home.digests import digest
from ...transforms.corrections.correction import Correction, NoMatchError
from ...transforms.corrections.kinds import KINDS
from ...transforms.corrections.regrouping import bare_id
from ..snapshots import Row, Snapshot


@dataclass
class Item:
    id: str
    what: str
    paper: Row
    extracted: Row | None
    row: Row
    is_rejected: bool = False
    decisions: list[Correction] = field(default_factory=list)

    @property
    def outcome(self) -> str | None:
        if not self.decisions:
            return None
        if self.is_rejected:
            return "rejected"
        if self.extracted is None:
            return "added"
        return "accepted" if self.cells == self._cells_of(self.extracted) else "edited"

    @property
    def cells(self) -> dict[str, str]:
        """Its fields as a form holds them."""
        return self._cells_of(self.row)

    @property
    def state(self) -> str:
        """A form sends this back, to tell what its user saw."""
        return json.dumps(self.cells | {"outcome": self.outcome or ""})

    @property
    def sentence(self) -> slice:
        starts, start = self.paper["sentence_starts"], self.row["char_start"]
        later = [each for each in starts if each >= self.row["char_end"]]
        return slice(
            max((each for each in starts if each <= start), default=0), min(later, default=None)
        )

    def _cells_of(self, row: Row) -> dict[str, str]:
        return {name: _as_cell(row.get(name)) for name in KINDS[self.what].fields}


class ReviewedPaper:
    def __init__(self, paper: Row, extracted: Mapping[str, list[Row]]) -> None:
        self.paper = paper
        self.items: dict[str, Item] = {}
        self.faults: dict[int, str] = {}
        for what, rows in extracted.items():
            for row in rows:
                self._add(what, row, is_extracted=True)

    def rows(self, what: str) -> list[Row]:
        return [it.row for it in self.items.values() if it.what == what and not it.is_rejected]

    def apply(self, correction: Correction) -> list[Item]:
        """The items that it touches. Raises NoMatchError as a run would."""
        what, before = correction.what, self.rows(correction.what)
        after = KINDS[what].correct(before, self.paper["abstract"], correction)
        kept = {row["item"]: row for row in after if "item" in row}
        touched = [self.items[row["item"]] for row in before if kept.get(row["item"]) is not row]
        for item in touched:
            item.row, item.is_rejected = kept.get(item.id, item.row), item.id not in kept
        touched += [self._add(what, row, is_extracted=False) for row in after if "item" not in row]
        for item in touched:
            item.decisions.append(correction)
        return touched

    def replay(self, corrections: Mapping[int, Correction]) -> None:
        for line, correction in corrections.items():
            if correction.what in KINDS and bare_id(correction.paper or "") in self.paper["ids"]:
                try:
                    self.apply(correction)
                except NoMatchError as error:
                    self.faults[line] = str(error)

    def _add(self, what: str, row: Row, is_extracted: bool) -> Item:
        kind = KINDS[what]
        place = [str(row[name]) for name in kind.place if row.get(name) is not None]
        item_id = "-".join([self.paper["paper_id"], what, *place])
        while item_id in self.items:
            item_id += "-again"
        row = dict.fromkeys(kind.corrected.schema) | row | {"item": item_id}
        self.items[item_id] = Item(item_id, what, self.paper, row if is_extracted else None, row)
        return self.items[item_id]


def reviewed_papers(
    data: Snapshot, references: Iterable[str], corrections: Mapping[int, Correction]
) -> list[ReviewedPaper]:
    papers = data.rows("review_papers", references=[bare_id(each) for each in references])
    extracted: dict[int, dict[str, list[Row]]] = defaultdict(lambda: defaultdict(list))
    docs = [paper["doc_id"] for paper in papers]
    for what, kind in KINDS.items():
        rows = data.rows("review_items", extracted=f"core.{kind.extracted.name}", docs=docs)
        for row in sorted(
            rows, key=lambda row: [(row[name] is None, row[name]) for name in kind.place]
        ):
            extracted[row["doc_id"]][what].append(row)
    reviewed = [ReviewedPaper(paper, extracted[paper["doc_id"]]) for paper in papers]
    for paper in reviewed:
        paper.replay(corrections)
    return reviewed


def decision_id(correction: Correction) -> str:
    """Line numbers shift when someone edits the file, so a form names a line by what it says."""
    return digest(correction.model_dump(exclude={"undone_at"}))


def _as_cell(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.10f}".rstrip("0").rstrip(".")
    return "" if value is None else str(value)
