"""Join a page's words into lines and cells, and find the captions among the lines."""

import re
from bisect import bisect
from collections.abc import Callable
from dataclasses import dataclass
from itertools import groupby

from .numbers import is_figure
from .words import Phrase, as_script, overlap

LABEL = r"(?:[A-Z]\.?)?\d{1,3}(?:\.\d{1,2})?|[IVXL]{1,7}"
# Running text goes on in lower case, or with a comma or a bracket.
CAPTION = re.compile(
    r"(?:Supplementary |Appendix |Extended Data )?"
    rf"(?:T ?(?:able|ABLE)|Tab\.) *(?P<label>{LABEL})"
    r"(?: ?(?P<colon>[:|])|\.(?!\d)| ?[–—]| -|$|(?= +[A-Z\d]))"
)
OTHER_CAPTION = re.compile(r"(?:Fig(?:ure|\.)|FIG(?:URE|\.)|Algorithm) ?\w?\d+\b(?! [a-z]{2})")
PART_CAPTION = re.compile(r"\([a-h]\) \w")
# Gaps, in font sizes, that are wider than a space in a cell, and than one in a justified line.
CELL_GAP = 0.52
LINE_GAP = 1.3


@dataclass
class Caption:
    label: str
    lines: list[Phrase]

    @property
    def text(self) -> str:
        whole = join_lines([line.text for line in self.lines])
        return CAPTION.sub("", whole, count=1).lstrip(" :.")

    @property
    def left(self) -> float:
        return min(line.left for line in self.lines)

    @property
    def right(self) -> float:
        return max(line.right for line in self.lines)


def join_lines(lines: list[str]) -> str:
    return re.sub(r"(?<=[a-z]{2})-\n(?=[a-z])|(?<=\w-)\n", "", "\n".join(lines)).replace("\n", " ")


def lines_of(words: list[Phrase]) -> list[Phrase]:
    return _joined(words, lambda _, __, gap: gap < LINE_GAP)


def cells_of(words: list[Phrase]) -> list[Phrase]:
    def belongs(cell: Phrase, word: Phrase, gap: float) -> bool:
        if word.text[0] == "±" or cell.text[-1] == "±":
            return gap < LINE_GAP
        is_next_number = word.text[0].isdigit() and "." in word.text and is_figure(cell.text)
        return gap < CELL_GAP and not (is_next_number and gap > 0.2 and cell.text[-1].isdigit())

    return _joined(words, belongs)


def _joined(words: list[Phrase], belongs: Callable[[Phrase, Phrase, float], bool]) -> list[Phrase]:
    phrases: list[Phrase] = []
    for word in words:
        last = phrases[-1] if phrases else None
        if (
            last
            and last.is_turned
            and word.is_turned
            and abs(last.left - word.left) < word.size / 2
        ):
            reach = 0.3 * word.size * (len(last.text) + len(word.text) + 2)
            if abs(last.baseline - word.baseline) < reach:
                share = len(word.text) / (len(last.text) + len(word.text))
                last.baseline += share * (word.baseline - last.baseline)
                last.text += f" {word.text}"
                continue
        elif last and not (last.is_turned or word.is_turned):
            size = max(last.size, word.size)
            gap, drop = (word.left - last.right) / size, (word.baseline - last.baseline) / size
            is_script = min(last.size, word.size) < 0.85 * size or len(word.text) == 1
            if abs(drop) < (0.6 if is_script else 0.3) and gap > -1 and belongs(last, word, gap):
                last.words = (*(last.words or [last.copy()]), word)
                if gap < 0.15 and word.size < 0.85 * last.size:
                    last.text += as_script(last.text, word.text, drop < -0.1)
                else:
                    last.text += word.text if gap < 0.12 else f" {word.text}"
                last.right, last.end = max(last.right, word.right), word.end
                if word.size > 1.15 * last.size:
                    last.baseline, last.size = word.baseline, word.size
                continue
        phrases.append(word.copy())
    return phrases


def split_cell(cell: Phrase, edges: list[float]) -> list[Phrase]:
    """Cut cells that stand as close as words do, at these places between columns."""
    runs = groupby(cell.words or [cell], key=lambda word: bisect(edges, word.centre))
    return [part for _, run in runs for part in cells_of(list(run))]


def is_prose(line: Phrase) -> bool:
    if line.right - line.left < 9 * line.size:
        return False
    words = line.text.split()
    return sum(word[:2].isalpha() and word.islower() for word in words) >= max(3, 0.4 * len(words))


def find_captions(
    lines: list[Phrase], rule_heights: Callable[[Phrase], list[float]]
) -> list[Caption]:
    captions = []
    for index, line in enumerate(lines):
        found = CAPTION.match(line.text)
        if found and not line.is_turned and (found["colon"] or not _goes_on(lines, index)):
            own = _own_lines(lines, index, rule_heights(line))
            captions.append(Caption(found["label"], own))
    return captions


def _goes_on(lines: list[Phrase], index: int) -> bool:
    """Whether the line merely continues a sentence, as after `are shown in`."""
    line, before = lines[index], lines[index - 1]
    return (
        0 < line.baseline - before.baseline < 1.5 * line.size
        and overlap(before, line.left, line.right) > 0
        and is_prose(before)
        and before.text[-1] != "."
    )


def _own_lines(lines: list[Phrase], index: int, rule_heights: list[float]) -> list[Phrase]:
    own = [lines[index]]
    for position in range(index + 1, len(lines)):
        line, last = lines[position], own[-1]
        drop = (line.baseline - last.baseline) / own[0].size
        is_bare = len(own) == 1 and bool(CAPTION.fullmatch(last.text))
        if abs(drop) < 0.6 and 0 < line.left - last.right < 3 * line.size:
            own.append(line)
            continue
        following = lines[position + 1 : position + 2]
        is_row = not is_prose(line) and any(
            abs(each.baseline - line.baseline) < 0.3 * line.size for each in following
        )
        if (
            not 0.6 <= drop < (2.1 if is_bare else 1.5)
            or overlap(line, own[0].left, max(own[0].right, last.right)) <= 0
            or any(last.baseline + 0.2 * last.size < y < line.middle for y in rule_heights)
            or is_row
            or CAPTION.match(line.text)
        ):
            break
        own.append(line)
    return own
