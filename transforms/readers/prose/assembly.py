"""Put pieces of prose together as records, by the file's layout."""

import re
from collections.abc import Iterator
from itertools import islice

from ...options import RefusedFileError
from ..input_file import InputFile, RawRecord, Records
from ..venues import venue_heading
from . import belonging, shapes
from .cutting import BOLD, Cutter
from .layout import ProseLayout, infer_layout
from .partial_record import PartialRecord
from .piece import TextPiece
from .spacing import Spacing
from .tables import MarkdownTable

HEAD_LINES = 3_000
# A Markdown page's own title and date, which are no paper's.
FRONT_MATTER = re.compile(r"---\n(?:(?!abstract)[a-z_]+:.*\n|[ -] .*\n){1,40}---\n(?=\s*#)")


def read_prose(source: InputFile, record_per: str | None = None) -> Records:
    """`record_per` overrides the inferred layout with an abstract a paragraph, or a line."""
    front_matter = FRONT_MATTER.match(source.text.head)
    skipped = front_matter[0].count("\n") if front_matter else 0
    head = source.text.head.split("\n")[skipped:HEAD_LINES]
    spacing = Spacing(head)
    head = [line for _, line in spacing.restore(enumerate(head))]
    cutter = Cutter(head, source.vocabulary, unwrap=record_per != "line")
    if record_per:
        layout = ProseLayout(is_forced=True, record_per_line=record_per == "line")
    else:
        layout = infer_layout(list(cutter.pieces(enumerate(head))), source.vocabulary)
    lines = spacing.restore(islice(source.text.lines(), skipped, None))
    return Assembler(source, layout).entries(cutter.pieces(lines))


