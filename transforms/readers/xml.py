"""Read XML a record at a time. No DTD is fetched, and no entity of the file's own is expanded."""

import re
from collections.abc import Iterator
from functools import partial
from html import escape
from html.entities import html5
from typing import Any
from xml.etree.ElementTree import Element, ParseError, XMLPullParser

from ..markup.formulas import FORMULA_TAGS, formula_text
from ..markup.html import SIDE_SECTION
from ..options import RefusedFileError
from . import limits
from .input_file import InputFile, RawRecord, Records
from .json_documents import TOO_DEEP
from .origins import ElementOrigins
from .producers import Fields, flatten
from .text_blocks import ZEROS
from .trees import PaperFinder
from .values import SIDE_TEXT, as_text
from .vocabulary import TEXT_FIELDS, key_of, keys_in

# PubMed and DBLP use HTML's entities, and hand-made files a bare "&".
AMPERSAND = re.compile(r"(<!\[CDATA\[.*?(?:\]\]>|\Z))|&(?:(#?\w+);)?", re.DOTALL)
# As in "p < 0.05", which no tag can begin with. CDATA is matched only to be left alone.
LESS_THAN = re.compile(r"(<!\[CDATA\[.*?(?:\]\]>|\Z))|<(?=[\s\d=.$\\-])", re.DOTALL)
ILLEGAL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f]")
DECLARATION = re.compile(r"<\?xml\s[^>]{0,200}>")
BLOCKS = ("p", "sec", "title", "label", "br", "li", "para", "AbstractText")
RUNNING_TEXT = ("abstract", "otherabstract", "transabstract", "title", "subtitle", "articletitle")
NOTE_MARKS = ("fn", "author-notes", "corresp", "aff")
PICTURE = re.compile(rf"(?i)\s*{SIDE_SECTION}")
# XML cannot hold zero bytes, so a noncharacter keeps their place.
ZEROED_MARK = "\ufdee"
NOT_AUTHOR = re.compile("(?i)editor|reviewer|translator")


class _ElementFields(dict[str, Any]):
    element: Element


def read_xml(source: InputFile) -> Records:
    finder, origins = PaperFinder(source), ElementOrigins()
    path: list[Element] = []
    contexts: list[Fields] = [{}]
    any_records = False
    for event, element in _events(source, origins):
        origins.follow(event, element)
        if event == "start":
            element.tag = element.tag.rpartition("}")[2]
            path.append(element)
            contexts.append(dict(contexts[-1]))
            if len(path) > limits.NESTING_DEPTH:
                raise RefusedFileError(f"{TOO_DEEP}. Export a plain list of papers.")
            continue
        path.pop()
        context = contexts.pop()
        if any(map(_is_record, path)):
            continue
        if _is_record(element):
            any_records = True
            yield _entry(element, context, *origins.of(element))
            origins.forget()
            if path:
                path[-1].remove(element)
        elif element.tag == "meta":
            contexts[-1] |= finder.context_of(_object(element))
        elif element.tag == "error" and element.get("code") != "noRecordsMatch":
            raise RefusedFileError(f"it is a service's error reply: {_text(element)[:200]}")
        elif not path and not any_records:
            yield from _other_document(element, finder, origins)


def _events(source: InputFile, origins: ElementOrigins) -> Iterator[tuple[str, Element]]:
    if "<!ENTITY" in source.text.head:
        raise RefusedFileError(
            "it declares XML entities of its own, which are never expanded or fetched. "
            "Remove its DOCTYPE, or export it again."
        )
    parser: XMLPullParser[Element] = XMLPullParser(("start", "end"))
    rest, since_event = "", 0
    try:
        for number, block in enumerate(source.text.blocks()):
            origins.feed(block)
            # The text is decoded already, whatever encoding its declaration names.
            text = rest + (block if number else DECLARATION.sub("", block, count=1))
            # Cut between tags and outside CDATA, so that no entity is split.
            cut = text.rfind(">") + 1
            if (opening := text.rfind("<![CDATA[")) > text.rfind("]]>"):
                cut = opening
            text, rest = text[:cut], text[cut:]
            since_event += len(block)
            if since_event > limits.DOCUMENT_SIZE or len(rest) > 4 * limits.RECORD_SIZE:
                raise RefusedFileError("it is too large an XML document. Split it.")
            text = AMPERSAND.sub(_entity, ILLEGAL.sub(" ", text.replace(ZEROS, ZEROED_MARK)))
            parser.feed(LESS_THAN.sub(lambda match: match[1] or "&lt;", text))
            for event, element in parser.read_events():  # type: ignore[misc]
                assert isinstance(element, Element)
                yield event, element
                since_event = 0 if _is_record(element) else since_event
        parser.feed(ILLEGAL.sub(" ", rest))
        parser.close()
        yield from parser.read_events()  # type: ignore[misc]
    except ParseError as error:
        raise RefusedFileError(
            f"it is not well-formed XML ({error}). Download or export it again."
        ) from None


