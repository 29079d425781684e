"""Put pieces of prose together as records, by the file's layout."""

from collections.abc import Iterator

from ...options import RefusedFileError
from ..source import Entry, Records, Source
from ..venues import venue_heading
from ..vocabulary import LIST_FIELDS
from . import shapes
from .draft import Draft
from .layout import LONG_PARAGRAPH, STYLES, Layout, infer_layout
from .pieces import BOLD, LABEL, Cutter, Piece
from .tables import Table

HEAD_LINES = 3_000


def read_prose(source: Source, record_per: str | None = None) -> Records:
    """`record_per` overrides the inferred layout with an abstract a paragraph, or a line."""
    vocabulary = source.vocabulary
    head = source.text.head.split("\n")[:HEAD_LINES]
    cutter = Cutter(head, vocabulary, unwrap=record_per != "line")
    if record_per:
        layout = Layout(record_per_line=record_per == "line")
    else:
        layout = infer_layout(list(cutter.pieces(enumerate(head))), vocabulary)
    assembler = Assembler(source, layout, is_forced=record_per is not None)
    any_records = False
    for entry in assembler.entries(cutter.pieces(source.text.lines())):
        any_records = True
        yield entry
    if not any_records:
        raise RefusedFileError(
            "it is text, but nothing in it looks like an abstract or a title. Put an abstract in "
            "each paragraph, or name the format with --format."
        )


