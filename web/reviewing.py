"""From a reviewer's decision to a correction, and back to what the page should show of it."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Literal

from pydantic import BaseModel, Field

from ..transforms.corrections.correction import CLEAR, Correction, NoMatchError
from ..transforms.corrections.rows import BY_THE_USER, correct_claims, correct_mentions
from .snapshots import Row

ACTIONS = {"accept": "add", "reject": "remove", "edit": "change"}
EDITABLE = {
    "mention": ("type", "role", "long_form"),
    "claim": ("kind", "metric", "dataset", "baseline", "method"),
}
CORRECT = {"mention": correct_mentions, "claim": correct_claims}


class Decision(BaseModel, str_max_length=2_000, str_strip_whitespace=True):
    """The form of one item. An edit sends every field of its item, and an empty one is cleared."""

    paper: str
    item: str
    decision: Literal["accept", "reject", "edit"]
    back: str = ""
    name: str = Field(default="", max_length=200)
    type: str = ""
    role: str = ""
    long_form: str = ""
    kind: str = ""
    unit: str = ""
    metric: str = Field(default="", max_length=200)
    dataset: str = ""
    baseline: str = ""
    method: str = ""


def as_correction(decision: Decision, item: Row) -> Correction:
    cells = {"action": ACTIONS[decision.decision], "what": item["what"], "paper": item["paper_id"]}
    is_mention = item["what"] == "mention"
    # The data set tells apart two claims of one value.
    cells |= {
        name: item[name] for name in (["name"] if is_mention else ["value", "unit", "dataset"])
    }
    if decision.decision == "edit":
        for name in EDITABLE[item["what"]]:
            given = getattr(decision, name)
            if (given or None) != item[name]:
                cells[name] = given or CLEAR
        renamed = "name" if is_mention else "unit"
        if getattr(decision, renamed) != item[renamed]:
            cells["to"] = getattr(decision, renamed)
    return Correction.model_validate(cells)


def corrected(items: list[Row], correction: Correction) -> list[Row]:
    """One paper's items as the next run will leave them. Raises NoMatchError as the run would."""
    concerned = [item for item in items if item["what"] == correction.what]
    others = [item for item in items if item["what"] != correction.what]
    after = CORRECT[correction.what](concerned, items[0]["abstract"], correction)
    # A row that the correction adds is no item until it is published.
    return others + [row for row in after if "item" in row]


def with_outcomes(items: list[Row], corrections: Sequence[Correction]) -> list[Row]:
    """One paper's items, each with what the corrections not yet published will do to it."""
    after = items
    for correction in corrections:
        if after and correction.what in CORRECT and correction.paper == items[0]["paper_id"]:
            with suppress(NoMatchError):
                after = corrected(after, correction)
    by_id = {row["item"]: row for row in after}
    return [
        by_id.get(item["item"], item) | {"outcome": _outcome(item, by_id.get(item["item"]))}
        for item in items
    ]


def _outcome(before: Row, after: Row | None) -> str | None:
    if after is None:
        return "rejected"
    if after == before:
        return None
    return "accepted" if after == before | BY_THE_USER else "edited"
