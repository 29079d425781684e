"""Decide whether a piece belongs to the record in hand, and as what."""

import re

from ..vocabulary import TEXT_FIELDS, data_file
from . import shapes
from .layout import LONG_PARAGRAPH, ProseLayout
from .partial_record import PartialRecord
from .piece import TextPiece, rank

# Two long paragraphs that add up to more characters than this are two abstracts.
TWO_ABSTRACTS = 2_000
SECTION_LABEL = re.compile(r"(?:^|\. )[A-Z][A-Za-z ]{2,25}: ")


def label_opens_record(piece: TextPiece, record: PartialRecord, layout: ProseLayout) -> bool:
    name = record.vocabulary.field_of(piece.label)
    if layout.is_numbered(piece):
        return True
    if name == "abstract":
        # "Summary:" beside "Abstract:" is a second field, and unlabelled text above one a byline.
        if record.abstract_label:
            return record.abstract_label.casefold() == piece.label.casefold()
        return record.has("abstract") and not record.has("title")
    if name in ("title", "doi", "arxiv_id") and record.has(name):
        return name == "title" or piece.label in record.fields
    if name is None or name not in ("title", layout.first_label):
        return False
    return (record.has("abstract") and layout.labels_lead) or (
        piece.label in record.fields and piece.opens_block
    )


def is_byline(piece: TextPiece, record: PartialRecord, layout: ProseLayout) -> bool:
    """Whether a piece stands between a title and its abstract: names, places, a citation."""
    if not record.has("title") or record.has("abstract") or layout.is_numbered(piece):
        return False
    if piece.is_heading and rank(piece.style) <= rank(layout.title_style):
        return False
    if piece.style == layout.title_style != "plain" and piece.opens_block:
        return False
    text = piece.flat
    is_italic = text[:1] in "_*" and text[-1:] == text[:1] and not shapes.ends_sentence(text)
    if is_italic or shapes.is_names(text, alone=layout.has_abstracts and not record.has("authors")):
        return True
    titles_stand_out = layout.title_style != "plain" or bool(layout.numbering)
    is_attached = not piece.opens_block and layout.has_blank_lines and layout.has_abstracts
    return layout.is_title_like(piece) and (titles_stand_out or is_attached)


def venue_is_byline(piece: TextPiece, record: PartialRecord, layout: ProseLayout) -> bool:
    """Under a title, "ICML 2024" is that paper's venue, and no heading for those that follow."""
    if not record.has("title") or record.has("abstract") or piece.is_heading:
        return False
    return not piece.opens_block or layout.has_abstracts


def is_inside_abstract(piece: TextPiece, record: PartialRecord, layout: ProseLayout) -> bool:
    """Whether a title-like piece is part of an abstract: a subheading, a formula, a last clause."""
    if layout.is_numbered(piece) or not any(map(record.has, TEXT_FIELDS)):
        return False
    if shapes.is_abstract_section(piece.flat):
        return True
    if not record.has("abstract"):
        return False
    if record.abstract_label and not piece.is_heading:
        is_first = not record.paragraphs and piece.style != layout.title_style
        if is_first or layout.title_style is None:
            return True
    is_attached = not piece.opens_block and not layout.record_per_line
    if rank(piece.style) <= rank(layout.title_style or "h6"):
        is_clause = piece.style == "plain" and not shapes.is_title_case(piece.flat)
        return is_attached and layout.has_blank_lines and is_clause
    return is_attached or (layout.is_delimited and record.opened_by not in ("", "rule"))


def is_section_heading(piece: TextPiece, layout: ProseLayout, is_first: bool) -> bool:
    """Whether a title-like piece heads a part of the file, rather than one paper."""
    text, words = piece.flat, len(piece.flat.split())
    if layout.is_numbered(piece) and not layout.has_title_labels and words > 3:
        return False
    if is_first and shapes.names_collection(text):
        return True
    if layout.title_style is None:
        return piece.style != "plain" or is_first or (words <= 3 and text[0].isupper())
    is_bare = piece.style == "plain" and not layout.is_numbered(piece)
    is_noise = is_bare and not layout.has_abstracts and not shapes.is_wordy(text)
    return is_noise or rank(piece.style) < rank(layout.title_style)


def continues_abstract(piece: TextPiece, record: PartialRecord, layout: ProseLayout) -> bool:
    previous = record.paragraphs[-1]
    if layout.is_forced:
        return not piece.opens_block and not layout.record_per_line
    if _reads_as_continuation(piece, record) or (
        record.opened_by == "marker" and layout.is_delimited
    ):
        return True
    sizes = piece.size, len(previous)
    is_another = min(sizes) > LONG_PARAGRAPH and sum(sizes) > TWO_ABSTRACTS
    if record.abstract_label:
        # One stray "Abstract:" must not gather up the unlabelled abstracts after it.
        is_part = max(sizes) < LONG_PARAGRAPH or not piece.opens_block or record.has("title")
        return layout.labels_every_abstract or (is_part and not is_another)
    if layout.is_delimited and (record.opened_by or layout.is_ruled):
        return layout.has_marked_titles or not is_another
    return not piece.opens_block and not layout.record_per_line and not is_another


def _reads_as_continuation(piece: TextPiece, record: PartialRecord) -> bool:
    text = piece.flat
    if piece.numbering or shapes.is_broken_off(record.paragraphs[-1], text):
        return piece.size < LONG_PARAGRAPH or not piece.opens_block
    # A paragraph that has "Objective:" and "Results:" within it is a whole abstract.
    section = shapes.section_of(text)
    is_repeat = section and section in map(shapes.section_of, record.paragraphs[-20:])
    is_whole = section and len(SECTION_LABEL.findall(text)) > 1
    if section in data_file("words")["aim_sections"] and not shapes.section_of(
        record.paragraphs[-1]
    ):
        return False
    return (
        shapes.is_continuation(text) and piece.size < LONG_PARAGRAPH and not (is_repeat or is_whole)
    )


def is_remark(record: PartialRecord, layout: ProseLayout, is_first: bool) -> bool:
    """Whether untitled text is a remark around records that all have titles or numbers."""
    if record.has("title") or record.abstract_label or record.opened_by not in ("", "rule"):
        return False
    if layout.has_tables:
        return record.size < shapes.LONGEST_TITLE
    is_short = all(map(shapes.is_short_sentence, record.paragraphs))
    return is_first and is_short and (layout.has_marked_titles or bool(layout.numbering))