def _entity(match: re.Match[str]) -> str:
    name = match[2]
    if match[1] or (name and name.startswith("#")):
        return match[0]
    return escape(html5.get(f"{name};", match[0]))


def _is_record(element: Element) -> bool:
    return key_of(element.tag) in keys_in("trees", "xml_records")


def _entry(element: Element, context: Fields, line: int, raw_text: str) -> RawRecord:
    fields = flatten(_object(element))
    if "arxiv.org/api/errors" in (as_text(fields.get("id")) or ""):
        raise RefusedFileError(f"it is arXiv's error reply: {as_text(fields.get('summary'))}")
    if fields.get("@status") == "deleted":
        return RawRecord(line, raw_text, error="the repository has deleted this record")
    return RawRecord(line, raw_text, context | fields)


def _other_document(root: Element, finder: PaperFinder, origins: ElementOrigins) -> Records:
    """A document of unknown make, or a known service's reply with nothing in it."""
    entries = finder.entries(
        _object(root),
        locate=lambda node: origins.of(node.element) if isinstance(node, _ElementFields) else None,
    )
    if key_of(root.tag) not in keys_in("trees", "xml_replies"):
        yield from entries
    elif root.tag not in ("feed", "rss", "RDF"):
        yield from (e for e in entries if any(f in e.fields for f in TEXT_FIELDS))


def _object(element: Element) -> Fields:
    groups: dict[str, list[Any]] = {}
    abstract = _main_abstract(element)
    for child in filter(partial(_is_wanted, element), element):
        kinds = [v for name, v in child.items() if key_of(name) in keys_in("trees", "xml_kinds")]
        name = child.tag
        if kinds:
            name = kinds[0]
        elif name == "link" and child.get("rel", "alternate") != "alternate":
            name = f"link_{child.get('title') or child.get('rel')}"
        elif abstract is not None and name == abstract.tag and child is not abstract:
            name = "side_abstracts"
        groups.setdefault(name, []).append(_value(child))
    fields = _ElementFields(
        (name, each[0] if len(each) == 1 else each) for name, each in groups.items()
    )
    fields.update((f"@{name.rpartition('}')[2]}", value) for name, value in element.items())
    fields.element = element
    return fields


def _is_wanted(parent: Element, child: Element) -> bool:
    """Not what PubMed marks as wrong, nor the editors and addresses among a paper's authors."""
    if parent.tag == "contrib-group":
        role = child.get("contrib-type") or parent.get("content-type") or "author"
        return child.tag == "contrib" and not NOT_AUTHOR.search(role)
    return child.get("ValidYN") != "N" and child.get("Type") != "editors"


def _main_abstract(parent: Element) -> Element | None:
    """The best of several abstracts that differ in kind or language, and so are no paragraphs."""

    def rank(abstract: Element) -> tuple[bool, bool]:
        kind = abstract.get("abstract-type") or abstract.get("Type") or ""
        is_side = key_of(kind) in keys_in("trees", "side_abstracts")
        return is_side or bool(re.match(SIDE_TEXT, _text(abstract))), bool(kind)

    abstracts = parent.findall("abstract") or parent.findall("OtherAbstract")
    are_distinct = len(abstracts) > 1 and any(abstract.attrib for abstract in abstracts)
    return min(abstracts, key=rank) if are_distinct else None


def _value(element: Element) -> Any:
    has_text = any(text and text.strip() for text in [element.text, *(c.tail for c in element)])
    is_styled = len(element) > 0 and all(child.tag in ("style", "i", "b") for child in element)
    if has_text or is_styled or key_of(element.tag) in RUNNING_TEXT:
        return _text(element).strip()
    return _object(element) or None


def _text(element: Element) -> str:
    """An element's text, with the parts of a structured abstract apart and labelled."""
    is_note_mark = element.tag == "xref" and element.get("ref-type", "fn") in NOTE_MARKS
    is_picture = element.tag == "sec" and PICTURE.match(element.findtext("title", ""))
    if is_note_mark or is_picture or key_of(element.tag) in keys_in("trees", "xml_asides"):
        return ""
    if element.tag in FORMULA_TAGS:
        return formula_text(element)
    inner = (element.text or "") + "".join(_block(child) + (child.tail or "") for child in element)
    if element.tag in ("sub", "sup"):
        return f"<{element.tag}>{inner}</{element.tag}>"
    label = element.get("Label", "UNLABELLED")
    return inner if label == "UNLABELLED" else f"{label}: {inner}"


def _block(element: Element) -> str:
    text = _text(element)
    if element.tag == "title":
        text = "" if text.lower() == "abstract" else f"{text.rstrip(':. ')}:"
    return f" {text} " if element.tag in BLOCKS else text
