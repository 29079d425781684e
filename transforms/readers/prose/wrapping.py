"""Tell a line that was broken for width from one that its writer ended."""

import re
from itertools import pairwise

from . import shapes
from .piece import TextPiece

NARROWEST, WIDEST = 25, 300
BYLINE = re.compile(
    r"\s*by (?:[^\W\d_a-z][\w.'’-]* ){1,3}[^\W\d_a-z][\w'’-]+(?:$|, [A-Z]| and [A-Z])"
)


class Wrapping:
    """The width at which a file was wrapped, if it was, judged by lines broken in mid-sentence."""

    def __init__(self, head: list[str]) -> None:
        lines = [line.rstrip() for line in head]
        broken = sorted(
            len(line)
            for line, following in pairwise(lines)
            if NARROWEST <= len(line) <= WIDEST
            and starts_in_lower_case(following)
            and not shapes.ends_sentence(line)
        )
        self.width = broken[len(broken) * 9 // 10] if broken else None
        # In running text, most second lines begin in mid-sentence; after a title, none does.
        second_lines = [
            second
            for before, first, second in zip(["", *lines], lines, lines[1:], strict=False)
            if not before and first and second
        ]
        capitals = sum(not starts_in_lower_case(line) for line in second_lines)
        self._titles_first = len(second_lines) >= 3 and capitals >= 0.85 * len(second_lines)

    def is_plainly_wrapped(self, piece: TextPiece, text: str) -> bool:
        """The common case, which needs no closer look: a sentence goes on in lower case."""
        is_open = len(piece.parts) > 1 and not shapes.ends_sentence(piece.parts[-1])
        return is_open and len(text) < WIDEST and starts_in_lower_case(text) and ":" not in text

    def continues(self, piece: TextPiece, line: str, is_plain: bool, field: str | None) -> bool:
        """Whether a line is the rest of `piece`, which is labelled as `field`, or may be it."""
        last, text = piece.raw[-1].rstrip(), line.strip()
        is_open = not shapes.ends_sentence(last)
        is_lower = starts_in_lower_case(text)
        if piece.label and is_plain and _indent(line) > _indent(piece.raw[0]):
            return True
        if self.width is None or len(last) > 1.25 * self.width or len(text) > 1.6 * self.width:
            return is_plain and is_open and is_lower and len(text) < WIDEST
        is_full = len(last) + 1 + len(text.split()[0]) > 0.88 * self.width
        is_running = field == "abstract" or _is_running_text(piece)
        if is_plain and shapes.is_links(text):
            # An abstract may end in a link to its code, but hardly in one to itself.
            is_own = is_open and "://" not in last
            return is_running and (is_own or (is_full and not shapes.PAPER_PAGE.search(text)))
        if not is_lower and _has_opening_indent(piece, line):
            return False
        if not is_plain:
            return is_full and is_open and (is_running or is_lower)
        if is_lower:
            return is_open or is_running
        if not is_running:
            return is_full and not self._ends_front_matter(piece, text, field)
        is_indented = _indent(line) > _indent(last)
        is_title = self._is_tail(text) and shapes.is_title_case(text)
        return is_open or (is_full and not is_indented and not is_title)

    def _ends_front_matter(self, piece: TextPiece, text: str, field: str | None) -> bool:
        """Whether a full line ends a title or a list of names that just reaches the margin."""
        so_far = piece.flat
        if field == "authors" or shapes.is_names(so_far):
            return (
                not shapes.is_names(f"{so_far.rpartition(',')[2]} {text}", alone=True)
                and not shapes.is_names(text, alone=True)
                and not self._is_tail(text)
            )
        if shapes.is_names(text):
            return True
        if not text[0].isupper() or self._is_tail(text):
            return False
        if shapes.is_title_case(so_far, share=1):
            return not shapes.is_title_case(text, share=1)
        return self._titles_first and field == "title"

    def _is_tail(self, text: str) -> bool:
        share = 0.85 if shapes.is_title_case(text) else 0.7
        return len(text) < share * (self.width or 0) and not text.endswith(".")


def _has_opening_indent(piece: TextPiece, line: str) -> bool:
    """Whether a line is set in, or out, as the piece's first line is and its others are not."""
    return _indent(line) == _indent(piece.raw[0]) != _indent(piece.raw[-1])


def _is_running_text(piece: TextPiece) -> bool:
    if len(piece.parts) > 12:
        return True
    text = piece.flat
    if len(piece.parts) > 2 and any(f" {word} " in text for word in ("is", "are", "we")):
        return piece.size >= shapes.LONGEST_TITLE or not shapes.is_title_case(text)
    if shapes.is_names(text) or (piece.size < shapes.LONGEST_TITLE and shapes.is_title_case(text)):
        return False
    return (
        len(piece.parts) > 2
        or shapes.is_self_referring(text)
        or bool(shapes.SENTENCE_BREAK.search(text))
    )


def starts_in_lower_case(line: str) -> bool:
    """Names such as iNet, labels such as "doi:" and bylines open lines of their own."""
    if BYLINE.match(line):
        return False
    word = next(iter(line.split(None, 1)), "")
    return word[:1].islower() and word.islower() and ":" not in word


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())
