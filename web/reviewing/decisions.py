"""From a curator's form to a line of `corrections.csv`, unless it would do harm or nothing."""

from typing import Literal

from pydantic import BaseModel, Field, Json, ValidationError

from ...home.corrections_file import (
    add_correction,
    corrections_lock,
    describe_invalid,
    read_corrections,
    time_cell,
    undo_correction,
)
from ...home.errors import PaperhouseError
from ...home.layout import Home
from ...transforms.corrections.correction import CLEAR, Correction, NoMatchError
from ...transforms.corrections.kinds import KINDS
from ..snapshots import Row, Snapshot
from .items import Item, ReviewedPaper, decision_id, reviewed_papers

ACTIONS = {"accept": "add", "add": "add", "reject": "remove", "edit": "change"}
LONGEST_CELL = 200


class RefusedError(Exception):
    """Nothing was saved. `typed` holds the fields that the curator had changed."""

    def __init__(self, message: str, status: int = 400, typed: Row | None = None) -> None:
        super().__init__(message)
        self.status, self.typed = status, typed or {}


class Decision(BaseModel, extra="allow", str_strip_whitespace=True):
    """The form of one item. Its other fields are those of the item's kind."""

    __pydantic_extra__: dict[str, str] = Field(init=False)

    paper: str
    decision: Literal["accept", "reject", "edit", "add"]
    # To add a row, its kind.
    item: str
    seen: Json[dict[str, str]] | None = None

    def cells(self, *names: str) -> dict[str, str]:
        return {name: cell for name, cell in self.__pydantic_extra__.items() if name in names}


def decide(home: Home, data: Snapshot, decision: Decision) -> str:
    """Save the decision, and give the id of its item."""
    with corrections_lock(home):
        papers = reviewed_papers(data, [decision.paper], read_corrections(home)[0])
        is_addition = decision.decision == "add"
        if not papers or decision.item not in (KINDS if is_addition else papers[0].items):
            raise RefusedError("This item is gone: a later run has changed its paper.", 404)
        if is_addition:
            return _add(home, papers[0], decision)
        return _change(home, papers[0], papers[0].items[decision.item], decision)


def undo(home: Home, data: Snapshot, wanted_id: str) -> None:
    """A second click finds nothing left to undo."""
    with corrections_lock(home):
        lines = read_corrections(home)[0]
        line = max((at for at, each in lines.items() if decision_id(each) == wanted_id), default=0)
        if not line:
            return
        others = {at: each for at, each in lines.items() if at != line}
        reference = [lines[line].paper or ""]
        before, after = (reviewed_papers(data, reference, each) for each in (lines, others))
        if before and after[0].faults.keys() - before[0].faults.keys():
            raise RefusedError("A later decision builds on this one. Undo that first.", 409)
        undo_correction(home, line)


def _add(home: Home, paper: ReviewedPaper, decision: Decision) -> str:
    typed = decision.cells(*KINDS[decision.item].fields, "quote", "note")
    correction, item = _tried(paper, {"action": "add", "what": decision.item} | typed, typed)
    if item.extracted or len(item.decisions) > 1:
        raise RefusedError("The paper has that already: accept or edit it in the list.", 409, typed)
    _save(home, correction, typed)
    return item.id


def _change(home: Home, paper: ReviewedPaper, item: Item, decision: Decision) -> str:
    kind, now = KINDS[item.what], item.cells | {"outcome": item.outcome or ""}
    seen = decision.seen or now
    given = decision.cells(*kind.fields, "note")
    typed = {name: cell for name, cell in given.items() if cell != seen.get(name, "")}
    changes = {name: cell for name, cell in typed.items() if cell != now.get(name)}
    notes = {each.note for each in item.decisions}
    is_new = changes.keys() - {"note"} or changes.get("note") not in {None, *notes}
    if item.outcome and item.is_rejected == (decision.decision == "reject") and not is_new:
        return item.id
    if seen != now or item.is_rejected:
        done = f"was {item.outcome}" if item.outcome else "has changed"
        message = f"This item {done} since you opened the page, and now stands as shown."
        raise RefusedError(message, 409, typed)

    cells = {"action": ACTIONS[decision.decision], "what": item.what}
    cells |= kind.naming(item.row, paper.rows(item.what), paper.paper["abstract"])
    cells |= {name: cell or CLEAR for name, cell in changes.items() if name not in kind.renamable}
    if renamed := [name for name in kind.renamable if name in changes]:
        if empty := [name for name in renamed if not changes[name]]:
            raise RefusedError(
                f"The {empty[0]} cannot be empty. Reject the item to drop it.", 400, typed
            )
        cells["to"] = " ".join(changes[name] for name in renamed)
    correction, _ = _tried(paper, cells, typed)
    place = [item.row[name] for name in kind.place]
    if sum([row[name] for name in kind.place] == place for row in paper.rows(item.what)) > 1:
        raise RefusedError(
            "Another item stands there already. Edit that, and reject this.", 409, typed
        )
    _save(home, correction, typed)
    return item.id


def _tried(paper: ReviewedPaper, cells: Row, typed: Row) -> tuple[Correction, Item]:
    """The correction, if a run could apply it, and the item that it is about."""
    if long := [name for name, cell in typed.items() if len(cell) > LONGEST_CELL]:
        raise RefusedError(f"The {long[0]} has over {LONGEST_CELL} characters.", 400, typed)
    try:
        correction = Correction(**cells, paper=paper.paper["paper_id"], decided_at=time_cell())
        touched = paper.apply(correction)
    except ValidationError as error:
        raise RefusedError(describe_invalid(error), 400, typed) from error
    except NoMatchError as error:
        raise RefusedError(str(error), 400, typed) from error
    if len(touched) > 1:
        raise RefusedError("The paper has that already: edit it in the list.", 409, typed)
    return correction, touched[0]


def _save(home: Home, correction: Correction, typed: Row) -> None:
    try:
        add_correction(home, correction)
    except PaperhouseError as error:
        raise RefusedError(str(error), 400, typed) from error
