"""The formats, and how each is told from a file's first bytes."""

import json
import re
from collections.abc import Callable
from functools import partial

from ..options import RefusedFileError
from .bibtex import looks_like_bibtex, read_bibtex
from .binary_tables import read_parquet, read_workbook
from .containers import is_word_file, peek
from .delimited import find_layout, read_delimited
from .documents import read_pdf, read_web_page, read_word
from .input_file import InputFile, Records
from .json_documents import after_comments, read_json
from .json_lines import read_json_lines
from .prose import LISTINGS, has_tab_labels, listing_format, read_prose
from .tagged import DIALECTS, read_tagged, tagged_format
from .xml import read_xml

READERS: dict[str, Callable[[InputFile], Records]] = {
    "text": read_prose,
    "markdown": read_prose,
    "paragraphs": partial(read_prose, record_per="paragraph"),
    "lines": partial(read_prose, record_per="line"),
    **LISTINGS,
    **{name: partial(read_tagged, name) for name in DIALECTS},
    "bibtex": read_bibtex,
    "csv": read_delimited,
    "tsv": read_delimited,
    "xlsx": read_workbook,
    "parquet": read_parquet,
    "json": read_json,
    "jsonl": read_json_lines,
    "xml": read_xml,
    "pdf": read_pdf,
    "pdf-paper": partial(read_pdf, is_paper=True),
    "pdf-book": partial(read_pdf, is_paper=False),
    "docx": read_word,
    "html": read_web_page,
}
FORMATS = tuple(READERS)
SIGNATURES = {"xlsx": (b"PK\x03\x04", b"\xd0\xcf\x11\xe0"), "parquet": (b"PAR1",)}
BINARY_FORMATS = (*SIGNATURES, "pdf", "pdf-paper", "pdf-book", "docx")
# Viewers allow a few lines before it, and some servers send them.
PDF_START = re.compile(rb"\A%PDF-|%PDF-\d\.\d *[\r\n]+%?(?:[\x80-\xff]|\d+ 0 obj)")

JSON_START = re.compile(
    r'\{\s*(?:["}\']|\Z)|\[\s*(?:[{"]|\[\s*[{\["\]]'
    r'|\]\s*\Z|\Z|(?:null|\d+)\s*,\s*[{"\dn])'
)
XML_START = re.compile(
    r"<(?:\?xml|!DOCTYPE|!--.*?-->\s*<|[A-Za-z][\w:.-]*(?:\s[^<>]*)?(?:/>|>\s*<))", re.S
)
HTML_START = re.compile(r"<(?:!doctype html|html)\b", re.IGNORECASE)
LINES_SNIFFED = 400


def choose_format(source: InputFile) -> str:
    """The user's choice, else what the content shows."""
    if name := source.options.format:
        if name not in READERS:
            raise RefusedFileError(f"--format {name} is not one of: {', '.join(FORMATS)}.")
        return name
    start = peek(source.stream, 1024)
    if start.startswith(b"PK\x03\x04") and is_word_file(source.stream):
        return "docx"
    if PDF_START.search(start):
        return "pdf"
    for name, signatures in SIGNATURES.items():
        if start.startswith(signatures):
            return name
    return _text_format(source)


def _text_format(source: InputFile) -> str:
    head = source.text.head.lstrip().lstrip("\0").lstrip()
    lines = head.split("\n", LINES_SNIFFED)[:LINES_SNIFFED]
    if HTML_START.search(head[:1000]) and head.startswith("<"):
        return "html"
    if head.startswith("version https://git-lfs"):
        raise RefusedFileError("it is a Git LFS pointer. Fetch the real file with `git lfs pull`.")
    if _is_json_lines([line.rstrip() for line in lines if line.strip()]):
        return "jsonl"
    if JSON_START.match(head, after_comments(head, 0)):
        return "json"
    if XML_START.match(head) and not head.startswith(("<p>", "<b>", "<div", "<details", "<h")):
        return "xml"
    if looks_like_bibtex(head):
        return "bibtex"
    if name := listing_format(head):
        return name
    layout = None if has_tab_labels(lines) else find_layout(source)
    if not (layout and layout.header.score >= 2) and (name := tagged_format(lines)):
        return name
    if layout:
        return "tsv" if layout.separator == "\t" else "csv"
    return "markdown" if any(line.startswith(("# ", "##", "**", "|")) for line in lines) else "text"


def _is_json_lines(lines: list[str]) -> bool:
    """Objects that each open a line, though some of the lines may be broken."""
    objects = [line for line in lines if re.match(r'\s?\{ ?["\']', line)]
    if not objects or lines[0] in ("[", "{") or lines[0].startswith(("[{", "[ {")):
        return False
    if len(lines) == 1:
        return _is_one_paper(lines[0])
    whole = sum(line.endswith(("}", "},")) for line in objects)
    return 3 * len(objects) >= len(lines) and whole > 0 and not lines[0].endswith(("[", "{"))


def _is_one_paper(line: str) -> bool:
    try:
        return bool({"title", "abstract", "summary"} & json.loads(line).keys())
    except (ValueError, RecursionError):
        return False
