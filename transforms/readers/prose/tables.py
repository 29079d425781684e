"""Read the rows of Markdown tables."""

import re

from ..headers import column_names
from ..input_file import RawRecord
from ..vocabulary import TEXT_FIELDS, Vocabulary
from .partial_record import PartialRecord, plain_value
from .piece import TextPiece

RULER = re.compile(r"[-:| ]+")
FOLD = re.compile(r"<summary>.*?</summary>|</?details>")


class MarkdownTable:
    """A table, from its header row on."""

    def __init__(self, header: TextPiece, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self.names = column_names([cell.strip("*_ ") for cell in _cells(header.text)])
        self._fields = [vocabulary.field_of(name) for name in self.names]
        if "title" not in self._fields and "paper" in map(str.casefold, self.names):
            self._fields[[name.casefold() for name in self.names].index("paper")] = "title"
        self.holds_papers = any(name in TEXT_FIELDS for name in self._fields)

    def entry(self, row: TextPiece, context: dict[str, str]) -> RawRecord | None:
        if RULER.fullmatch(row.text):
            return None
        cells = _cells(row.text)
        if (surplus := len(cells) - len(self.names)) > 0:
            # An unescaped "|" is nearly always part of a formula in the abstract.
            at = self._fields.index("abstract" if "abstract" in self._fields else "title")
            cells[at : at + surplus + 1] = ["|".join(cells[at : at + surplus + 1])]
        record = PartialRecord(self._vocabulary, context)
        record.take(row)
        for name, ours, cell in zip(self.names, self._fields, cells, strict=False):
            text = FOLD.sub("", cell).strip()
            if ours == "title":
                record.add_title(text, name if self._vocabulary.field_of(name) else "title")
            elif ours == "abstract":
                record.add_labelled(name, text)
            else:
                record.fields[name] = plain_value(text, ours)
        return record.entry()


def _cells(row: str) -> list[str]:
    cells = re.split(r"(?<!\\)\|", row.removeprefix("|").removesuffix("|"))
    return [cell.replace("\\|", "|") for cell in cells]
