"""Cut lines into pieces (headings, labelled values, paragraphs), undoing hard wraps."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from ..venues import venue_heading
from ..vocabulary import Vocabulary, data_file
from . import shapes
from .conventions import Conventions, heading_of, learn_conventions
from .labels import ABSTRACT_LABEL, CLOSING_TAG, LABEL, with_plain_label
from .piece import TextPiece
from .wrapping import Wrapping

RULE = re.compile(r"(?:[-=*_~#+•·—–─━═%.] ?){3,}|([^\w\s|$.)}\]])\1+|<hr ?/?>|```\w*")
YAML_BLOCK_MARKS = ("|", "|-", ">", ">-")
QUOTE_MARKS = re.compile(r"^(?:> ?)+(?![\d=])")
SECTION = re.compile(r"\\(?:title|(?:sub){0,2}section|paragraph)\*?\{(.+)\}")
FRAME = re.compile(
    r"(?:</?(?:details|summary|p|div|br)\b[^<>]*>\s*)+|<!--.*-->|!\[.*\)|[\u200b\u2060]+"
)
HEADING = re.compile(r"(#{1,6})(?:\s+|(?=[A-Z]))(.+)")
BANNER = re.compile(r"[-=*~#]{3,} ?([^-=*~#].{0,300}?) ?[-=*~#]{3,}|={2} (.{1,300}) ={2}")
BOLD = re.compile(r"(\*\*|__)((?:(?!\1).){1,400})\1[.:]?(?:\s*[-–—:,]?\s+(.*))?")
NUMBER = re.compile(
    r"(?:#?(\d{1,5})[.):]|\[(\d{1,5})\]|\((\d{1,3})\)|#(\d{1,5})|[-*+•](?= ))(?:\s+|$)"
)
MARKER = re.compile(r"([A-Za-z]+)\.? ?#?(\d{1,6})(?: of \d+|/\d+)?(?:[:.)]\s*|\s+[-–—]\s+|$)(.*)")


class Cutter:
    """Cuts a file as its first lines suggest: their width, and the labels that recur in them."""

    def __init__(self, head: list[str], vocabulary: Vocabulary, unwrap: bool = True) -> None:
        self._vocabulary = vocabulary
        self._wrapping = Wrapping(head) if unwrap else None
        words = data_file("words")
        labels = Counter(m[1].casefold() for line in head if (m := LABEL.match(line.strip())))
        ours = max((n for name, n in labels.items() if vocabulary.field_of(name)), default=0)
        recurring = {name for name, count in labels.items() if ours and count >= max(2, ours / 2)}
        in_abstracts = {*words["abstract_sections"], *words["link_labels"]}
        self._other_labels = (recurring - in_abstracts) | set(words["side_labels"])
        self._numbers_labels = any(re.fullmatch(r"title #?\d+", name) for name in labels)
        # A first cut, with no conventions known, shows them.
        self._conventions = Conventions()
        self._conventions = learn_conventions(list(self.pieces(enumerate(head))), vocabulary)

    def pieces(self, lines: Iterable[tuple[int, str]]) -> Iterator[TextPiece]:
        last: TextPiece | None = None
        after_blank = True
        for number, line in lines:
            text = line.strip()
            if text.startswith(">"):
                text = QUOTE_MARKS.sub("", text)
            elif text.endswith(">"):
                text = CLOSING_TAG.sub("", text)
            if not text or FRAME.fullmatch(text):
                after_blank = True
                continue
            if (
                last
                and not after_blank
                and self._wrapping
                and self._wrapping.is_plainly_wrapped(last, text)
            ):
                last.extend(line, text)
                continue
            piece = self._piece(number, line, text)
            piece.opens_block, after_blank = after_blank, False
            if last and not piece.opens_block and self._absorbs(last, piece, text):
                continue
            if last:
                yield last
            last = piece
        if last:
            yield last

    def _absorbs(self, last: TextPiece, piece: TextPiece, text: str) -> bool:
        """Join a line to the piece before it, if it is its underline or its wrapped rest."""
        line = piece.raw[0]
        if last.kind not in ("text", "label") or last.is_heading:
            return False
        if piece.kind == "rule":
            is_underline = len(last.raw) == 1 and abs(len(text) - len(last.raw[0])) <= 2
            if is_underline and last.kind == "text" and text[0] in "=-" and last.opens_block:
                last.style = "h1" if text[0] == "=" else "h2"
                return True
            return False
        is_plain = (
            piece.kind in ("text", "venue") and piece.style == "plain" and not piece.numbering
        )
        is_certain = piece.kind == "row" or piece.is_heading
        is_certain = is_certain or (piece.kind == "label" and not text[0].islower())
        # A heading straight after a finished abstract is no part of it.
        is_certain = is_certain or (piece.kind == "venue" and shapes.ends_sentence(last.raw[-1]))
        if not self._wrapping or is_certain or (piece.kind == "label" and last.kind == "label"):
            return False
        field = self._vocabulary.field_of(last.label) if last.label else None
        if not last.label and last.opens_block:
            field = "title"
        if not self._wrapping.continues(last, line, is_plain, field):
            return False
        last.extend(line, text)
        return True

    def _piece(self, number: int, line: str, text: str) -> TextPiece:
        piece = TextPiece("text", number, [line], size=len(text))
        if RULE.fullmatch(text) or text in self._conventions.separators:
            piece.kind = "rule"
            return piece
        if text.count("|") >= 2 and (text.startswith("|") or text.endswith("|")):
            piece.kind, piece.parts = "row", [text]
            return piece
        if (rest := self._conventions.after_counter(text)) is not None:
            piece.numbering, text = "marker", rest
        if section := SECTION.fullmatch(text):
            piece.style, text = "h2", section[1]
        elif banner := BANNER.fullmatch(text):
            piece.style, text = "h1", (banner[1] or banner[2]).strip()
        elif heading := HEADING.fullmatch(text):
            piece.style, text = f"h{len(heading[1])}", heading[2].rstrip("# ")
        text = self._without_label(piece, text)
        for _ in range(2):  # "1. **Title**" and "**1. Title**"
            if piece.kind == "text" and not piece.numbering and (mark := NUMBER.match(text)):
                is_nested = line.startswith(("  ", "\t"))
                piece.numbering = (
                    "number" if mark.lastindex else "nested" if is_nested else "bullet"
                )
                text = self._without_label(piece, text[mark.end() :])
            if piece.kind == "text" and (bold := BOLD.fullmatch(text)) and _is_trailer(bold[3]):
                piece.style = "bold" if piece.style == "plain" else piece.style
                text = self._without_label(piece, f"{bold[2]} {bold[3] or ''}".strip())
        if piece.kind == "text" and not text:
            piece.kind = "marker"
        elif piece.kind == "text" and (venue := venue_heading(text)):
            piece.kind, piece.heading = "venue", venue
        elif piece.label in self._conventions.heading_labels and (
            venue := heading_of(piece.label, text, self._vocabulary)
        ):
            piece.kind, piece.label, piece.heading = "venue", "", venue
        piece.parts = [text]
        return piece

    def _without_label(self, piece: TextPiece, text: str) -> str:
        words = data_file("words")
        text = with_plain_label(text, self._numbers_labels)
        marker = MARKER.match(text)
        if marker and marker[1].casefold() in words["markers"] and not venue_heading(text):
            piece.numbering = "marker"
            return marker[3]
        bare = text.strip("*_:[] ") if len(text) < 30 else ""
        is_styled = piece.style != "plain" or bare != text
        field_of = self._vocabulary.field_of
        name = field_of(bare) if bare[:1].isupper() and bare.lower() != "abstracts" else None
        if name and (is_styled or name in ("abstract", "title", "authors", "keywords")):
            piece.kind, piece.label = "label", bare
            return ""
        label = LABEL.match(text) or ABSTRACT_LABEL.match(text)
        if label and (field_of(label[1]) or label[1].casefold() in self._other_labels):
            piece.kind, piece.label = "label", label[1].strip()
            return "" if label[2] in YAML_BLOCK_MARKS else label[2]
        return text


def _is_trailer(text: str | None) -> bool:
    """What may follow a bold title on its line: nothing, links, or a venue in brackets."""
    return not text or bool(re.fullmatch(r"[(\[].{0,600}[)\]]", text))
