"""One correction. It names a paper and a name or a value, never offsets, so it outlives models."""

from typing import Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, field_validator, model_validator

# What a correction must name, by what it corrects.
NEEDS = {
    "mention": ("paper", "name"),
    "claim": ("paper", "value", "unit"),
    "task": ("paper", "name"),
    "cell": ("paper", "value"),
    "alias": ("name", "to"),
    "paper": ("paper",),
}
# A reader's marks on papers. They change no table: only the digest reads them.
MARKS = ("like", "dislike", "unmark")
ROW_ACTIONS = ("add", "remove", "change")
OTHER_ACTIONS = {"alias": ("add",), "paper": ("merge", "split", *MARKS)}
# An empty cell leaves a field as it is; this empties it.
CLEAR = "-"


class NoMatchError(Exception):
    """What a correction names is not there, or no longer."""


class Correction(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", str_strip_whitespace=True)

    action: Literal["add", "remove", "change", "merge", "split", "like", "dislike", "unmark"]
    what: Literal["mention", "claim", "task", "cell", "alias", "paper"]
    paper: str | None = None
    name: str | None = None
    value: float | None = Field(default=None, allow_inf_nan=False)
    unit: Literal["percent", "times", "none"] | None = None
    quote: str | None = None
    to: str | None = None
    type: Literal["method", "dataset"] | None = None
    role: Literal["introduced", "component", "existing"] | None = None
    long_form: str | None = None
    kind: Literal["score", "gain"] | None = None
    metric: str | None = None
    dataset: str | None = None
    baseline: str | None = None
    method: str | None = None
    setting: str | None = None
    whose: Literal["own", "rival"] | None = None
    better: Literal["higher", "lower", "-"] | None = None
    note: str | None = None
    # Text, since a spreadsheet writes times back in its own way.
    decided_at: str | None = None
    undone_at: str | None = None

    @field_validator("*", mode="before")
    @classmethod
    def _blank_is_absent(cls, cell: Any) -> Any:
        return (cell.strip() or None) if isinstance(cell, str) else cell

    @field_validator(
        "action", "what", "unit", "type", "role", "kind", "whose", "better", mode="before"
    )
    @classmethod
    def _any_case(cls, cell: Any) -> Any:
        return cell.lower() if isinstance(cell, str) else cell

    @field_validator("value", mode="before")
    @classmethod
    def _decimal_comma(cls, cell: Any) -> Any:
        # A spreadsheet may write 91,5. With three digits after it, the comma is ambiguous.
        has_decimal_comma = isinstance(cell, str) and len(cell.strip().partition(",")[2]) in (1, 2)
        return cell.replace(",", ".") if has_decimal_comma else cell

    @model_validator(mode="after")
    def _is_complete(self) -> Self:
        actions = OTHER_ACTIONS.get(self.what, ROW_ACTIONS)
        if self.action not in actions:
            raise ValueError(f"the actions for {self.what} are {', '.join(actions)}")
        needed = [*NEEDS[self.what], *{"merge": ["to"], "split": ["name"]}.get(self.action, [])]
        if missing := [name for name in needed if getattr(self, name) is None]:
            raise ValueError(f"{self.action} {self.what} needs {' and '.join(missing)}")
        if self.what == "claim" and (self.value or 0) < 0:
            raise ValueError("the value of a claim has no sign")
        return self

    @property
    def subject(self) -> str:
        return "mark" if self.action in MARKS else self.what

    def changes(self, *fields: str) -> dict[str, str | None]:
        """The values that this correction gives to these fields."""
        given = {name: value for name in fields if (value := getattr(self, name)) is not None}
        return {name: None if value == CLEAR else value for name, value in given.items()}
