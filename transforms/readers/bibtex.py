"""Read BibTeX as exporters really write it, with repeated fields, odd names and stray braces."""

import re
from collections.abc import Iterator

from .input_file import InputFile, RawRecord, Records
from .people import split_authors
from .producers import Fields

# An entry starts a line or follows the last one's end, so "@" in an abstract starts none.
ENTRY = re.compile(
    r"(?:^|(?<=\}))[ \t,]{0,20}@[ \t]*(?:(string|comment|preamble)\s*[{(]"
    r"|([a-z]+)\s*[{(]\s*(?:([^,\n=]{0,300}?)\s*,|(?=[\w-]+\s*=)|([\w:./-]*)\s*\}\s*$))",
    re.IGNORECASE | re.MULTILINE,
)
FIELD = re.compile(r"(?>(?:[\s,]|%[^\n]*)*)([^\s=,{}\"][^=,{}\"\n]{0,80})=\s*")
DELIMITER = re.compile(r'\\[\\{}"]|[{}"]')
BARE = re.compile(r"[^,#{})\n]*")
CONCATENATION = re.compile(r"\s*#\s*")
AFTER_VALUE = re.compile(r"\s*(?:[,#})%]|$)|[ \t]*\n\s*[\w-]+\s*=")
END = re.compile(r"(?>(?:[\s,]|%[^\n]*)*)[})]")
LINE_OF_NEXT_FIELD = re.compile(r"[}\"],[ \t]*\n\s*[\w -]{1,40}=\s*[{\"\w]|[}\"],?\s*\}\s*\Z")
# Braces that only guard capitals: not a command's argument, nor part of a formula.
GUARD = re.compile(r"(\$[^$]*\$|\\[a-zA-Z]+(?:\{[^{}]*\})+|\\.(?:\{[^{}]*\})?)|\{([^{}\\$]*)\}")
# Braces round a whole value, in which others may nest.
WHOLE_GUARD = re.compile(r"\{((?:\\.|[^{}\\]|\{(?:\\.|[^{}\\]|\{[^{}]*\})*\})*)\}", re.DOTALL)
VERBATIM = ("url", "doi", "eprint", "file", "author", "editor")
REFERENCE = re.compile(r"(?i:crossref|xdata)\s*=\s*[{\"]([^{}\"]*)")
INHERITED = [("booktitle", "journal", "journaltitle"), ("year", "date", "month")]
PADDING = re.compile(r"\0(?<!\0\0)\0{0,62}+$", re.MULTILINE)
BY_ONE_AUTHOR = ("book", "mvbook", "xdata")
MOST_ANCESTORS = 3


def looks_like_bibtex(head: str) -> bool:
    """Entries with little before them: a reading list that quotes one is still prose."""
    first = next((match for match in ENTRY.finditer(head) if FIELD.match(head, match.end())), None)
    if first is None:
        return False
    before = [line for line in head[: first.start()].split("\n") if not line.startswith("%")]
    return sum(map(len, before)) < 600 and "```" not in head[: first.start()]


def read_bibtex(source: InputFile) -> Records:
    # Fixed-width exports pad a line with zero bytes.
    text = PADDING.sub("", source.text.whole())
    # A parent usually stands after the entries that refer to it.
    wanted = {key.strip().lower() for keys in REFERENCE.findall(text) for key in keys.split(",")}
    parents = {
        key: entry.fields
        for entry in (_entries(text) if wanted else ())
        if (key := str(entry.fields.get("key")).lower()) in wanted
    }
    for entry in _entries(text):
        if entry.fields.get("entry_type") != "xdata":
            entry.fields = _with_inherited(entry.fields, parents) if parents else entry.fields
            yield entry


def _with_inherited(fields: Fields, parents: dict[str, Fields], depth: int = 0) -> Fields:
    """An entry takes the venue and date that it lacks from its `crossref` or `xdata`."""
    keys = f"{fields.get('xdata', '')},{fields.get('crossref', '')}".lower().split(",")
    for key in map(str.strip, keys):
        if key not in parents or depth == MOST_ANCESTORS:
            continue
        parent = _with_inherited(parents[key], parents, depth + 1)
        # BibLaTeX needs no `booktitle` in the parent, as it takes its title for one.
        parent = {"booktitle": parent.get("title")} | parent
        groups = [*INHERITED, ("author",)] if parent["entry_type"] in BY_ONE_AUTHOR else INHERITED
        for group in groups:
            if fields.keys().isdisjoint(set(group) - {"month"}):
                fields = {name: parent[name] for name in group if parent.get(name)} | fields
    return fields


