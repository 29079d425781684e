"""Text exports with a fixed layout: arXiv's e-mail listings, PubMed's and Scopus's plain text."""

import re
from collections.abc import Callable, Iterator
from typing import Any

from .. import limits
from ..input_file import InputFile, RawRecord, Records

ARXIV_START = re.compile(r"^\\\\[ \t]*\n(?:arXiv:|Paper: )", re.MULTILINE)
ARXIV_LABEL = re.compile(r"^([A-Z][\w-]+|arXiv): ?(.*(?:\n[ \t].*)*)", re.MULTILINE)
PUBMED_END = re.compile(r"^PMID: (\d+)", re.MULTILINE)
PUBMED_CITATION = re.compile(r"(?:\d+[.:] )?(.{2,200}?)\. ((?:19|20)\d\d(?: \w{3}(?: \d\d?)?)?)\b")
PUBMED_ASIDE = re.compile(
    r"Author information|Collaborators|\[Article in|(?:Comment|Erratum|Update|Retraction"
    r"|Republished|Expression of concern) (?:in|on|of|for|from)\b|Copyright|©|\(c\) |Published by"
    r"|DOI: |PMC?ID: |Conflict of interest|This article is protected|Free (?:PMC )?article|\(1\)\S"
)
SCOPUS_CITATION = re.compile(r"^\((\d{4})\) (.*?)(?:, (?:\d|art\. no|pp\.|Cited ).*|\.? ?)$", re.M)
SCOPUS_LABEL = re.compile(r"^([A-Z][A-Z /]{2,40}): (.*(?:\n(?![A-Z][A-Z /]{2,40}: ).+)*)", re.M)


def listing_format(head: str) -> str | None:
    if ARXIV_START.search(head):
        return "arxiv-mail"
    first = " ".join(head.split("\n\n", 1)[0].split())
    if (
        PUBMED_END.search(head)
        and PUBMED_CITATION.match(first)
        and re.search(r"\d[;:.]", first[5:])
    ):
        return "pubmed-text"
    if SCOPUS_CITATION.search(head) and re.search(r"\AScopus\n|^SOURCE: Scopus", head, re.M):
        return "scopus-text"
    return None


def read_arxiv_mail(source: InputFile) -> Records:
    for line, text in _arxiv_record_texts(source):
        header, *rest = re.split(r"^\\\\(?= \(|\s*$)", text, maxsplit=2, flags=re.MULTILINE)
        fields = {name: " ".join(value.split()) for name, value in ARXIV_LABEL.findall(header)}
        identifier = fields.pop("arXiv", None) or fields.pop("Paper", "")
        fields["arxiv_id"] = fields["id"] = identifier.split(" ")[0]
        if len(rest) == 2 and not rest[0].startswith(" ("):
            fields["abstract"] = rest[0]
        elif len(rest) == 1 and not rest[0].startswith(" ("):
            fields["abstract"] = re.split(r"\n[-%]{20}", rest[0])[0]
        if link := re.search(r"^\\\\ \( (\S+)", text, re.MULTILINE):
            fields["url"] = link[1]
        yield RawRecord(line, text, fields)


def read_pubmed_text(source: InputFile) -> Records:
    def opens(paragraph: str) -> bool:
        citation = PUBMED_CITATION.match(" ".join(paragraph.split()))
        return bool(citation and re.match(r"\d+[.:] ", paragraph) and len(paragraph) < 400)

    for line, text in _record_texts(source, opens, closer=PUBMED_END):
        citation, *paragraphs = [" ".join(part.split()) for part in re.split(r"\n\s*\n", text)]
        fields: dict[str, Any] = {"citation": citation, "doi": citation.partition("doi: ")[2]}
        if match := PUBMED_CITATION.match(citation):
            fields |= {"journal": match[1], "date": match[2]}
        if match := PUBMED_END.search(text):
            fields["pmid"] = match[1]
        if match := re.search(r"^DOI: (\S+)", text, re.MULTILINE):
            fields["doi"] = match[1]
        main = [part for part in paragraphs if not PUBMED_ASIDE.match(part)]
        fields["title"] = main.pop(0) if main else None
        if main and main[0].startswith("[No authors"):
            main.pop(0)
        elif main and (len(main) > 1 or ". " not in main[0]):
            fields["authors"] = main.pop(0).rstrip(".")
        fields["abstract"] = "\n".join(main)
        fields["notes"] = [part for part in paragraphs if PUBMED_ASIDE.match(part)]
        yield RawRecord(line, text, fields)


def read_scopus_text(source: InputFile) -> Records:
    def opens(paragraph: str) -> bool:
        return bool(SCOPUS_CITATION.search(paragraph)) and not SCOPUS_LABEL.match(paragraph)

    for line, text in _record_texts(source, opens):
        if not (citation := SCOPUS_CITATION.search(text)):
            continue
        above = text[: citation.start()].strip().split("\n")
        fields: dict[str, Any] = {"title": above[-1], "year": citation[1], "venue": citation[2]}
        if len(above) > 1:
            fields["authors"] = above[0]
        if link := re.search(r"^https?://\S+", text, re.MULTILINE):
            fields["url"] = link[0]
        for name, value in SCOPUS_LABEL.findall(text):
            is_one_line = name in ("DOI", "AUTHOR FULL NAMES")
            fields[name] = value.split("\n")[0] if is_one_line else value
        yield RawRecord(line, text, fields)


def _record_texts(
    source: InputFile,
    opens: Callable[[str], bool],
    closer: re.Pattern[str] | None = None,
) -> Iterator[tuple[int, str]]:
    """Each record's first line and text."""
    first, size, is_closed = 0, 0, False
    parts: list[str] = []
    for number, paragraph in _paragraphs(source):
        is_next = opens(paragraph) or (
            is_closed and not PUBMED_ASIDE.match(paragraph) and PUBMED_CITATION.match(paragraph)
        )
        if parts and is_next:
            yield first, "\n\n".join(parts)
            parts, size, is_closed = [], 0, False
        first = first if parts else number
        if size <= limits.RECORD_SIZE:
            parts.append(paragraph)
            size += len(paragraph)
        is_closed = is_closed or bool(closer and closer.search(paragraph))
    if parts:
        yield first, "\n\n".join(parts)


def _arxiv_record_texts(source: InputFile) -> Iterator[tuple[int, str]]:
    first, previous = 0, ""
    lines: list[str] = []
    for number, line in source.text.lines():
        if previous == "\\\\" and line.startswith(("arXiv:", "Paper: ")):
            if lines:
                yield first, "\n".join(lines[:-1])
            first, lines = number, [line]
        elif lines:
            lines.append(line)
        previous = line.strip() or previous
    if lines:
        yield first, "\n".join(lines)


def _paragraphs(source: InputFile) -> Iterator[tuple[int, str]]:
    first = 0
    lines: list[str] = []
    for number, line in source.text.lines():
        if line.strip():
            first = first if lines else number
            lines.append(line)
        elif lines:
            yield first, "\n".join(lines)
            lines = []
    if lines:
        yield first, "\n".join(lines)


LISTINGS: dict[str, Callable[[InputFile], Records]] = {
    "arxiv-mail": read_arxiv_mail,
    "pubmed-text": read_pubmed_text,
    "scopus-text": read_scopus_text,
}
