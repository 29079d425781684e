"""A page's lines and words, with their boxes and fonts.

A call to PDFium for each letter would double the cost of a page. So a line is measured at a few
of its letters, and words only where somebody asks for them.
"""

import math
import re
from collections.abc import Iterator
from ctypes import c_double, create_string_buffer
from functools import cached_property, lru_cache

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from .characters import LINE_END_HYPHENS, readable, with_accents_placed
from .spans import Span

GLYPH = rf"[^ \t\r\n\xa0{LINE_END_HYPHENS}]"
WORD = re.compile(rf"{GLYPH}+[{LINE_END_HYPHENS}]?")
# PDFium ends no line after a hyphen, and ends one at many a superscript.
RUN = re.compile(rf"{GLYPH}(?:[^\r\n{LINE_END_HYPHENS}]*(?:[{LINE_END_HYPHENS}]|{GLYPH}))?")
BOLD_FONT = re.compile(
    rb"(?i:bold|black|heavy|demi|medi(?!um))|BX|CMB\d|T[BZ]I?$|[-.]B[dI]?(?:\+|$)"
)
NAMELESS_FONT = re.compile(rb"[A-Z]{0,2}[\d_]*")
OUTER_NUMBER = re.compile(r"\d{1,4}(?= )|.*(?= \d{1,4}$)")
LOWER_CASE = re.compile("[a-z]{3}")
BOLD_WEIGHT = 600
# In font sizes. No space between words is as wide, and the gap between columns is.
WIDE_GAP = 1.1
# The number of a line may stand closer.
GAP_AT_NUMBER = 0.6


