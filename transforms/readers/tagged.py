"""Read exports with a tag before each field: RIS, MEDLINE, Web of Science, EndNote and others."""

import re
from collections import Counter
from dataclasses import dataclass, field

from . import limits
from .input_file import InputFile, RawRecord, Records
from .vocabulary import LIST_FIELDS, TEXT_FIELDS, vocabulary_for


@dataclass(frozen=True)
class Dialect:
    """How a tag is written, and which tags open and close a record."""

    names: str
    line: re.Pattern[str]
    opener: str | None = None
    closer: str | None = None
    # Whether an untagged line in a list is the next item, or the last one wrapped.
    item_per_line: tuple[str, ...] = ()
    not_records: tuple[str, ...] = ()


DIALECTS = {
    "medline": Dialect(
        "medline", re.compile(r"(?=.{4}-)([A-Z]{2,4}) *-(?: (.*)|$)"), opener="PMID"
    ),
    "ris": Dialect(
        "ris",
        re.compile(r" {0,3}([A-Z][A-Z0-9]|DOI|PMID)(?:\s{2,3}[-–]|\s[-–](?=\s|$))\s?(.*)"),
        opener="TY",
        closer="ER",
        item_per_line=LIST_FIELDS,
    ),
    "wos": Dialect(
        "wos",
        re.compile(r"([A-Z][A-Z0-9])(?: (.*)|$)"),
        opener="PT",
        closer="ER",
        item_per_line=("authors",),
        not_records=("FN", "VR", "EF"),
    ),
    "endnote": Dialect("endnote", re.compile(r"(%\S)(?: (.*)|$)"), "%0", None, LIST_FIELDS),
    # Cochrane's "TI: value", RefWorks' "T1 value" and the like.
    "tagged": Dialect("ris+wos", re.compile(r"([A-Z][A-Z0-9]{1,3})(?::\s*|\s+-\s|\s)(.*)")),
}


def tagged_format(lines: list[str]) -> str | None:
    """The dialect whose tags for a title or abstract open these lines, if there is one."""
    for name, dialect in DIALECTS.items():
        tags = Counter(match[1] for line in lines if (match := dialect.line.match(line)))
        fields = vocabulary_for(dialect.names).candidates(tags).keys()
        is_marked = dialect.opener in tags or dialect.closer in tags
        if name == "medline" and "TY" in tags:
            continue
        if is_marked and len(tags) >= 2 and (fields or dialect.closer in tags):
            return name
        if name == "tagged" and len(fields) >= 2 and fields & set(TEXT_FIELDS):
            return name
    return None


@dataclass
class _Record:
    line: int
    lines: list[str] = field(default_factory=list)
    tags: dict[str, list[list[str]]] = field(default_factory=dict)
    size: int = 0


def read_tagged(name: str, source: InputFile) -> Records:
    dialect = DIALECTS[name]
    source.dialect = dialect.names
    field_of = source.vocabulary.field_of
    opener = dialect.opener
    record: _Record | None = None
    value: list[str] = []
    after_blank = False
    for number, line in source.text.lines():
        match = dialect.line.match(line)
        tag = match[1] if match else ""
        if tag in dialect.not_records:
            continue
        opener = opener or tag
        # With its opening tag lost, a record still shows by a second title after a blank line.
        is_repeat = record and after_blank and tag in record.tags and field_of(tag) == "title"
        if record and (
            tag == dialect.closer
            or (tag and tag == opener and (tag in record.tags or name != "ris"))
            or is_repeat
        ):
            yield _entry(record, dialect, source)
            record = None
        if match and tag != dialect.closer:
            record = record or _Record(number)
            value = [match[2] or ""]
            if record.size <= limits.RECORD_SIZE:
                record.tags.setdefault(tag, []).append(value)
        elif record and record.size <= limits.RECORD_SIZE and not _is_counter(line, after_blank):
            value.append(line)
        if record and record.size <= limits.RECORD_SIZE:
            record.lines.append(line)
            record.size += len(line) + 1
        after_blank = not line.strip()
    if record:
        yield _entry(record, dialect, source)


def _is_counter(line: str, after_blank: bool) -> bool:
    return after_blank and bool(
        re.fullmatch(r"<?\d+[.>]?|Record #?\d+ of \d+|[-=_]+", line.strip())
    )


def _entry(record: _Record, dialect: Dialect, source: InputFile) -> RawRecord:
    fields: dict[str, str | list[str]] = {}
    for tag, values in record.tags.items():
        ours = source.vocabulary.field_of(tag)
        lines = [[line.strip() for line in value if line.strip()] for value in values]
        if ours in dialect.item_per_line:
            texts = [line for value in lines for line in value]
        else:
            texts = [("\n" if ours in TEXT_FIELDS else " ").join(value) for value in lines]
        is_one_name = (
            ours == "authors" and ours in dialect.item_per_line and "".join(texts).count(",") < 2
        )
        fields[tag] = texts[0] if len(texts) == 1 and not is_one_name else texts
    return RawRecord(record.line, "\n".join(record.lines).rstrip(), fields)
