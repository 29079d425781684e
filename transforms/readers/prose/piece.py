"""The unit of prose: one line, with the lines that are its wrapped rest."""

from dataclasses import dataclass, field

from .. import limits

# From the most prominent to the least.
STYLES = ("h1", "h2", "h3", "h4", "h5", "h6", "bold", "plain")


@dataclass
class TextPiece:
    """`kind` is rule, row, venue, marker, label or text. `parts` are its lines less their marks."""

    kind: str
    line: int
    raw: list[str]
    parts: list[str] = field(default_factory=list)
    opens_block: bool = False
    style: str = "plain"
    label: str = ""
    # number, bullet, nested (an indented bullet) or marker (as in "Paper 3:").
    numbering: str = ""
    size: int = 0
    # The venue and year that a piece of that kind sets.
    heading: dict[str, str] = field(default_factory=dict)

    def extend(self, line: str, text: str) -> None:
        if self.size <= limits.RECORD_SIZE:
            self.raw.append(line)
            self.parts.append(text)
            self.size += len(text)

    @property
    def text(self) -> str:
        return "\n".join(self.parts).strip()

    @property
    def flat(self) -> str:
        return " ".join(self.parts).strip()

    @property
    def is_heading(self) -> bool:
        return self.style.startswith("h")


def rank(style: str | None) -> int:
    return STYLES.index(style or "plain")
