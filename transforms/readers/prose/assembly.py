"""Put pieces of prose together as records, by the file's layout."""

import re
from collections.abc import Iterator
from itertools import islice

from ...options import RefusedFileError
from ..source import Entry, Records, Source
from ..venues import venue_heading
from . import belonging, shapes
from .cutting import BOLD, Cutter
from .draft import Draft
from .layout import Layout, infer_layout
from .piece import Piece
from .spacing import Spacing
from .tables import Table

HEAD_LINES = 3_000
# A Markdown page's own title and date, which are no paper's.
FRONT_MATTER = re.compile(r"---\n(?:(?!abstract)[a-z_]+:.*\n|[ -] .*\n){1,40}---\n(?=\s*#)")


def read_prose(source: Source, record_per: str | None = None) -> Records:
    """`record_per` overrides the inferred layout with an abstract a paragraph, or a line."""
    front_matter = FRONT_MATTER.match(source.text.head)
    skipped = front_matter[0].count("\n") if front_matter else 0
    head = source.text.head.split("\n")[skipped:HEAD_LINES]
    spacing = Spacing(head)
    head = [line for _, line in spacing.restore(enumerate(head))]
    cutter = Cutter(head, source.vocabulary, unwrap=record_per != "line")
    if record_per:
        layout = Layout(is_forced=True, record_per_line=record_per == "line")
    else:
        layout = infer_layout(list(cutter.pieces(enumerate(head))), source.vocabulary)
    lines = spacing.restore(islice(source.text.lines(), skipped, None))
    return Assembler(source, layout).entries(cutter.pieces(lines))


