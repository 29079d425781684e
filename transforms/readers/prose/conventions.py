"""Learn a file's own ways to count its records, to part them, and to head them."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from itertools import pairwise

from ..venues import venue_heading
from ..vocabulary import TEXT_FIELDS, Vocabulary, data_file
from . import shapes
from .piece import TextPiece

# "7", "7/12", "7 - Text", "7.Text", "[P7] Text", "--- 7 ---", "Abstract 7 (Poster)".
COUNTER = re.compile(
    r"([-=*#\[(<_ ]{0,12}([A-Za-z]{0,10})[ _-]?#?)(\d{1,5})(?:/\d+| of \d+)?"
    r"((?: \(\w+\)$)|[-=*#\])>.:_ ]*$|\]? [-–—|] |\]?:? |\]?:?\t|\.(?=[A-Z]))(?![a-z])"
)
# These stand alone on a line within an abstract: a displayed formula's fences, a table's row.
PART_OF_TEXT = re.compile(r"\$\$|\\[\[\]]|[{}.,)]|\|.*-.*")
LONGEST_SEPARATOR = 40


@dataclass
class Conventions:
    """`counters` are what stands before and after a running number."""

    counters: set[tuple[str, str]] = field(default_factory=set)
    separators: set[str] = field(default_factory=set)
    # Labels such as "Conference:" that head many records, rather than describe one.
    heading_labels: set[str] = field(default_factory=set)

    def after_counter(self, text: str) -> str | None:
        """The rest of a line that opens with a record's number."""
        match = COUNTER.match(text) if self.counters else None
        return text[match.end() :] if match and _form(match) in self.counters else None


def learn_conventions(pieces: list[TextPiece], vocabulary: Vocabulary) -> Conventions:
    return Conventions(_counters(pieces), _separators(pieces), _heading_labels(pieces, vocabulary))


def heading_of(label: str, text: str, vocabulary: Vocabulary) -> dict[str, str] | None:
    """The venue and year that a labelled line would set as a heading."""
    name = vocabulary.field_of(label)
    if name in ("venue", "year") and text:
        return venue_heading(text) or {name: text}
    heading = venue_heading(text) if name in ("title", None) else None
    return heading if heading and "venue" in heading else None


def _form(counter: re.Match[str]) -> tuple[str, str]:
    return counter[1], re.sub(r"\w+", "", counter[4])


def _counters(pieces: list[TextPiece]) -> set[tuple[str, str]]:
    numbers: dict[tuple[str, str], list[int]] = defaultdict(list)
    markers = data_file("words")["markers"]
    for before, piece in pairwise([TextPiece("rule", 0, []), *pieces]):
        is_value = before.kind == "label" and not before.flat
        if piece.kind != "text" or piece.numbering or is_value:
            continue
        match = COUNTER.match(piece.raw[0].strip())
        if match and (len(match[2]) < 2 or match[2].casefold() in markers):
            numbers[_form(match)].append(int(match[3]))
    return {
        form
        for form, found in numbers.items()
        if sum(b == a + 1 for a, b in pairwise(found)) >= max(2, 0.7 * (len(found) - 1))
    }


def _separators(pieces: list[TextPiece]) -> set[str]:
    """Short lines that recur: of symbols anywhere, and of words where there are no titles."""
    texts = [piece for piece in pieces if piece.kind == "text"]
    short = Counter(
        line
        for piece in texts
        if len(line := piece.raw[0].strip()) <= LONGEST_SEPARATOR and len(piece.raw) == 1
    )
    recurring = {line for line, n in short.items() if n > 1 and not PART_OF_TEXT.fullmatch(line)}
    symbols = {line for line in recurring if not re.search(r"\w", line)}
    words = {
        line
        for line in recurring - symbols
        if shapes.is_title(line) and not shapes.is_abstract_section(line.lstrip("# "))
    }
    titles = sum(shapes.is_title(piece.flat) for piece in texts)
    times, paragraphs = sum(short[line] for line in words), len(texts) - titles
    part_records = paragraphs and times >= max(0.7 * titles, 0.6 * paragraphs)
    if part_records:
        return symbols | words
    # Among titles, only a line such as "Show more" that comes after most abstracts.
    trailing = Counter(
        piece.raw[0].strip()
        for before, piece in pairwise(pieces)
        if before.size > shapes.LONGEST_TITLE and shapes.ends_sentence(before.flat)
    )
    return symbols | {line for line in words if trailing[line] >= max(3, 0.6 * paragraphs)}


def _heading_labels(pieces: list[TextPiece], vocabulary: Vocabulary) -> set[str]:
    labels = Counter(piece.label for piece in pieces)
    records = max(
        sum(piece.size > shapes.LONGEST_TITLE / 2 for piece in pieces),
        *(labels[label] for label in labels if label),
        0,
    )
    found = set()
    for piece in pieces:
        is_heading = piece.label and heading_of(piece.label, piece.flat, vocabulary)
        if is_heading and 2 * labels[piece.label] <= records:
            found.add(piece.label)
        elif piece.kind in ("text", "marker") or vocabulary.field_of(piece.label) in TEXT_FIELDS:
            break
    return found
