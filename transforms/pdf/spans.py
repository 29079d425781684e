"""A word or a line, and where it stands on its page."""

from dataclasses import dataclass

# How far letters reach above and below their baseline, as shares of the font's size.
ASCENT, DESCENT = 0.75, 0.2


@dataclass(slots=True)
class Span:
    """Positions are in points from the top left corner of the page, as a viewer shows it."""

    text: str
    left: float
    right: float
    baseline: float
    size: float
    is_bold: bool
    # Its place in `Page.text`, end excluded.
    start: int
    end: int
    # Degrees anticlockwise. Turned text has the baseline of its first letter.
    angle: int = 0
    # Where a click on it leads.
    urls: tuple[str, ...] = ()

    @property
    def top(self) -> float:
        return self.baseline - ASCENT * self.size

    @property
    def bottom(self) -> float:
        return self.baseline + DESCENT * self.size

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def centre(self) -> float:
        return (self.left + self.right) / 2

    def is_level_with(self, other: "Span") -> bool:
        """Whether both are on one line, where either may be raised or lowered."""
        return abs(self.baseline - other.baseline) < 0.75 * max(self.size, other.size)

    def overlaps(self, other: "Span") -> bool:
        """Whether one stands above the other, at least in part."""
        return self.left < other.right and other.left < self.right

    def contains(self, x: float, y: float) -> bool:
        return self.left <= x <= self.right and self.top <= y <= self.bottom

    def joined(self, following: "Span") -> "Span":
        """Both as one, in the font of the longer."""
        longer = self if len(self.text) >= len(following.text) else following
        space = " " if following.left - self.right > 0.12 * longer.size else ""
        return Span(
            self.text + space + following.text,
            min(self.left, following.left),
            max(self.right, following.right),
            longer.baseline,
            longer.size,
            longer.is_bold and (following.is_bold or len(following.text) < 4),
            min(self.start, following.start),
            max(self.end, following.end),
            urls=self.urls + following.urls,
        )
