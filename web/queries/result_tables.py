"""A paper's result tables as they are printed, with what was read from each cell."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import groupby

from ..snapshots import Row, Snapshot


@dataclass(frozen=True)
class ShownPanel:
    """`printed` is its row of `table_panels`."""

    printed: Row
    # The results in each cell, by its row and column.
    results: dict[tuple[int, int], list[Row]]

    @property
    def label_columns(self) -> list[int]:
        rows = self.printed["row_labels"]
        return [n for n in range(len(self.printed["stub"])) if any(row[n] for row in rows)]

    @property
    def header(self) -> list[list[tuple[str, int]]]:
        """Each level's labels, with the number of columns under each."""
        columns = self.printed["column_labels"]
        depth = max(1, *map(len, columns))
        stacks = [[""] * (depth - len(labels)) + labels for labels in columns]
        upper = [
            [(top[-1], len(list(run))) for top, run in groupby(each[:level] for each in stacks)]
            for level in range(1, depth)
        ]
        return [*upper, [(stack[-1], 1) for stack in stacks]]

    def has(self, column: str, value: object) -> bool:
        return any(result[column] == value for each in self.results.values() for result in each)

    def is_repeat(self, row: int, column: int) -> bool:
        """Whether a label only goes on from the row above, as one that spans rows does."""
        labels = self.printed["row_labels"]
        is_same = row > 0 and labels[row][: column + 1] == labels[row - 1][: column + 1]
        return is_same and column != self.label_columns[-1]

    def is_own_row(self, row: int) -> bool:
        whose = {
            result["whose"]
            for column in range(len(self.printed["column_labels"]))
            for result in self.results.get((row, column), ())
        }
        return whose == {"own"}


def read_panels(data: Snapshot, doc: int) -> list[ShownPanel]:
    results: dict[int, dict[tuple[int, int], list[Row]]] = defaultdict(dict)
    for cell in data.rows("paper_cells", doc=doc):
        place = cell["row_position"], cell["column_position"]
        results[cell["panel"]].setdefault(place, []).append(cell)
    if not results or not (pdf := data.row("paper_pdf", doc=doc)):
        return []
    panels = data.rows("paper_panels", file=pdf["file_id"], record=pdf["record"])
    return [ShownPanel(each, results[each["panel"]]) for each in panels if each["panel"] in results]
