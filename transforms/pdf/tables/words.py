"""A page's words and horizontal rules, as the tables' reader needs them."""

import re
from ctypes import c_float
from dataclasses import dataclass
from operator import attrgetter
from typing import NamedTuple

import pypdfium2.raw as raw

from ..geometry import Page
from ..spans import Span

# A plot can hold a million paths. A table on such a page is read without its rules.
MAX_OBJECTS = 20_000
MAX_RULE_THICKNESS = 3.5
# In font sizes: how far from a caption's lines a table's notes may stand.
CAPTION_REACH = 12
ENDS_IN_NUMBERS = re.compile(r"\d\.\d+%?$")
RAISED_DIGITS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


@dataclass(slots=True)
class Phrase:
    """A word, or words that stand together. A turned one has its baseline at its middle."""

    text: str
    left: float
    right: float
    baseline: float
    size: float
    is_turned: bool = False
    is_bold: bool = False
    # Where it starts and ends in the page's text, which is in the order of drawing.
    start: int = 0
    end: int = 0
    words: tuple["Phrase", ...] = ()

    def copy(self) -> "Phrase":
        """Several times as fast as `dataclasses.replace`, which a page would call for each word."""
        box = self.left, self.right, self.baseline, self.size
        return Phrase(
            self.text, *box, self.is_turned, self.is_bold, self.start, self.end, self.words
        )

    @property
    def centre(self) -> float:
        return (self.left + self.right) / 2

    @property
    def middle(self) -> float:
        return self.baseline - 0.3 * self.size


class Rule(NamedTuple):
    y: float
    left: float
    right: float


def overlap(one: Phrase | Rule, left: float, right: float) -> float:
    return min(one.right, right) - max(one.left, left)


def read_words(page: Page, captions: list[Span]) -> list[Phrase]:
    """The words in the order in which they are drawn. Lines of running text stay whole."""
    is_text = [False, *(_is_running_text(line.text) for line in page.lines), False]
    triples = zip(is_text, is_text[1:], is_text[2:], strict=False)
    marked = list(zip(page.lines, triples, strict=True))
    paragraphs = sorted((line for line, each in marked if all(each)), key=attrgetter("baseline"))
    walls = [(caption, _walls(caption, paragraphs)) for caption in captions]
    words = []
    for line, (is_after_text, is_running, is_before_text) in marked:
        if all(
            any(_stands_between(wall, caption, line) for wall in each) for caption, each in walls
        ):
            continue
        if is_running and (is_after_text or is_before_text):
            words.append(Phrase(line.text, line.left, line.right, line.baseline, line.size))
        elif (
            " " not in page.text[line.start : line.end] and len(line.text) == line.end - line.start
        ):
            words.append(as_phrase(page, line))
        else:
            words += (as_phrase(page, w) for w in page.words(line.start, line.end) if w.text)
    return words


def _walls(caption: Span, paragraphs: list[Span]) -> list[Span]:
    """The nearest paragraphs above and below it, which no table of its own reaches past."""
    reach, middle = CAPTION_REACH * caption.size, (caption.left + caption.right) / 2
    level = [line for line in paragraphs if line.left < middle < line.right]
    above = [line for line in level if line.baseline < caption.baseline - reach]
    end = caption.baseline
    for line in level:
        end = line.baseline if 0 < line.baseline - end < 4 * caption.size else end
    return [*above[-1:], *[line for line in level if line.baseline > end + reach][:1]]


def _stands_between(wall: Span, caption: Span, line: Span) -> bool:
    is_beyond = (line.baseline - wall.baseline) * (wall.baseline - caption.baseline) > 0
    return is_beyond and wall.left < line.right and line.left < wall.right


def _is_running_text(line: str) -> bool:
    words = line.split()
    plain = {word for word in words if word.islower() and word[0].isalpha()}
    return len(plain) >= max(5, 0.55 * len(words)) and not ENDS_IN_NUMBERS.search(line)


def as_phrase(page: Page, word: Span) -> Phrase:
    text, baseline, size = word.text, word.baseline, word.size
    if word.angle:
        baseline = (baseline + page.span(word.end - 1, word.end).baseline) / 2
    elif text == "√":
        # TeX hangs this sign from its top.
        baseline += 0.75 * size
    elif text[-1].isdigit() and len(text) == word.end - word.start > 1:
        first, last = page.span(word.start, word.start + 1), page.span(word.end - 1, word.end)
        if last.size < 0.85 * first.size:
            letters = (page.span(at, at + 1) for at in range(word.start, word.end))
            script = next(letter for letter in letters if letter.size < 0.85 * first.size)
            cut, is_raised = script.start - word.start, script.baseline < first.baseline - 1
            text = text[:cut] + as_script(text[:cut], text[cut:], is_raised)
            baseline, size = first.baseline, first.size
    box = word.left, word.right, baseline, size
    return Phrase(text, *box, bool(word.angle), word.is_bold, word.start, word.end)


def as_script(word: str, script: str, is_raised: bool) -> str:
    """Keep small digits from joining a number: they are a note's mark, or else a spread."""
    if is_raised and re.fullmatch(r"[\d,–−-]+", script):
        return script.translate(RAISED_DIGITS)
    is_spread = re.search(r"\d\.\d+$", word) and re.match(r"[\d.]", script)
    return f"±{script}" if is_spread else script


def read_rules(page: Page) -> list[Rule]:
    """The horizontal lines from the top down. Pieces that touch, as cells' borders do, are one."""
    handle = page.pdfium_page.raw
    count = raw.FPDFPage_CountObjects(handle)
    left, bottom, right, top = c_float(), c_float(), c_float(), c_float()
    pieces = []
    for index in range(count if count <= MAX_OBJECTS else 0):
        drawn = raw.FPDFPage_GetObject(handle, index)
        if raw.FPDFPageObj_GetType(drawn) == raw.FPDF_PAGEOBJ_PATH:
            raw.FPDFPageObj_GetBounds(drawn, left, bottom, right, top)
            (x1, y1), (x2, y2) = (
                page.point(left.value, top.value),
                page.point(right.value, bottom.value),
            )
            if abs(y2 - y1) <= MAX_RULE_THICKNESS < abs(x2 - x1):
                pieces.append(Rule(round((y1 + y2) / 2, 1), min(x1, x2), max(x1, x2)))
    rules: list[Rule] = []
    for piece in sorted(pieces):
        if rules and rules[-1].y == piece.y and piece.left < rules[-1].right + 1:
            rules[-1] = rules[-1]._replace(right=max(piece.right, rules[-1].right))
        else:
            rules.append(piece)
    return rules
