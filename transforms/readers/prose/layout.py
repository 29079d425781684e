"""Infer a file's layout from what repeats in its first pieces."""

from collections import Counter
from dataclasses import dataclass
from itertools import pairwise
from statistics import median

from ..vocabulary import Vocabulary
from . import shapes
from .piece import STYLES, TextPiece

# Lengths in characters. Few abstracts are longer than the first, few paragraphs of one longer
# than the second, and few whole abstracts shorter than the third.
LONG_ABSTRACT, LONG_PARAGRAPH, SHORT_ABSTRACT = 3_500, 750, 400
# Few abstracts have more.
MOST_SENTENCES = 15


@dataclass
class ProseLayout:
    # Whether the user has said that a paragraph, or a line, is an abstract.
    is_forced: bool = False
    numbering: str = ""
    title_style: str | None = None
    # Titles that end in a full stop, like the sentences that follow them.
    has_sentence_titles: bool = False
    has_title_labels: bool = False
    labels_every_abstract: bool = False
    # Among untitled abstracts, a short line is more likely a scrap than a title.
    is_mostly_untitled: bool = False
    first_label: str | None = None
    # Whether something other than a blank line stands between records.
    is_delimited: bool = False
    record_per_line: bool = False
    has_abstracts: bool = True
    has_blank_lines: bool = True
    has_tables: bool = False
    is_ruled: bool = False
    # What stands above a record's title or abstract, rather than below.
    labels_lead: bool = False
    links_lead: bool = False
    names_lead: bool = False

    @property
    def has_marked_titles(self) -> bool:
        return self.has_title_labels or self.title_style not in (None, "plain")

    def is_numbered(self, piece: TextPiece) -> bool:
        return piece.numbering == "marker" or (
            bool(piece.numbering) and piece.numbering == self.numbering
        )

    def is_title_like(self, piece: TextPiece) -> bool:
        """Whether a piece is a title or a heading, as opposed to running text."""
        if self.is_forced or piece.kind != "text" or piece.size > 2 * shapes.LONGEST_TITLE:
            return False
        if piece.style != "plain":
            return True
        text = piece.flat
        if piece.numbering and not self.is_numbered(piece):
            return False
        if shapes.is_links(text) or shapes.is_continuation(text):
            return False
        if self.is_mostly_untitled and not piece.numbering:
            return shapes.is_title(text) and (shapes.is_title_case(text) or text.istitle())
        return shapes.is_title(text) or (
            self.has_sentence_titles and shapes.is_short_sentence(text)
        )


def infer_layout(pieces: list[TextPiece], vocabulary: Vocabulary) -> ProseLayout:
    layout = ProseLayout(numbering=_numbering(pieces))
    texts = [p for p in pieces if p.kind == "text" and p.style == "plain" and not _is_aside(p)]
    layout.has_sentence_titles = _titles_alternate(texts)
    roles = [_role(piece, layout, vocabulary) for piece in pieces]
    groups = _groups(pieces, roles)
    layout.is_mostly_untitled = _is_mostly_untitled(groups)
    if layout.is_mostly_untitled:
        groups = _groups(pieces, [_role(piece, layout, vocabulary) for piece in pieces])
    labelled = [body for _, body in groups if body[0].label]
    layout.labels_every_abstract = len(labelled) >= max(2, 0.8 * len(groups))
    labels = [vocabulary.field_of(piece.label) for piece in pieces if piece.kind == "label"]
    layout.has_abstracts = bool(groups)
    layout.has_title_labels = "title" in labels and 2 * labels.count("title") >= len(groups)
    most = max(Counter(filter(None, labels)).values(), default=0)
    layout.first_label = next(
        (name for name in labels if name and 2 * labels.count(name) > most), None
    )
    layout.title_style = _title_style(pieces, groups, layout)
    layout.has_blank_lines = 2 * sum(piece.opens_block for piece in pieces) > len(groups) + 1
    opened = [
        body
        for above, body in groups
        if any(_opens(p, layout) for p in above) or _opens(body[0], layout)
    ]
    ruled = sum(any(piece.kind == "rule" for piece in above) for above, _ in groups[1:])
    layout.is_ruled = ruled >= 2 and not any(
        p.kind == "venue" for above, _ in groups[1:] for p in above
    )
    layout.is_delimited = _are_single_abstracts(opened, layout)
    layout.record_per_line = _is_record_per_line([body for _, body in groups])
    layout.has_tables = sum(piece.kind == "row" for piece in pieces) > len(pieces) / 2
    above_first = [p for p in groups[0][0] if p.kind in ("text", "label")] if groups else []
    is_label_above = any(each.label and vocabulary.field_of(each.label) for each in above_first)
    layout.labels_lead = layout.first_label != "abstract" and (
        layout.has_title_labels or is_label_above
    )
    if above_first:
        layout.links_lead = shapes.is_links(above_first[0].flat)
        layout.names_lead = len(above_first) > 1 and shapes.is_names(above_first[0].flat)
    return layout


Group = tuple[list[TextPiece], list[TextPiece]]


def _role(piece: TextPiece, layout: ProseLayout, vocabulary: Vocabulary) -> str:
    if piece.kind == "label":
        return "body" if vocabulary.field_of(piece.label) == "abstract" else "above"
    if piece.kind != "text" or layout.is_title_like(piece):
        return "above"
    return "above" if _is_aside(piece) else "body"


def _is_aside(piece: TextPiece) -> bool:
    is_italic = piece.flat.startswith("_") and piece.size < shapes.LONGEST_TITLE
    return is_italic or shapes.is_links(piece.flat) or shapes.is_names(piece.flat)


