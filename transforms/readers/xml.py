"""Read XML a record at a time. No DTD is fetched, and no entity of the file's own is expanded."""

import re
from collections.abc import Iterator
from html import escape
from html.entities import html5
from typing import Any
from xml.etree.ElementTree import Element, ParseError, XMLPullParser, tostring

from ..options import RefusedFileError
from . import limits
from .input_file import InputFile, RawRecord, Records
from .json_documents import TOO_DEEP
from .producers import Fields, flatten
from .trees import PaperFinder
from .values import as_text
from .vocabulary import TEXT_FIELDS, key_of, keys_in

# PubMed and DBLP use HTML's entities, and hand-made files a bare "&".
AMPERSAND = re.compile(r"(<!\[CDATA\[.*?(?:\]\]>|\Z))|&(?:(#?\w+);)?", re.DOTALL)
# As in "p < 0.05", which no tag can begin with. CDATA is matched only to be left alone.
LESS_THAN = re.compile(r"(<!\[CDATA\[.*?(?:\]\]>|\Z))|<(?=[\s\d=.$\\-])", re.DOTALL)
ILLEGAL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f]")
DECLARATION = re.compile(r"<\?xml\s[^>]{0,200}>")
BLOCKS = ("p", "sec", "title", "label", "br", "li", "para", "AbstractText")


def read_xml(source: InputFile) -> Records:
    finder = PaperFinder(source)
    path: list[Element] = []
    contexts: list[Fields] = [{}]
    any_records = False
    for event, element in _events(source):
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
            yield _entry(element, context)
            if path:
                path[-1].remove(element)
        elif element.tag == "meta":
            contexts[-1] |= finder.context_of(_object(element))
        elif element.tag == "error" and element.get("code") != "noRecordsMatch":
            raise RefusedFileError(f"it is a service's error reply: {_text(element)[:200]}")
        elif not path and not any_records:
            yield from _other_document(element, finder)


def _events(source: InputFile) -> Iterator[tuple[str, Element]]:
    if "<!ENTITY" in source.text.head:
        raise RefusedFileError(
            "it declares XML entities of its own, which are never expanded or fetched. "
            "Remove its DOCTYPE, or export it again."
        )
    parser: XMLPullParser[Element] = XMLPullParser(("start", "end"))
    rest, since_event = "", 0
    try:
        for number, block in enumerate(source.text.blocks()):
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
            text = AMPERSAND.sub(_entity, ILLEGAL.sub(" ", text))
            parser.feed(LESS_THAN.sub(lambda match: match[1] or "&lt;", text))
            for event, element in parser.read_events():  # type: ignore[misc]
                assert isinstance(element, Element)
                yield event, element
                since_event = 0 if _is_record(element) else since_event
        parser.feed(rest)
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


def _entry(element: Element, context: Fields) -> RawRecord:
    fields = flatten(_object(element))
    raw_text = tostring(element, encoding="unicode").strip()
    if "arxiv.org/api/errors" in (as_text(fields.get("id")) or ""):
        raise RefusedFileError(f"it is arXiv's error reply: {as_text(fields.get('summary'))}")
    if fields.get("@status") == "deleted":
        return RawRecord(None, raw_text, error="the repository has deleted this record")
    return RawRecord(None, raw_text, context | fields)


def _other_document(root: Element, finder: PaperFinder) -> Records:
    """A document of unknown make, or a known service's reply with nothing in it."""
    document = _object(root)
    if key_of(root.tag) not in keys_in("trees", "xml_replies"):
        yield from finder.entries(document)
    elif root.tag not in ("feed", "rss", "RDF"):
        yield from (e for e in finder.entries(document) if any(f in e.fields for f in TEXT_FIELDS))


def _object(element: Element) -> Fields:
    groups: dict[str, list[Any]] = {}
    for child in element:
        kinds = [v for name, v in child.items() if key_of(name) in keys_in("trees", "xml_kinds")]
        name = child.tag
        if kinds:
            name = kinds[0]
        elif name == "link" and child.get("rel", "alternate") != "alternate":
            name = f"link_{child.get('title') or child.get('rel')}"
        groups.setdefault(name, []).append(_value(child))
    fields = {name: values[0] if len(values) == 1 else values for name, values in groups.items()}
    return fields | {f"@{name.rpartition('}')[2]}": value for name, value in element.items()}


def _value(element: Element) -> Any:
    has_text = any(text and text.strip() for text in [element.text, *(c.tail for c in element)])
    is_styled = len(element) > 0 and all(child.tag in ("style", "i", "b") for child in element)
    if has_text or is_styled or key_of(element.tag) in ("abstract", "title", "articletitle"):
        return _text(element).strip()
    return _object(element) or None


def _text(element: Element) -> str:
    """An element's text, with the parts of a structured abstract apart and labelled."""
    if element.tag == "CopyrightInformation":
        return ""
    inner = (element.text or "") + "".join(_block(child) + (child.tail or "") for child in element)
    if element.tag in ("sub", "sup"):
        return f"<{element.tag}>{inner}</{element.tag}>"
    if element.tag == "tex-math":
        return inner if "$" in inner else f"${inner}$"
    label = element.get("Label", "UNLABELLED")
    return inner if label == "UNLABELLED" else f"{label}: {inner}"


def _block(element: Element) -> str:
    text = _text(element)
    if element.tag == "title":
        text = "" if text.lower() == "abstract" else f"{text.rstrip(':. ')}:"
    return f" {text} " if element.tag in BLOCKS else text
