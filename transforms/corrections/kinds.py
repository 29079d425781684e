"""The kinds of extracted row that a correction can accept, change or reject."""

from collections.abc import Callable
from dataclasses import dataclass

from ...schema.claims import CLAIMS
from ...schema.corrections import (
    CORRECTED_CELLS,
    CORRECTED_CLAIMS,
    CORRECTED_MENTIONS,
    CORRECTED_TASKS,
)
from ...schema.declare import Table
from ...schema.names import MENTIONS
from ...schema.result_tables import TABLE_CELLS
from ...schema.tasks import PAPER_TASKS
from .cells import SETTABLE, correct_cells, naming_cell
from .correction import Correction
from .rows import Row, correct_claims, correct_mentions, naming_claim, naming_mention
from .tasks import correct_tasks, naming_task


@dataclass(frozen=True)
class Kind:
    extracted: Table
    corrected: Table
    # A paper's rows and its abstract give its rows after one correction.
    correct: Callable[[list[Row], str, Correction], list[Row]]
    # A row, its paper's rows and the abstract give the cells that mean this row alone.
    naming: Callable[[Row, list[Row], str], Row]
    # The columns that a correction sets by a cell of their own, and those that it sets by `to`.
    settable: tuple[str, ...]
    renamable: tuple[str, ...]
    # The columns that tell a paper's rows apart, and put them in order.
    place: tuple[str, ...] = ("char_start", "char_end")

    @property
    def fields(self) -> tuple[str, ...]:
        return (*self.renamable, *self.settable)


KINDS = {
    "mention": Kind(
        MENTIONS,
        CORRECTED_MENTIONS,
        correct_mentions,
        naming_mention,
        settable=("type", "role", "long_form"),
        renamable=("name",),
    ),
    "claim": Kind(
        CLAIMS,
        CORRECTED_CLAIMS,
        correct_claims,
        naming_claim,
        settable=("kind", "metric", "dataset", "baseline", "method"),
        renamable=("value", "unit"),
    ),
    "task": Kind(
        PAPER_TASKS,
        CORRECTED_TASKS,
        correct_tasks,
        naming_task,
        settable=(),
        renamable=("name",),
        place=("task_id",),
    ),
    "cell": Kind(
        TABLE_CELLS,
        CORRECTED_CELLS,
        correct_cells,
        naming_cell,
        settable=SETTABLE,
        renamable=("value",),
        place=("cell",),
    ),
}
