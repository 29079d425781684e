"""Tell the authors' names from the affiliations, addresses and marks around them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from . import parts
from .blocks import are_alike
from .characters import readable
from .geometry import Page
from .spans import Span

# In font sizes: the space that parts two names, and the distance of an affiliation's lines.
GAP_BETWEEN_NAMES, STACKED = 0.7, 1.5
SEPARATOR = re.compile(r"[,;·•|&⋅∗*†‡§¶⋆♠♣♦♢♡♥✉#\d¹²³⁰-⁹]+|(?:^| )(?:and|AND|[Bb]y)(?: |$)")
ASIDE = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|\{[^{}]*\}\S*|\S*@\S*|https?:\S+|^Authors?:")
NAME_WORD = re.compile(r"[‘ʻ']?(?:d['’]|[ae]l-)?[^\W\d_](?:[^\W\d_]|[.'’‘ʻ-])*")
MOST_WORDS = 5


def names_in(text: str) -> list[str]:
    """The names with which a line begins, as in "Ines Varga, University of Ulmbach"."""
    names: list[str] = []
    for piece in SEPARATOR.split(parts.TITLE_OF_PERSON.sub(",", ASIDE.sub(",", text))):
        name = " ".join(piece.split())
        if _is_name(name) and not (names and names[0].isupper() and not name.isupper()):
            names.append(name)
        elif len(name) > 3 and (not names or " " in name or parts.NOT_PERSON.search(name)):
            break
    return [name.title() if name.isupper() else name for name in names]


def is_all_names(text: str) -> bool:
    pieces = SEPARATOR.split(parts.TITLE_OF_PERSON.sub(",", ASIDE.sub(",", text)))
    return len(names_in(text)) == sum(len(each.split()) > 1 for each in pieces) > 0


def read_authors(page: Page, lines: Sequence[Span]) -> list[str]:
    """From the lines between title and abstract. All names are in the font of the first."""
    authors: list[str] = []
    style: tuple[bytes, float] | None = None
    others: list[Span] = []
    cells = _joined_across_lines(list(_cells(page, lines)))
    # An affiliation has its mark in front, and a name has it behind, unless the first has not.
    has_marks_behind = bool(cells) and not cells[0][0].text.startswith("*")
    for cell, font in cells:
        is_affiliation = authors and has_marks_behind and re.match(r"\*+ ?\w", cell.text)
        names = [] if is_affiliation else names_in(cell.text)
        is_in_style = style is None or (font == style[0] and are_alike(cell.size, style[1]))
        if names and is_in_style and not any(_is_just_under(cell, each) for each in others):
            authors += names
            style = style or (font, cell.size)
        elif (is_in_style and "@" not in cell.text and parts.NOT_PERSON.search(cell.text)) or (
            any(_is_just_under(cell, each) for each in others) and "@" not in cell.text
        ):
            others.append(cell)
    return list(dict.fromkeys(authors))


def _is_name(text: str) -> bool:
    words = [
        word
        for word in text.split()
        if not (word.islower() and parts.NAME_PARTICLE.fullmatch(word))
    ]
    return (
        2 <= len(words) <= MOST_WORDS
        and all(NAME_WORD.fullmatch(word) and not word.islower() for word in words)
        and not parts.NOT_PERSON.search(text)
    )


def _is_just_under(cell: Span, other: Span) -> bool:
    return cell.overlaps(other) and 0 < cell.baseline - other.baseline < STACKED * cell.size


def _cells(page: Page, lines: Sequence[Span]) -> Iterator[tuple[Span, bytes]]:
    """The stretches between wide gaps, row by row, with their fonts and a * for each mark."""
    for line in sorted(lines, key=lambda line: (round(line.baseline / 4), line.left)):
        raised = set(page.raised(line))
        groups: list[list[Span]] = []
        for word in page.words(line.start, line.end):
            if groups and word.left - groups[-1][-1].right < GAP_BETWEEN_NAMES * line.size:
                groups[-1].append(word)
            else:
                groups.append([word])
        for words in groups:
            places = range(words[0].start, words[-1].end)
            glyphs = "".join("*" if at in raised else page.text[at] for at in places)
            letters = [at for at in places if at not in raised and page.text[at].isalpha()]
            if letters:
                first = page.span(letters[0], letters[0] + 1)
                text = readable(glyphs.replace("\r\n", " "))
                cell = replace(first, text=text, left=words[0].left, right=words[-1].right)
                yield cell, page.font(letters[0])


def _joined_across_lines(cells: list[tuple[Span, bytes]]) -> list[tuple[Span, bytes]]:
    joined = cells[:1]
    for cell, font in cells[1:]:
        last, last_font = joined[-1]
        # "Member, IEEE" is in italics.
        is_alike = font == last_font or parts.TITLE_OF_PERSON.match(cell.text)
        if is_alike and _is_just_under(cell, last) and _is_cut(last.text, cell.text):
            is_hyphenated = last.text.endswith("-")
            start = last.text.removesuffix("-" * cell.text[0].islower()) + " " * (not is_hyphenated)
            joined[-1] = replace(cell, text=start + cell.text), last_font
        else:
            joined.append((cell, font))
    return joined


def _is_cut(line: str, following: str) -> bool:
    """Whether a list of names breaks its line within a name, or before a title."""
    *earlier, tail = SEPARATOR.split(line)
    listed = ",".join(earlier)
    if not is_all_names(listed) or parts.NOT_PERSON.search(tail):
        return False
    is_first_name = len(names_in(listed)) > 1 and re.fullmatch(r"\s*\w[\w-]*(?: \w\.)*", tail)
    is_marked_surname = tail.strip() and re.match(r"[\w-]+\*", following)
    return bool(is_first_name or is_marked_surname or parts.TITLE_OF_PERSON.match(following))
