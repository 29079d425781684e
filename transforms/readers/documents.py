"""PDFs, Word files and saved web pages, whose text a library gives to the prose reader."""

import io
import re
from dataclasses import replace
from typing import TYPE_CHECKING

from ..markup.scripts import raised
from ..options import RefusedFileError
from . import limits
from .containers import ZIP_FAULTS
from .document_text import abstracts_only
from .input_file import InputFile, RawRecord, Records
from .prose import read_prose
from .vocabulary import TEXT_FIELDS, vocabulary_for

if TYPE_CHECKING:
    from bs4 import BeautifulSoup, Tag

# A shorter line is no abstract, and a file without a longer one is a menu or an error page.
SHORTEST_ABSTRACT = 100
# A browser shows none of the first row, and the second is the site's and not the page's.
NOT_CONTENT = (
    "title, script, style, template, noscript, svg, iframe, select, button, input, textarea,"
    " nav, [role=navigation], [role=banner], [role=contentinfo], body > header, body > footer"
)
SURNAME = re.compile(r"\b[A-Z][^\W\dA-Z]+,?$")
UNREADABLE = "it is a Word document that cannot be opened ({}). Save it again as .docx."


def read_pdf(source: InputFile, is_paper: bool | None = None) -> Records:
    """One paper, or a book of abstracts; unless told which, its layout decides."""
    from ..pdf.worker import in_worker

    found = in_worker("kinds.read_paper_or_book", source.stream, is_paper)
    source.is_pdf = True
    if isinstance(found, str):
        source.note(
            "It was read as a book of abstracts. If it is one paper, use --format pdf-paper."
        )
        return _read_text(source, found)
    source.has_full_text = True
    if not found["abstract"]:
        source.note("No abstract was found in it.")
    shown = "\n\n".join(found[name] for name in ("title", "abstract") if found[name])
    return iter([RawRecord(None, shown, {name: each for name, each in found.items() if each})])


def read_word(source: InputFile) -> Records:
    import mammoth

    try:
        # Pictures would be written out in Base64.
        page = mammoth.convert_to_html(
            source.stream, style_map="p[style-name='Title'] => h1", convert_image=lambda _: []
        )
    except (*ZIP_FAULTS, KeyError) as error:
        raise RefusedFileError(UNREADABLE.format(error)) from None
    return _read_text(source, _markdown(_parse(page.value)))


def read_web_page(source: InputFile) -> Records:
    page = _parse(source.text.whole())
    if fields := _cited_as(page):
        return iter([RawRecord(None, str(fields["title"]), fields)])
    return _read_text(source, _markdown(page))


def _cited_as(page: "BeautifulSoup") -> dict[str, object]:
    """One paper's page describes it for Google Scholar, in tags such as `citation_title`."""
    tags: dict[str, list[str]] = {}
    for tag in page.select("meta[name^=citation_][content]"):
        tags.setdefault(str(tag["name"]).removeprefix("citation_"), []).append(str(tag["content"]))
    if "title" not in tags:
        return {}
    shown = page.select_one("#abstract, .abstract")
    abstract = shown and re.sub(r"^\s*Abstract\b:?", "", shown.get_text(" "))
    fields = {name: values[0] for name, values in tags.items() if name != "reference"}
    return {"abstract": abstract, **fields, "author": tags.get("author")}


def _parse(html: str) -> "BeautifulSoup":
    from bs4 import BeautifulSoup

    if len(html) > limits.MARKUP_SIZE:
        raise RefusedFileError(
            f"it has more than {limits.MARKUP_SIZE // limits.MB} MB of text and mark-up. Split it."
        )
    return BeautifulSoup(html, "html.parser")


def _markdown(page: "BeautifulSoup") -> str:
    from markdownify import MarkdownConverter

    for element in page.select(NOT_CONTENT):
        element.decompose()
    for mark in page.select("sup"):
        # After a name it points to an affiliation; elsewhere it may be a power.
        before = mark.find_previous(string=True) or ""
        mark.string = "" if SURNAME.search(before[-40:]) else raised(mark.get_text())
    for table in page.select("table"):
        if not _has_header(table):
            for element in [table, *table.select("tbody, tr, td, th")]:
                element.name = "div"
    for element in page.select("details, summary"):
        element.name = "div"
    converter = MarkdownConverter(
        heading_style="ATX",
        strip=["img"],
        escape_asterisks=False,
        escape_underscores=False,
        table_infer_header=True,
        wrap=True,
        wrap_width=None,
    )
    try:
        return re.sub(r" +\n", "\n", converter.convert_soup(page.main or page))
    except RecursionError:
        raise RefusedFileError("its elements are nested too deeply. Save it as text.") from None


def _has_header(table: "Tag") -> bool:
    """A table without one only lays the page out."""
    cells = table.tr.select("th, td") if table.tr else []
    fields = {vocabulary_for("common").field_of(cell.get_text()) for cell in cells}
    return len(cells) > 1 and not fields.isdisjoint(TEXT_FIELDS)


def _read_text(source: InputFile, text: str) -> Records:
    if all(len(line) < SHORTEST_ABSTRACT for line in text.split("\n")):
        raise RefusedFileError(
            "nothing in it is as long as an abstract. If it is a web page that a script fills, "
            "copy what the browser shows into a text file."
        )
    options = replace(source.options, encoding="utf-8")
    stream = io.BytesIO(abstracts_only(text).encode(errors="replace"))
    for record in read_prose(replace(source, stream=stream, options=options)):
        # The lines of a text that the user never saw would tell them nothing.
        yield replace(record, line=None) if isinstance(record, RawRecord) else record
