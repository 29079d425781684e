"""What a chart shows, as plain data. static/charts.js draws it with Plotly, in the page's theme."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from .snapshots import Row

LINE_COLOURS = ("blue", "orange", "teal", "pink", "purple", "warning", "ok", "muted")


@dataclass(frozen=True)
class Series:
    """`colour` names a variable of theme.css. `low` and `high` are a band, or a dot's interval."""

    name: str
    mark: Literal["bar", "line", "step", "dot", "flag"]
    colour: str
    values: list[float | None]
    low: list[float | None] | None = None
    high: list[float | None] | None = None
    is_hatched: bool = False


@dataclass(frozen=True)
class Chart:
    """`days` and `periods` run along the bottom, `names` down the side. `format` is D3's."""

    title: str
    axis: Literal["days", "periods", "names"]
    labels: list[Any]
    series: list[Series]
    format: str = ",~r"
    is_ratio: bool = False
    notes: list[str | None] | None = None
    notes_name: str = "Caveat"
    incidents: list[Row] = field(default_factory=list)
    starts_at_zero: bool = True

    def as_data(self) -> dict[str, Any]:
        return vars(self) | {"series": [vars(each) for each in self.series]}


def column(rows: Sequence[Row], name: str) -> list[Any]:
    return [row[name] for row in rows]