class Assembler:
    def __init__(self, source: Source, layout: Layout) -> None:
        self._source = source
        self._layout = layout
        self._context: dict[str, str] = {}
        self._draft = Draft(source.vocabulary, self._context)
        self._table: Table | None = None
        self._done: list[Entry] = []
        self._is_first = True
        self._first_remark = 0

    def entries(self, pieces: Iterator[Piece]) -> Iterator[Entry]:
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

    def _place(self, piece: Piece) -> None:
        draft = self._draft
        if piece.kind != "row":
            self._table = None
        if piece.kind == "row":
            self._place_row(piece)
        elif piece.kind == "rule":
            is_underline = draft.has("title") and not draft.has("abstract")
            if piece.opens_block or not is_underline:
                self._open("rule")
        elif piece.kind == "marker":
            self._open("marker")
        elif piece.kind == "label":
            if belonging.label_opens_record(piece, draft, self._layout):
                draft = self._open("label")
            draft.opened_by = draft.opened_by or ("" if draft.paragraphs else "label")
            draft.take(piece).add_labelled(piece.label, piece.text)
        elif draft.pending and not piece.is_heading:
            draft.take(piece).add_labelled(draft.pending, piece.flat)
        elif piece.kind == "venue":
            self._place_venue(piece)
        else:
            self._place_text(piece)

    def _open(self, opened_by: str) -> Draft:
        """Close the record in hand, and start the next."""
        draft = self._draft
        if draft.has("title") or draft.has("abstract") or (draft.fields and not self._is_first):
            if belonging.is_remark(draft, self._layout, self._is_first):
                self._pass_over(draft.line)
            else:
                self._finish(draft.entry())
        self._draft = Draft(self._source.vocabulary, self._context, opened_by)
        return self._draft

    def _pass_over(self, line: int) -> None:
        self._first_remark = self._first_remark or line
        self._source.note(
            f"Text outside the records, first on line {self._first_remark}, was passed "
            "over. If every paragraph is an abstract, use --format paragraphs."
        )

    def _finish(self, entry: Entry) -> None:
        self._done.append(entry)
        self._is_first = False

    def _place_row(self, piece: Piece) -> None:
        if self._table is None:
            self._table = Table(piece, self._source.vocabulary)
            if self._table.holds_papers:
                self._open("")
                return
        if not self._table.holds_papers:
            if self._draft.raw:
                self._draft.take(piece).add_detail(piece.text)
        elif entry := self._table.entry(piece, self._context):
            self._finish(entry)

    def _place_venue(self, piece: Piece) -> None:
        if belonging.venue_is_byline(piece, self._draft, self._layout):
            self._draft.take(piece).add_byline(piece.flat)
            return
        # "## 2025" under "# ICML" keeps the venue.
        kept = {"venue": self._context["venue"]} if "venue" in self._context else {}
        is_second_line = not piece.opens_block and not self._draft.raw
        self._context = (self._context if is_second_line else kept) | piece.heading
        self._open("")

    def _place_text(self, piece: Piece) -> None:
        draft, layout, text = self._draft, self._layout, piece.flat
        is_bare = piece.style == "plain" and not layout.is_numbered(piece)
        is_own_link = draft.has("abstract") and shapes.section_of(text) is not None
        if is_bare and piece.opens_block and not layout.is_forced and shapes.is_about_file(text):
            self._pass_over(piece.line)
        elif is_bare and shapes.is_links(text) and not is_own_link:
            if layout.links_lead and draft.has("abstract"):
                draft = self._open("marker")
            draft.take(piece).add_links(text)
        elif belonging.is_byline(piece, draft, layout):
            draft.take(piece).add_byline(text)
        elif not layout.is_titular(piece) or belonging.is_inside_abstract(piece, draft, layout):
            self._place_paragraph(piece)
        elif belonging.is_section_heading(piece, layout, self._is_first and not draft.paragraphs):
            # A file's first line that ends in a year names a venue, whether we know it or not.
            is_opening = self._is_first and not self._context and text[-4:].isdigit()
            venue = venue_heading(f"{text} Papers") if is_opening else None
            self._context = self._context | (venue or {"section": text})
            self._open("marker" if layout.has_title_labels else "")
        else:
            self._place_title(piece)

    def _place_title(self, piece: Piece) -> None:
        draft = self._draft
        if draft.has("title") or draft.has("abstract"):
            draft = self._open("title")
        draft.opened_by = "title"
        if self._layout.names_lead and not draft.has("authors"):
            draft.take(piece).add_byline(piece.flat)
        else:
            draft.take(piece).add_title(piece.flat)

    def _place_paragraph(self, piece: Piece) -> None:
        draft, layout, text = self._draft, self._layout, piece.text
        if layout.is_numbered(piece):
            draft = self._open("marker") if draft.has("abstract") or draft.has("title") else draft
            draft.opened_by = "marker"
        elif draft.paragraphs and not belonging.continues_abstract(piece, draft, layout):
            draft = self._open("")
        elif draft.paragraphs:
            self._note_doubt(piece)
        if (
            piece.numbering
            and not layout.is_numbered(piece)
            and (draft.paragraphs or not draft.has("title"))
        ):
            # The marks of a list inside an abstract are part of its text.
            text = "\n".join(map(str.strip, piece.raw))
        is_start = text.startswith("**") and not draft.has("title") and not draft.paragraphs
        lead = BOLD.fullmatch(piece.flat) if is_start else None
        # "**A Title.** Its abstract", but not "**Name** is a method that".
        if lead and lead[3] and " " in lead[2] and lead[3][0].isupper():
            draft.add_title(lead[2].rstrip(".:"))
            text = lead[3]
        draft.take(piece).add_paragraph(text)

    def _note_doubt(self, piece: Piece) -> None:
        draft = self._draft
        is_sure = (
            draft.abstract_label or draft.opened_by == "marker" or self._layout.has_marked_titles
        )
        if piece.opens_block and not is_sure and not shapes.carries_on(piece.flat):
            self._source.note(
                "Paragraphs under one title or rule were read as one abstract. If each is an "
                "abstract of its own, use --format paragraphs."
            )