class Page:
    """`text` has one character for each of PDFium's, so that its offsets are PDFium's too."""

    def __init__(self, document: pdfium.PdfDocument, number: int) -> None:
        self.number = number
        self.pdfium_page = document[number - 1]
        self.textpage = self.pdfium_page.get_textpage()
        self.width, self.height = self.pdfium_page.get_size()
        self._rotation = self.pdfium_page.get_rotation()
        self._edges = self.pdfium_page.get_bbox()
        self._handle = self.textpage.raw
        self._box, self._matrix = raw.FS_RECTF(), raw.FS_MATRIX()
        self._numbers = c_double(), c_double(), c_double(), c_double()
        self._font_name = create_string_buffer(128)
        self.text: str = self.textpage.get_text_range()
        if len(self.text) != (count := self.textpage.count_chars()):
            codes = (raw.FPDFText_GetUnicode(self._handle, at) for at in range(count))
            self.text = "".join(chr(min(code, 0x10FFFF)) for code in codes)
        self.text = with_accents_placed(self.text, self._sides)

    def close(self) -> None:
        self.pdfium_page.close()

    @cached_property
    def lines(self) -> list[Span]:
        """In the file's order. Text drawn apart, with a wide gap between, makes two lines."""
        lines: list[Span] = []
        for run in RUN.finditer(self.text):
            for part in self._parts(*run.span()):
                if lines and _continues(lines[-1], part):
                    lines[-1] = lines[-1].joined(part)
                elif part.text.strip():
                    lines.append(part)
        return lines

    def words(self, start: int = 0, end: int | None = None) -> list[Span]:
        """The words in this stretch of `text`, else all. A page's cost as much as opening it."""
        found = WORD.finditer(self.text, start, len(self.text) if end is None else end)
        return [self.span(*word.span()) for word in found]

    def span(self, start: int, end: int) -> Span:
        """Measure a stretch of one line. It is bold if both its middle and its end are."""
        glyphs = self.text[start:end]
        half = len(glyphs) // 2
        if plain := LOWER_CASE.search(glyphs, half):
            middle = start + plain.start() + 1
            size, angle, baseline = self._setting(middle)
        else:
            # PDFium makes up most spaces, and they have no font.
            middle = start + max(len(glyphs[:half].rstrip(" ")) - 1, 0)
            # Either may be a superscript or a small capital.
            size, angle, baseline = max(map(self._setting, {start, middle}))
        if angle:
            baseline = self._setting(start)[2]
        edges = self._sides(start) if half == 0 else self._sides(start) + self._sides(end - 1)
        is_bold = self.is_bold(middle) and self.is_bold(
            max(start, end - 2 - (glyphs[-2:-1] == " "))
        )
        text = readable(glyphs)
        return Span(text, min(edges), max(edges), baseline, size, is_bold, start, end, angle)

    def raised(self, span: Span) -> Iterator[int]:
        """The places in `text` of a span's superscripts, such as the marks of footnotes."""
        x, y, _, _ = self._numbers
        highest = span.baseline - 0.15 * span.size
        for at in range(span.start, span.end):
            raw.FPDFText_GetCharOrigin(self._handle, at, x, y)
            is_high = self.point(x.value, y.value)[1] < highest and not self.text[at].isspace()
            if is_high and self._setting(at)[0] < 0.9 * span.size:
                yield at

    def size(self, at: int) -> float:
        return self._setting(at)[0]

    def font(self, at: int) -> bytes:
        name = self._font_name
        name.value = b""
        raw.FPDFText_GetFontInfo(self._handle, at, name, len(name), None)
        return name.value.rpartition(b"+")[2]

    def is_bold(self, at: int) -> bool:
        if (is_named_so := _is_named_bold(self.font(at))) is None:
            return bool(raw.FPDFText_GetFontWeight(self._handle, at) >= BOLD_WEIGHT)
        return is_named_so

    def point(self, x: float, y: float) -> tuple[float, float]:
        """Where a point of PDFium's lies from the top left corner, once the page is turned."""
        left, bottom, right, top = self._edges
        if self._rotation == 0:
            return x - left, top - y
        if self._rotation == 90:
            return y - bottom, x - left
        return (right - x, y - bottom) if self._rotation == 180 else (top - y, right - x)

    def _parts(self, start: int, end: int) -> list[Span]:
        line = self.span(start, end)
        if line.angle or " " not in line.text:
            return [line]
        if self._has_wide_gap(line):
            return self.words(start, end)
        has_number = line.text[0].isdigit() or line.text[-1].isdigit()
        if has_number and (before := OUTER_NUMBER.match(self.text, start, end)):
            return [self.span(start, before.end()), self.span(before.end() + 1, end)]
        return [line]

    def _setting(self, at: int) -> tuple[float, int, float]:
        """A letter's size, angle and baseline. Many programs scale a font of size 1."""
        matrix, (x, y, _, _) = self._matrix, self._numbers
        raw.FPDFText_GetMatrix(self._handle, at, matrix)
        raw.FPDFText_GetCharOrigin(self._handle, at, x, y)
        size = abs(raw.FPDFText_GetFontSize(self._handle, at)) * math.hypot(matrix.c, matrix.d)
        angle = round(math.degrees(math.atan2(matrix.b, matrix.a)) - self._rotation) % 360
        return round(size, 1), angle, self.point(x.value, y.value)[1]

    def _sides(self, at: int) -> tuple[float, float]:
        box = self._box
        raw.FPDFText_GetLooseCharBox(self._handle, at, box)
        if self._rotation == 0:
            return box.left - self._edges[0], box.right - self._edges[0]
        return self.point(box.left, box.top)[0], self.point(box.right, box.bottom)[0]

    def _has_wide_gap(self, line: Span) -> bool:
        count = raw.FPDFText_CountRects(self._handle, line.start, line.end - line.start)
        if count < 2:
            return False
        left, top, right, bottom = self._numbers
        one, other = (bottom, top) if self._rotation in (90, 270) else (left, right)
        start, end, widest = -math.inf, math.inf, WIDE_GAP * line.size
        for index in range(count):
            raw.FPDFText_GetRect(self._handle, index, left, top, right, bottom)
            # Where the right column was drawn first, the gap leads backwards.
            if one.value - end > widest or start - other.value > widest:
                return True
            start, end = one.value, other.value
        return False


@lru_cache(maxsize=1024)
def _is_named_bold(font: bytes) -> bool | None:
    """A font's name tells best, since Ghostscript gives plain fonts the weight of bold ones."""
    return None if NAMELESS_FONT.fullmatch(font) else bool(BOLD_FONT.search(font))


def _continues(line: Span, part: Span) -> bool:
    if not line.is_level_with(part) or line.angle or part.angle:
        return False
    size = max(line.size, part.size)
    gap = GAP_AT_NUMBER if line.text.isdigit() or part.text.isdigit() else WIDE_GAP
    return -2 * size < part.left - line.right < gap * size and part.left >= line.left
