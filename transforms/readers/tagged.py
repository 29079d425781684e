"""Read exports with a tag before each field: RIS, MEDLINE, Web of Science, EndNote and others."""

import re
from collections import Counter
from dataclasses import dataclass, field

from . import limits
from .input_file import InputFile, RawRecord, Records
from .people import split_authors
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
    # A line between records, which also tells the dialect.
    counter: re.Pattern[str] | None = None
    is_value_below: bool = False


TAG_DASH = re.compile(r"^([A-Z][A-Z0-9]{1,3} *)[–—](?= |$)")
OVID_COUNTER = re.compile(r"\s*<\d+\.? ?>\s*")
OVID_LABEL = r"[A-Z][\w/()&'-]*(?: [\w/()&']+){0,7}"
# Embase starts a line with each part of an abstract, as if it were a field.
ABSTRACT_PART = (
    r"(?i:background|introduction|objective|aim|purpose|design|setting|material|method|result"
    r"|finding|discussion|conclusion)"
)
OVID_ROLE = re.compile(r" ?\[[^\[\]]*\]")
OVID_TITLE_NOTE = re.compile(r"(?: \[(?:Review|Article|Report|Miscellaneous|\d+ refs)\]\.?)+$")
DIALECTS = {
    "ovid": Dialect(
        "ovid", re.compile(r"([A-Z][A-Z0-9]{1,3}) {1,2}-(?: (.*)|$)"), "VN", counter=OVID_COUNTER
    ),
    "ovid-labels": Dialect(
        "ovid",
        re.compile(rf"({OVID_LABEL}):?\s*()$"),
        counter=re.compile(rf"{OVID_COUNTER.pattern}|\d+\.\s*"),
        is_value_below=True,
    ),
    "ovid-inline": Dialect(
        "ovid",
        re.compile(rf"(?!{ABSTRACT_PART})({OVID_LABEL})(?::| +-)(?:\s+(.*)|$)"),
        counter=OVID_COUNTER,
    ),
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
        item_per_line=("authors", "group_authors"),
        not_records=("FN", "VR", "EF"),
    ),
    "endnote": Dialect("endnote", re.compile(r"(%\S)(?: (.*)|$)"), "%0", None, LIST_FIELDS),
    "cnki": Dialect("common", re.compile(r"([A-Za-z]+-(?:[一-鿿]+|DOI)) ?[:：]\s*(.*)")),
    "noteexpress": Dialect("common", re.compile(r"\{([A-Z][\w /]+)\}[:：]\s*(.*)")),
    # Cochrane's "TI: value", RefWorks' "T1 value" and the like. CNKI writes "vo" and " AB".
    "tagged": Dialect("ris+wos", re.compile(r" ?([A-Z][A-Z0-9]{1,3}|vo)(?::\s*|\s+-\s|\s)(.*)")),
}


def tagged_format(lines: list[str]) -> str | None:
    """The dialect whose tags for a title or abstract open these lines, if there is one."""
    lines = list(map(_retyped, lines))
    for name, dialect in DIALECTS.items():
        tags = Counter(match[1] for line in lines if (match := dialect.line.match(line)))
        fields = vocabulary_for(dialect.names).candidates(tags).keys()
        is_marked = dialect.opener in tags or dialect.closer in tags
        if name == "medline" and "TY" in tags:
            continue
        if dialect.counter:
            is_counted = is_marked or any(map(dialect.counter.fullmatch, lines))
            is_cited = name == "ovid" or "citation" in fields
            if is_counted and is_cited and "title" in fields and "ER" not in tags:
                return name
        elif (is_marked and len(tags) >= 2 and (fields or dialect.closer in tags)) or (
            not dialect.opener and len(fields) >= 2 and fields & set(TEXT_FIELDS)
        ):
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
        match = dialect.line.match(_retyped(line))
        if dialect.counter and dialect.counter.fullmatch(line):
            # The search strategy may stand before the first record.
            if record and any(map(field_of, record.tags)):
                yield _entry(record, dialect, source)
            record = None
            continue
        if match and dialect.is_value_below and value == [""] and not field_of(match[1]):
            match = None
        tag = match[1] if match else ""
        if tag in dialect.not_records:
            continue
        opener = opener or (None if dialect.counter else tag)
        # With its opening tag lost, a record still shows by a second title after a blank line.
        is_repeat = record and after_blank and tag in record.tags and field_of(tag) == "title"
        if record and (
            tag == dialect.closer
            or (tag and tag == opener and (tag in record.tags or name not in ("ris", "ovid")))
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


def _retyped(line: str) -> str:
    """A word processor or a web page makes a tag's spaces hard ones, and its hyphen a dash."""
    return line if line.isascii() else TAG_DASH.sub(r"\1-", line.replace("\xa0", " "))


def _is_counter(line: str, after_blank: bool) -> bool:
    return after_blank and bool(
        re.fullmatch(r"<?\d+[.>]?|Record #?\d+ of \d+|[-=_]+", line.strip())
    )


def _entry(record: _Record, dialect: Dialect, source: InputFile) -> RawRecord:
    fields: dict[str, str | list[str]] = {}
    for tag, values in record.tags.items():
        ours = source.vocabulary.field_of(tag)
        lines = [[line.strip() for line in value if line.strip()] for value in values]
        if ours == "authors" and dialect.names == "ovid":
            fields[tag] = [name for value in lines for line in value for name in _ovid_names(line)]
            continue
        if ours in dialect.item_per_line:
            # CNKI writes all of EndNote's authors on one line, each after its tag.
            texts = [item for value in lines for line in value for item in line.split(" %A ")]
        else:
            texts = [("\n" if ours in TEXT_FIELDS else " ").join(value) for value in lines]
        if ours == "title" and dialect.names == "ovid":
            texts = [OVID_TITLE_NOTE.sub("", text) for text in texts]
        is_listed = ours == "authors" and ours in dialect.item_per_line
        is_one_name = is_listed and "".join(texts).count(",") < 2
        fields[tag] = texts[0] if len(texts) == 1 and not is_one_name else texts
    return RawRecord(record.line, "\n".join(record.lines).rstrip(), fields)


def _ovid_names(line: str) -> list[str]:
    """Names end in a full stop or a role, and a semicolon or two spaces part them."""
    names = re.split(r";|\s{2,}", OVID_ROLE.sub("", line))
    if len(names) == 1 and line.count(",") > 1:
        names = split_authors(names[0])
    return [re.sub(r"(?<=[^\W\dA-Z]{2})\.$", "", name.strip()) for name in names]