class Assembler:
    def __init__(self, source: Source, layout: Layout, is_forced: bool) -> None:
        self._source = source
        self._vocabulary = source.vocabulary
        self._layout = layout
        self._is_forced = is_forced
        self._context: dict[str, str] = {}
        self._draft = Draft(self._vocabulary, self._context)
        self._table: Table | None = None
        self._done: list[Entry] = []
        self._count = 0
        self._aside_line = 0

    def entries(self, pieces: Iterator[Piece]) -> Iterator[Entry]:
        for piece in pieces:
            self._place(piece)
            yield from self._done
            self._done.clear()
        self._open("")
        yield from self._done

    def _place(self, piece: Piece) -> None:
        if piece.kind == "row":
            self._place_row(piece)
            return
        self._table = None
        if piece.kind == "rule":
            is_underline = self._draft.has("title") and not self._draft.has("abstract")
            if not (is_underline and not piece.opens_block):
                self._open("rule")
        elif piece.kind == "venue":
            self._place_venue(piece)
        elif piece.kind == "label":
            self._place_label(piece)
        elif piece.kind == "marker":
            self._open("marker")
        else:
            self._place_text(piece)

    def _open(self, opened_by: str) -> Draft:
        """Close the record in hand, and start the next."""
        draft = self._draft
        if draft.has("title") or draft.has("abstract") or (draft.fields and self._count):
            if self._is_preamble(draft):
                self._source.note(
                    f"Text outside the records, first on line {self._first_aside(draft)}, was "
                    "passed over. If every paragraph is an abstract, use --format paragraphs."
                )
            else:
                self._done.append(draft.entry())
                self._count += 1
        self._draft = Draft(self._vocabulary, self._context, opened_by)
        return self._draft

    def _first_aside(self, draft: Draft) -> int:
        self._aside_line = self._aside_line or draft.line
        return self._aside_line

    def _is_preamble(self, draft: Draft) -> bool:
        """A remark above the records, in a file whose records all have titles."""
        layout = self._layout
        is_titled = layout.title_style not in (None, "plain") or layout.has_title_labels
        is_bare = not draft.has("title") and not draft.abstract_label and draft.opened_by == ""
        if layout.has_tables and is_bare:
            return draft.size < shapes.LONGEST_TITLE
        is_remark = all(map(shapes.is_short_sentence, draft.paragraphs))
        return is_bare and is_remark and (is_titled or bool(layout.numbering)) and not self._count

    def _place_row(self, piece: Piece) -> None:
        if self._table is None:
            self._table = Table(piece, self._vocabulary)
            if self._table.holds_papers:
                self._open("")
                return
        if not self._table.holds_papers:
            if self._draft.raw:
                self._draft.take(piece)
                self._draft.add_detail(piece.text)
        elif entry := self._table.entry(piece, self._context):
            self._done.append(entry)

    def _place_venue(self, piece: Piece) -> None:
        draft = self._draft
        is_under_title = draft.has("title") and not draft.has("abstract")
        if draft.pending:
            self._place_text(piece)
        elif (
            is_under_title
            and not piece.style.startswith("h")
            and (piece.style != "plain" or not piece.opens_block or self._layout.has_abstracts)
        ):
            draft.take(piece)
            draft.add_byline(piece.flat)
        else:
            heading = venue_heading(piece.flat) or {}
            # "## 2025" under "# ICML" keeps the venue.
            kept = {"venue": self._context["venue"]} if "venue" in self._context else {}
            self._context = heading if "venue" in heading else kept | heading
            self._open("")

    def _place_label(self, piece: Piece) -> None:
        draft, name = self._draft, self._vocabulary.field_of(piece.label)
        is_repeat = name is not None and draft.has(name)
        if name == "abstract":
            # "Summary:" beside "Abstract:" is a second field; a byline may precede either.
            is_other = draft.abstract_label.casefold() not in ("", piece.label.casefold())
            is_repeat = (
                is_repeat
                and not is_other
                and (bool(draft.abstract_label) or not draft.has("title"))
            )
        elif name in (*LIST_FIELDS, "url", "published_on", "source_id", "venue", "comment"):
            is_repeat = (
                piece.label in draft.fields
                and name == self._layout.first_label
                and (draft.has("abstract") or piece.opens_block)
            )
        leads = name == "title" or name == self._layout.first_label
        is_next = (
            leads and name != "abstract" and draft.has("abstract") and self._layout.labels_lead
        )
        if is_repeat or is_next or (piece.numbering and self._layout.is_numbered(piece)):
            draft = self._open("label")
        draft.opened_by = draft.opened_by or ("" if draft.paragraphs else "label")
        draft.take(piece)
        draft.add_labelled(piece.label, piece.text)

    def _place_text(self, piece: Piece) -> None:
        draft, layout, text = self._draft, self._layout, piece.flat
        if draft.pending and not piece.style.startswith("h"):
            draft.take(piece)
            draft.add_labelled(draft.pending, text)
            return
        is_own_link = (
            draft.has("abstract")
            and bool(LABEL.match(text))
            and shapes.carries_on(text)
            and not text.lower().startswith(("arxiv", "doi", "http"))
        )
        if (
            shapes.is_links(text)
            and not layout.is_numbered(piece)
            and piece.style == "plain"
            and not is_own_link
        ):
            if layout.links_lead and draft.has("abstract"):
                draft = self._open("marker")
            draft.take(piece)
            draft.add_links(text)
        elif self._is_byline(piece):
            draft.take(piece)
            draft.add_byline(text)
        elif not self._is_forced and layout.is_titular(piece) and not self._is_in_abstract(piece):
            self._place_title(piece)
        else:
            self._place_paragraph(piece)

    def _is_byline(self, piece: Piece) -> bool:
        draft, layout, text = self._draft, self._layout, piece.flat
        if not draft.has("title") or draft.has("abstract") or layout.is_numbered(piece):
            return False
        if piece.style.startswith("h") and _rank(piece.style) <= _rank(layout.title_style):
            return False
        if piece.style == layout.title_style != "plain" and piece.opens_block:
            return False
        is_italic = text[:1] in "_*" and text[-1:] == text[:1] and ". " not in text[200:]
        if is_italic or shapes.is_names(
            text, alone=layout.has_abstracts and not draft.has("authors")
        ):
            return True
        is_set_apart = layout.title_style != "plain" or bool(layout.numbering)
        is_attached = not piece.opens_block and layout.has_blank_lines and layout.has_abstracts
        return layout.is_titular(piece) and (is_set_apart or is_attached)

    def _is_in_abstract(self, piece: Piece) -> bool:
        """Whether a short line belongs to an abstract: a subheading, a formula, a last clause."""
        draft, layout = self._draft, self._layout
        if layout.is_numbered(piece) or not (draft.has("abstract") or draft.has("title")):
            return False
        if shapes.is_abstract_section(piece.flat) or (
            draft.abstract_label
            and not draft.paragraphs
            and piece.style == "plain"
            and layout.title_style != "plain"
        ):
            return True
        if draft.abstract_label and layout.title_style is None and not piece.style.startswith("h"):
            return True
        if not draft.has("abstract") or _rank(piece.style) <= _rank(layout.title_style or "h6"):
            is_attached = (
                not piece.opens_block and layout.has_blank_lines and piece.style == "plain"
            )
            return (
                draft.has("abstract")
                and is_attached
                and not layout.record_per_line
                and not shapes.is_title_case(piece.flat)
            )
        is_attached = not piece.opens_block and not layout.record_per_line
        return is_attached or (layout.is_delimited and draft.opened_by not in ("", "rule"))

    def _place_title(self, piece: Piece) -> None:
        layout, text = self._layout, piece.flat
        words = len(text.split())
        is_numbered = layout.is_numbered(piece)
        if layout.title_style is None:
            is_section = (
                piece.style != "plain" or (words <= 3 and text[0].isupper()) or not self._count
            )
        else:
            is_section = _rank(piece.style) < _rank(layout.title_style)
        is_section = is_section and not (is_numbered and not layout.has_title_labels and words > 3)
        is_noise = (
            not layout.has_abstracts
            and piece.style == "plain"
            and not is_numbered
            and not shapes.is_wordy(text)
        )
        if (
            is_section
            or is_noise
            or (shapes.names_collection(text) and not self._count and not is_numbered)
        ):
            self._context = self._context | {"section": text}
            self._open("marker" if layout.has_title_labels else "")
            return
        draft = self._draft
        if draft.has("title") or draft.has("abstract"):
            draft = self._open("title")
        draft.opened_by = "title"
        draft.take(piece)
        if shapes.is_names(text) and layout.has_abstracts and layout.names_lead:
            draft.add_byline(text)
        else:
            draft.add_title(text)

    def _place_paragraph(self, piece: Piece) -> None:
        draft, text = self._draft, piece.text
        is_numbered = self._layout.is_numbered(piece)
        if is_numbered and (draft.has("abstract") or draft.has("title")):
            draft = self._open("marker")
        elif draft.paragraphs and not self._goes_on(piece):
            draft = self._open("")
        if is_numbered:
            draft.opened_by = "marker"
        elif piece.numbering and draft.paragraphs:
            text = "\n".join(line.strip() for line in piece.raw)
        draft.take(piece)
        lead = (
            BOLD.fullmatch(piece.flat) if text.startswith("**") and not draft.has("title") else None
        )
        # "**A Title.** Its abstract", but not "**Name** is a method that".
        if (
            lead
            and lead[3]
            and not draft.paragraphs
            and len(lead[2].split()) > 2
            and lead[3][0].isupper()
        ):
            draft.add_title(lead[2].rstrip(".:"))
            text = lead[3]
        draft.add_paragraph(text)

    def _goes_on(self, piece: Piece) -> bool:
        """Whether a paragraph belongs to the abstract before it."""
        draft, layout = self._draft, self._layout
        if self._is_forced:
            return not piece.opens_block and not layout.record_per_line
        if piece.numbering or shapes.carries_on(piece.flat) or draft.paragraphs[-1].endswith(":"):
            return True
        if piece.opens_block and shapes.is_broken_off(draft.paragraphs[-1], piece.flat):
            return True
        if draft.abstract_label and (
            layout.is_delimited or piece.size < LONG_PARAGRAPH or layout.first_label
        ):
            return True
        if not (draft.opened_by or layout.is_ruled) or not layout.is_delimited:
            return not piece.opens_block and not layout.record_per_line
        if (
            min(piece.size, len(draft.paragraphs[-1])) > LONG_PARAGRAPH
            and draft.opened_by != "marker"
            and layout.title_style in (None, "plain")
            and not layout.has_title_labels
        ):
            return False
        if (
            piece.opens_block
            and layout.title_style in (None, "plain")
            and draft.opened_by in ("title", "rule", "")
        ):
            self._source.note(
                "Paragraphs under one title or rule were read as one abstract. If each is an "
                "abstract of its own, use --format paragraphs."
            )
        return True


def _rank(style: str | None) -> int:
    return STYLES.index(style or "plain")
