"""A record in the making, and what the lines around an abstract add to it."""

import json
import re
from dataclasses import dataclass, field
from typing import Any

from .. import limits
from ..input_file import RawRecord
from ..venues import venue_heading
from ..vocabulary import LIST_FIELDS, Vocabulary
from . import shapes
from .piece import TextPiece

# The lone backslash of \beta or \textbf, which JSON would take for a control character's.
LATEX_COMMAND = re.compile(r"(?<!\\)\\(?=[bfrt][a-z]|n(?:u|eq?|abla)\b|[^\\\"/nu])")
TRAILING_LINKS = re.compile(r"(?:\s*[\[(]{1,2}[\w ]{1,12}\]?\]\(\S+\)[\])]?)+$")


@dataclass
class PartialRecord:
    """`opened_by` is what began the record: title, label, marker, rule, or nothing but its text."""

    vocabulary: Vocabulary
    context: dict[str, str]
    opened_by: str = ""
    line: int = 0
    raw: list[str] = field(default_factory=list)
    size: int = 0
    fields: dict[str, Any] = field(default_factory=dict)
    paragraphs: list[str] = field(default_factory=list)
    abstract_label: str = ""
    # A label that stood alone on its line, and waits for its value.
    pending: str = ""

    def has(self, name: str) -> bool:
        if name == "abstract":
            return bool(self.paragraphs or self.abstract_label)
        return any(self.vocabulary.field_of(label) == name for label in self.fields)

    def take(self, piece: TextPiece) -> "PartialRecord":
        """Count a piece's lines as this record's."""
        if self.size <= limits.RECORD_SIZE:
            self.raw += [""] * (piece.opens_block and bool(self.raw)) + piece.raw
        self.line = self.line or piece.line
        self.size += piece.size
        return self

    def add_paragraph(self, text: str) -> None:
        if text and (self.size <= limits.RECORD_SIZE or not self.paragraphs):
            self.paragraphs.append(_unquoted(text))

    def add_labelled(self, label: str, text: str) -> None:
        name = self.vocabulary.field_of(label)
        self.pending = "" if text else label
        if name == "abstract" and not self.abstract_label:
            self.abstract_label, self.pending = label, ""
            if self.paragraphs:
                self.add_detail(" ".join(self.paragraphs))
            self.paragraphs = [_unquoted(text)] if text else []
        elif text and name == "title":
            self.add_title(text, label)
        elif text and label in self.fields and name in (*LIST_FIELDS, None):
            self.fields[label] += f"; {text}"
        elif text and label in self.fields:
            self.add_detail(f"{label}: {text}")
        elif text:
            self.fields[label] = plain_value(text, name)

    def add_title(self, text: str, label: str = "title") -> None:
        # A line end after a hyphen stays, to show that the word may go on.
        lines = re.split(r"(?<=\w-)\n", _unquoted(text))
        text = "\n".join(" ".join(line.split()) for line in lines)
        if (start := shapes.BARE_ARXIV_ID.match(text)) and start.end() < len(text):
            self.fields["id"], text = start[1], text[start.end() :]
        if (links := TRAILING_LINKS.search(text[-1_000:])) and len(links[0]) < len(text):
            self.add_links(links[0])
            text = text.removesuffix(links[0])
        if link := shapes.MARKDOWN_LINK.fullmatch(text.strip("*_ ")):
            self.fields["url"], text = link[2], link[1]
        elif end := re.search(r" [(\[]((?i:arxiv): ?\S+|https?://\S+)[)\]]$", text[-300:]):
            self.add_links(end[1])
            text = text.removesuffix(end[0])
        end = re.search(r" [(\[]([^()\[\]]{4,40})[)\]]$", text[-50:])
        if end and (heading := venue_heading(end[1])) and "year" in heading:
            self.fields |= heading
            text = text.removesuffix(end[0])
        self.fields[label] = text

    def add_links(self, text: str) -> None:
        if bare := shapes.BARE_ARXIV_ID.fullmatch(text):
            self.fields.setdefault("arxiv" if "arxiv" in text.lower() else "id", bare[1])
            return
        targets = [link[2] for link in shapes.MARKDOWN_LINK.finditer(text)]
        for address in targets + shapes.ADDRESS.findall(shapes.MARKDOWN_LINK.sub("", text)):
            if not address.startswith("http"):
                self.fields.setdefault("arxiv" if address[0] in "aA" else "doi", address)
            elif re.search(r"github|gitlab|huggingface\.co/(?!papers)", address):
                self.fields["comment"] = f"{self.fields.get('comment', '')} {address}".strip()
            elif shapes.PAPER_PAGE.search(address):
                self.fields.setdefault("url", address)
            else:
                self.fields.setdefault("link", address)

    def add_byline(self, text: str) -> None:
        """The line under a title: names, a venue and year, or both."""
        text = text.strip("_* ")
        names = re.split(r" [-–—|] |[,.]? \(?(?=(?:19|20)\d\d\b)", text, maxsplit=1)[0]
        if heading := venue_heading(text.strip("()")):
            self.fields |= heading
        elif not self.has("authors") and shapes.is_names(names, alone=True):
            self.fields["authors"] = re.sub(r"^[Bb]y |(?<=\w)[\d*†‡¹²³⁴]+(?:,\d)*", "", names)
            rest = text[len(names) :].strip(" -–—|,.")
            if cited := re.match(r"(.*?),? ?\(?((?:19|20)\d\d)\b", rest):
                self.fields |= {"year": cited[2]} | ({"venue": cited[1]} if cited[1] else {})
            if rest:
                self.add_detail(rest)
        else:
            self.add_detail(text)

    def add_detail(self, text: str) -> None:
        if self.size <= limits.RECORD_SIZE:
            self.fields.setdefault("details", []).append(text)

    def entry(self) -> RawRecord:
        details = self.fields.get("details")
        # Only the end of the record shows that a lone sentence under its title was no byline.
        if (
            not self.has("abstract")
            and isinstance(details, list)
            and shapes.is_whole_statement(details[-1])
        ):
            self.paragraphs.append(details.pop())
        inherited = {name: text for name, text in self.context.items() if not self.has(name)}
        abstract = {self.abstract_label or "abstract": "\n\n".join(self.paragraphs)}
        return RawRecord(self.line, "\n".join(self.raw), inherited | self.fields | abstract)


def _unquoted(text: str) -> str:
    """A value that is one string of JSON or YAML, less its quotes and escapes."""
    if not text.startswith('"'):
        return text
    try:
        value = json.loads(LATEX_COMMAND.sub(r"\\\\", text.removesuffix(",")), strict=False)
    except ValueError:
        return text
    return str(value)


def plain_value(text: str, name: str | None) -> str:
    """A labelled value or a table's cell, without the Markdown around it."""
    if name in ("abstract", "comment", None):
        return text
    is_address = name in ("url", "doi", "arxiv_id", "openreview_id")
    text = shapes.MARKDOWN_LINK.sub(lambda link: f"{link[2]} " if is_address else link[1], text)
    return " ".join(text.split()).strip("*`" if name == "source_id" or is_address else "*_` ")