def _entries(text: str) -> Iterator[RawRecord]:
    macros: dict[str, str] = {}
    starts = list(ENTRY.finditer(text))
    line, counted = 1, 0
    for start, end in zip(starts, [*(s.start() for s in starts[1:]), len(text)], strict=False):
        line += text.count("\n", counted, start.start())
        counted = start.start()
        command = (start[1] or "").lower()
        if command in ("comment", "preamble"):
            continue
        entry = RawRecord(line, text[start.start() : end].strip()).checked()
        try:
            pairs = [] if entry.error else list(_fields(text[start.end() : end], macros))
        except ValueError as error:
            pairs, entry.error = [], f"not a valid BibTeX entry: {error}"
        if command == "string":
            macros.update(pairs)
            continue
        if not entry.error:
            entry.fields = {"key": start[3] or start[4], "entry_type": start[2].lower()}
            entry.fields |= _merged(pairs)
        yield entry


def _fields(body: str, macros: dict[str, str]) -> Iterator[tuple[str, str]]:
    place = 0
    while field := FIELD.match(body, place):
        name = field[1].strip().lower()
        value, place = _value(body, field.end(), name, macros)
        while joint := CONCATENATION.match(body, place):
            more, place = _value(body, joint.end(), name, macros)
            value += more
        yield name, value
    if body[place:].strip(", \t\n") and not END.match(body, place):
        raise ValueError(f"expected a field at {body[place:].strip()[:40]!r}")


def _value(body: str, start: int, name: str, macros: dict[str, str]) -> tuple[str, int]:
    opening = body[start : start + 1]
    if opening not in ("{", '"'):
        bare = BARE.match(body, start)
        assert bare is not None
        return macros.get(bare[0].strip().lower(), bare[0].strip()), bare.end()
    closing, depth = "}" if opening == "{" else '"', 0
    for mark in DELIMITER.finditer(body, start + 1):
        if mark[0] == closing and depth == 0 and AFTER_VALUE.match(body, mark.end()):
            # An unmatched "{" in the value would take the entry's own closing brace.
            if body[mark.end() :].strip() or not LINE_OF_NEXT_FIELD.search(body, start):
                return body[start + 1 : mark.start()], mark.end()
            break
        depth = max(0, depth + (mark[0] == "{") - (mark[0] == "}"))
    if end := LINE_OF_NEXT_FIELD.search(body, start + 1):
        return body[start + 1 : end.start()], end.start() + 1
    raise ValueError(f"the value of {name!r} is never closed")


def _merged(pairs: list[tuple[str, str]]) -> dict[str, str | list[str]]:
    values: dict[str, list[str]] = {}
    for name, value in pairs:
        if value.strip():
            values.setdefault(name, []).append(value if name in VERBATIM else _unguarded(value))
    fields: dict[str, str | list[str]] = {name: "; ".join(texts) for name, texts in values.items()}
    if "author" in values:
        fields["author"] = [name for text in values["author"] for name in _names(text)]
    if "abstract" in values:
        fields["abstract"] = values["abstract"]
    if "title" in values:
        fields["title"] = values["title"][0]
    # Elsewhere than on arXiv, `eprint` is a PubMed id or a link.
    archive = values.get("archiveprefix", values.get("eprinttype", ["arxiv"]))[0]
    if "eprint" in fields and archive.lower() != "arxiv":
        fields[f"eprint_{archive}"] = fields.pop("eprint")
    return fields


def _unguarded(value: str) -> str:
    if whole := WHOLE_GUARD.fullmatch(value):
        value = whole[1]
    for _ in range(3):
        if "{" in value:
            value = GUARD.sub(lambda match: match[1] or match[2], value)
    return value


def _names(text: str) -> list[str]:
    names = re.split(r" (?:and|AND) (?![^{}]*\})", " ".join(text.replace(".~", ". ").split()))
    if len(names) == 1 and not text.startswith("{") and (text.count(",") > 2 or ";" in text):
        return split_authors(text)
    return [name for name in names if name != "others"]