def _groups(pieces: list[TextPiece], roles: list[str]) -> list[Group]:
    """Each run of running text, with the pieces that stand above it."""
    groups: list[Group] = [([], [])]
    for piece, role in zip(pieces, roles, strict=True):
        if groups[-1][1] and (
            role == "above" or piece.label or piece.numbering in ("marker", "number")
        ):
            groups.append(([], []))
        groups[-1][role == "body"].append(piece)
    return [group for group in groups if group[1]]


def _is_mostly_untitled(groups: list[Group]) -> bool:
    if not groups or any(piece.kind in ("text", "label") for piece in groups[0][0]):
        return False
    titled = sum(any(piece.kind == "text" for piece in above) for above, _ in groups)
    has_heading = any(piece.kind == "venue" for piece in groups[0][0])
    has_intro = groups[0][1][0].size < shapes.LONGEST_TITLE and not has_heading
    return not has_intro and titled < max(4, 0.7 * sum(len(body) for _, body in groups))


def _numbering(pieces: list[TextPiece]) -> str:
    """Records are numbered or bulleted if that starts before the first abstract does."""
    for piece in pieces:
        if piece.numbering and piece.kind in ("text", "marker"):
            return piece.numbering
        if piece.label or piece.size > shapes.LONGEST_TITLE:
            break
    return ""


def _titles_alternate(texts: list[TextPiece]) -> bool:
    """Whether short sentences and longer texts take turns, as titles and abstracts do."""
    pairs = list(zip(texts[::2], texts[1::2], strict=False))
    turns = sum(
        shapes.is_short_sentence(a.flat)
        and b.size > 2 * a.size
        and not shapes.is_self_referring(a.flat)
        for a, b in pairs
    )
    return len(pairs) >= 2 and turns >= 0.8 * len(pairs)


def _title_style(pieces: list[TextPiece], groups: list[Group], layout: ProseLayout) -> str | None:
    """The style that stands above most abstracts, unless it only heads sections of them."""
    if layout.has_title_labels:
        return None
    counts: Counter[str] = Counter()
    titles: dict[str, list[Group]] = {}
    for above, body in groups or [([piece], []) for piece in pieces]:
        found = {
            p.style: p
            for p in reversed(above)
            if layout.is_title_like(p) and not shapes.is_names(p.flat)
        }
        for style, piece in found.items():
            if not shapes.names_collection(piece.flat):
                counts[style] += 1
                titles.setdefault(style, []).append(([piece], body))
    if not counts:
        return None
    # A document's intro makes its heading count once, and a title may be missing here and there.
    common = [style for style in STYLES if counts[style] > 0.7 * max(counts.values())]
    style = next((s for s in reversed(common) if s.startswith("h")), common[0])
    # Where abstracts are labelled, the odd short line in one of them is not a title.
    labelled = [above for above, body in groups if body[0].label]
    titled = sum(
        any(p.style == style and layout.is_title_like(p) for p in above) for above in labelled
    )
    if 2 * titled < len(labelled):
        return None
    words = median(len(above[0].flat.split()) for above, _ in titles[style])
    sizes = [sum(p.size for p in body) for _, body in titles[style]]
    paragraphs = median(
        sum(not shapes.is_continuation(p.flat) for p in body) for _, body in titles[style]
    )
    is_section = paragraphs >= 2 and (
        words <= 3
        or median(sizes) > LONG_ABSTRACT
        or (len(sizes) == 1 and (paragraphs > 2 or sizes[0] > 3 * LONG_PARAGRAPH))
    )
    return None if is_section else style


def _opens(piece: TextPiece, layout: ProseLayout) -> bool:
    is_title = piece.style == layout.title_style and layout.is_title_like(piece)
    return is_title or piece.kind in ("rule", "label", "marker") or layout.is_numbered(piece)


def _are_single_abstracts(bodies: list[list[TextPiece]], layout: ProseLayout) -> bool:
    if not bodies or median(sum(piece.size for piece in body) for body in bodies) > LONG_ABSTRACT:
        return False
    if len(bodies) == 1:
        sizes = [piece.size for piece in bodies[0]]
        return (
            bool(layout.title_style or layout.has_title_labels) and median(sizes) < LONG_PARAGRAPH
        )
    return True


def _is_record_per_line(bodies: list[list[TextPiece]]) -> bool:
    """Whether a line end, with no blank line, parts abstracts rather than their paragraphs."""
    pairs = [pair for body in bodies for pair in pairwise(body)]
    adjacent = [
        (first, second)
        for first, second in pairs
        if not second.opens_block and not shapes.is_continuation(second.flat)
    ]
    if not adjacent:
        return False
    line_breaks, other_breaks = len(adjacent), len(pairs) - len(adjacent)
    texts = [piece for pair in adjacent for piece in pair]
    typical_size = median(piece.size for piece in texts)
    with_sentences = sum(bool(shapes.SENTENCE_BREAK.search(piece.flat)) for piece in texts)
    is_sentence_per_line = typical_size < SHORT_ABSTRACT and with_sentences < len(texts) / 2
    if is_sentence_per_line:
        return not other_breaks and line_breaks > MOST_SENTENCES
    if not other_breaks:
        return True
    # Both kinds of break occur. Lines short enough to be paragraphs need the clearer majority.
    if typical_size > LONG_PARAGRAPH:
        return line_breaks > 2 * other_breaks
    return line_breaks > 4 * (other_breaks + 1)