class Assembler:
    def __init__(self, source: InputFile, layout: ProseLayout) -> None:
        self._source = source
        self._layout = layout
        self._context: dict[str, str] = {}
        self._record = PartialRecord(source.vocabulary, self._context)
        self._table: MarkdownTable | None = None
        self._done: list[RawRecord] = []
        self._is_first = True
        self._first_remark = 0

    def entries(self, pieces: Iterator[TextPiece]) -> Iterator[RawRecord]:
        for piece in pieces:
            self._place(piece)
            yield from self._done
            self._done.clear()
        self._open("")
        yield from self._done
        if self._is_first:
            raise RefusedFileError(
                "it is text, but nothing in it looks like an abstract or a title. Put an abstract "
                "in each paragraph, or name the format with --format."
            )

    def _place(self, piece: TextPiece) -> None:
        record = self._record
        if piece.kind != "row":
            self._table = None
        if piece.kind == "row":
            self._place_row(piece)
        elif piece.kind == "rule":
            is_underline = record.has("title") and not record.has("abstract")
            if piece.opens_block or not is_underline:
                self._open("rule")
        elif piece.kind == "marker":
            self._open("marker")
        elif piece.kind == "label":
            if belonging.label_opens_record(piece, record, self._layout):
                record = self._open("label")
            record.opened_by = record.opened_by or ("" if record.paragraphs else "label")
            record.take(piece).add_labelled(piece.label, piece.text)
        elif record.pending and not piece.is_heading:
            record.take(piece).add_labelled(record.pending, piece.flat)
        elif piece.kind == "venue":
            self._place_venue(piece)
        else:
            self._place_text(piece)

    def _open(self, opened_by: str) -> PartialRecord:
        """Close the record in hand, and start the next."""
        record = self._record
        if record.has("title") or record.has("abstract") or (record.fields and not self._is_first):
            if belonging.is_remark(record, self._layout, self._is_first):
                self._skip_remark(record.line)
            else:
                self._finish(record.entry())
        self._record = PartialRecord(self._source.vocabulary, self._context, opened_by)
        return self._record

    def _skip_remark(self, line: int) -> None:
        self._first_remark = self._first_remark or line
        self._source.note(
            f"Text outside the records, first on line {self._first_remark}, was passed "
            "over. If every paragraph is an abstract, use --format paragraphs."
        )

    def _finish(self, entry: RawRecord) -> None:
        self._done.append(entry)
        self._is_first = False

    def _place_row(self, piece: TextPiece) -> None:
        if self._table is None:
            self._table = MarkdownTable(piece, self._source.vocabulary)
            if self._table.holds_papers:
                self._open("")
                return
        if not self._table.holds_papers:
            if self._record.raw:
                self._record.take(piece).add_detail(piece.text)
        elif entry := self._table.entry(piece, self._context):
            self._finish(entry)

    def _place_venue(self, piece: TextPiece) -> None:
        if belonging.venue_is_byline(piece, self._record, self._layout):
            self._record.take(piece).add_byline(piece.flat)
            return
        # "## 2025" under "# ICML" keeps the venue.
        kept = {"venue": self._context["venue"]} if "venue" in self._context else {}
        is_second_line = not piece.opens_block and not self._record.raw
        self._context = (self._context if is_second_line else kept) | piece.heading
        self._open("")

    def _place_text(self, piece: TextPiece) -> None:
        record, layout, text = self._record, self._layout, piece.flat
        is_bare = piece.style == "plain" and not layout.is_numbered(piece)
        is_own_link = record.has("abstract") and shapes.section_of(text) is not None
        if is_bare and piece.opens_block and not layout.is_forced and shapes.is_about_file(text):
            self._skip_remark(piece.line)
        elif is_bare and shapes.is_links(text) and not is_own_link:
            if layout.links_lead and record.has("abstract"):
                record = self._open("marker")
            record.take(piece).add_links(text)
        elif belonging.is_byline(piece, record, layout):
            record.take(piece).add_byline(text)
        elif not layout.is_title_like(piece) or belonging.is_inside_abstract(piece, record, layout):
            self._place_paragraph(piece)
        elif belonging.is_section_heading(piece, layout, self._is_first and not record.paragraphs):
            # A file's first line that ends in a year names a venue, whether we know it or not.
            is_opening = self._is_first and not self._context and text[-4:].isdigit()
            venue = venue_heading(f"{text} Papers") if is_opening else None
            self._context = self._context | (venue or {"section": text})
            self._open("marker" if layout.has_title_labels else "")
        else:
            self._place_title(piece)

    def _place_title(self, piece: TextPiece) -> None:
        record = self._record
        if record.has("title") or record.has("abstract"):
            record = self._open("title")
        record.opened_by = "title"
        if self._layout.names_lead and not record.has("authors"):
            record.take(piece).add_byline(piece.flat)
        else:
            record.take(piece).add_title(piece.text)

    def _place_paragraph(self, piece: TextPiece) -> None:
        record, layout, text = self._record, self._layout, piece.text
        if layout.is_numbered(piece):
            record = (
                self._open("marker") if record.has("abstract") or record.has("title") else record
            )
            record.opened_by = "marker"
        elif record.paragraphs and not belonging.continues_abstract(piece, record, layout):
            record = self._open("")
        elif record.paragraphs:
            self._note_joined_paragraphs(piece)
        if (
            piece.numbering
            and not layout.is_numbered(piece)
            and (record.paragraphs or not record.has("title"))
        ):
            # The marks of a list inside an abstract are part of its text.
            text = "\n".join(map(str.strip, piece.raw))
        is_start = text.startswith("**") and not record.has("title") and not record.paragraphs
        lead = BOLD.fullmatch(piece.flat) if is_start else None
        # "**A Title.** Its abstract", but not "**Name** is a method that".
        if lead and lead[3] and " " in lead[2] and lead[3][0].isupper():
            record.add_title(lead[2].rstrip(".:"))
            text = lead[3]
        record.take(piece).add_paragraph(text)

    def _note_joined_paragraphs(self, piece: TextPiece) -> None:
        record = self._record
        is_sure = (
            record.abstract_label or record.opened_by == "marker" or self._layout.has_marked_titles
        )
        if piece.opens_block and not is_sure and not shapes.is_continuation(piece.flat):
            self._source.note(
                "Paragraphs under one title or rule were read as one abstract. If each is an "
                "abstract of its own, use --format paragraphs."
            )
