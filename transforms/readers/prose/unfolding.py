"""Give each part a line of its own, where a file puts several on one: "A Title | Its abstract"."""

import re
from collections import Counter
from collections.abc import Callable
from functools import partial
from statistics import median

from . import shapes
from .layout import LONG_ABSTRACT

# One line in, and what it stands for out, with line ends.
Unfold = Callable[[str], str]

SHORTEST_ABSTRACT = 100
MOST_LINES_A_PAPER = 50
LARGE_SHARE = 0.8
MARK = re.compile(r" ?(?:\|{2,}|(?i:\[sep\]|</?sep>)) ?| (?:::|#{3,}|@{2,}|;;) ")
BETWEEN_TEXTS = re.compile(
    rf"(?<=[.!?])(?:{MARK.pattern}| \| | -{{3,}} |(?:\s?<br ?/?>){{2,}}|</p>\s*<p>|(?:\\n){{2,}})"
    r"(?= ?[A-Z])"
)
# From the surest to the least sure. A dash also stands inside sentences, so it cuts only once.
DASH = re.compile(r" (?:[-–—]|--) (?=[A-Z])")
BETWEEN_FIELDS = (MARK, re.compile(r" \| "), re.compile(r"\|"), DASH)
NAMES = r"(?i:title|authors?|abstract|keywords|venue|year|doi|url)"
INNER_LABEL = re.compile(rf"(?:\s*[|;,]\s*|\.?\s+)(?={NAMES}:\s)")
TITLE_LABEL = re.compile(r"(?i)(?:^|[ |;,])title:\s")
ABSTRACT_LABEL = re.compile(r"(?i)(?:^|[ |;,])abstract:\s")
TAB_LABEL = re.compile(r"^([^\W\d_][\w ]{0,30}?):?\t+")
INITIALS = {"T:": "Title:", "A:": "Abstract:"}


def find_unfolding(head: list[str]) -> Unfold | None:
    """How to unfold a file that starts with these lines; None if it needs no unfolding."""
    lines = [line.strip() for line in head if line.strip()]
    # The rows of a Markdown table are read as they stand.
    long = [line for line in lines if len(line) > SHORTEST_ABSTRACT and line[0] != "|"]
    if has_tab_labels(lines):
        return partial(TAB_LABEL.sub, r"\1: ")
    if _has_initials(lines):
        return lambda line: INITIALS.get(line[:2], line[:2]) + line[2:]
    if not long:
        return None
    if mark := _between_texts(long):
        texts = [text for line in lines for text in line.split(mark)]
        each = _cut_at_labels if _has_inner_labels(texts) else str
        return lambda line: "\n\n".join(map(each, line.split(mark)))
    return _cut_at_labels if _has_inner_labels(lines) else _between_fields(long)


def has_tab_labels(lines: list[str]) -> bool:
    """Whether "Title" and "Abstract" run down the first column, which a table has along its top."""
    labels = Counter(match[1].casefold() for line in lines if (match := TAB_LABEL.match(line)))
    is_wide = sum(line.count("\t") > 1 for line in lines) > len(lines) / 2
    has_header = any(re.fullmatch(rf"{NAMES}\t{NAMES}\s*", line) for line in lines[:1])
    fewest = max(1 if labels["title"] else 2, len(lines) // MOST_LINES_A_PAPER)
    return labels["abstract"] >= fewest and not is_wide and not has_header


def _has_initials(lines: list[str]) -> bool:
    titles, abstracts = (sum(line.startswith(each) for line in lines) for each in INITIALS)
    # Under a title, "A:" may as well be its authors.
    are_names = any(shapes.is_names(line[2:], alone=True) for line in lines if line[:2] == "A:")
    return 0 < LARGE_SHARE * titles <= abstracts <= titles and not are_names


def _has_inner_labels(lines: list[str]) -> bool:
    titled = [line for line in lines if TITLE_LABEL.search(line[:60])]
    # In "Title: Extended Abstract: Counting Moths", too little follows for an abstract.
    whole = sum(
        len(line) - label.end() > SHORTEST_ABSTRACT
        for line in titled
        if (label := ABSTRACT_LABEL.search(line))
    )
    return whole >= max(1, LARGE_SHARE * len(titled))


def _cut_at_labels(line: str) -> str:
    if not (label := ABSTRACT_LABEL.search(line)):
        return line
    return "\n" + INNER_LABEL.sub("\n", line[: label.end()]) + line[label.end() :]


def _between_texts(long: list[str]) -> str | None:
    """The mark that parts abstracts. Where each has a line of its own, it parts paragraphs."""
    if len(long) > 1 and median(map(len, long)) < LONG_ABSTRACT:
        return None
    marks = Counter(mark for line in long for mark in BETWEEN_TEXTS.findall(line))
    for mark, _ in marks.most_common(1):
        parts = [part.strip() for line in long for part in line.split(mark)]
        texts = sum(len(part) > SHORTEST_ABSTRACT for part in parts)
        if texts >= max(2 * len(long), len(parts) / 2):
            return str(mark)
    return None


def _between_fields(long: list[str]) -> Unfold | None:
    for mark in BETWEEN_FIELDS:
        places = [_place_of_abstract(mark.split(line, int(mark is DASH))) for line in long]
        place, count = Counter(places).most_common(1)[0]
        if place and count >= max(3 if mark is DASH else 2, LARGE_SHARE * len(long)):
            return partial(_cut_at_marks, mark, place)
    return None


def _place_of_abstract(cells: list[str]) -> int:
    """Which cell is the longest, if it starts as an abstract does and follows a title; else 0."""
    abstract = max(cells, key=len)
    place = cells.index(abstract)
    is_titled = any(" " in cell and shapes.is_title(cell) for cell in map(str.strip, cells[:place]))
    is_abstract = len(abstract) > SHORTEST_ABSTRACT and not abstract.lstrip()[:1].islower()
    return place if is_titled and is_abstract else 0


def _cut_at_marks(mark: re.Pattern[str], place: int, line: str) -> str:
    """The abstract goes last, so that what followed it is not taken for the next record's."""
    *before, rest = cells = mark.split(line, place)
    if line.startswith("|") or not before or (mark is DASH and not _place_of_abstract(cells)):
        return line
    # Only a mark after a sentence's end closes the abstract: "P(x | y)" does not.
    ends = (m for m in mark.finditer(rest) if _follows_sentence(m))
    end = None if mark is DASH else next(ends, None)
    after = [*mark.split(rest[end.end() :]), rest[: end.start()]] if end else [rest]
    return "\n".join(["", *filter(None, map(str.strip, before + after)), ""])


def _follows_sentence(mark: re.Match[str]) -> bool:
    return shapes.ends_sentence(mark.string[max(0, mark.start() - 20) : mark.start()].rstrip())
