"""arXiv's OAI-PMH, for whole categories: papers by the day on which they last changed."""

import json
import re
from dataclasses import replace
from datetime import UTC, date, datetime
from email.utils import parsedate_to_datetime
from itertools import takewhile
from typing import Any
from xml.etree.ElementTree import Element

from .arxiv import ARXIV
from .client import Client
from .errors import BadRequestError, ExpiredPositionError
from .service import Page, Paper, Request, fingerprint, xml_reply

# Each of these archives is a group of its own, and those below make up the group "physics".
GROUPS = "cs|econ|eess|math|q-bio|q-fin|stat"
PHYSICS = (
    "astro-ph|cond-mat|gr-qc|hep-(?:ex|lat|ph|th)|math-ph|nlin|nucl-(?:ex|th)|physics|quant-ph"
)
CATEGORY = re.compile(rf"cat:(?:({GROUPS})|({PHYSICS}))(?:\.\*|\.([A-Za-z-]+))?")
# The server refuses a `from` before this day, or after today.
EARLIEST_DATESTAMP = date(2005, 9, 16)
AFFILIATION = re.compile(r"\([^()]*\)")
BETWEEN_NAMES = re.compile(r"(?<!\\)[,;:](?! ?(?:Jr|Sr|II|III|IV)\b)| and | & ")

SetSpec = tuple[str, ...]


def sets_of(query: str) -> list[SetSpec]:
    """The sets of a query such as `cat:cs.CL OR cat:hep-th`; none if it asks for anything more."""
    sets: list[SetSpec] = []
    for term in re.split(r"\s+OR\s+", query.strip()):
        if not (match := CATEGORY.fullmatch(term.strip("() "))):
            return []
        group, physics, subject = match.groups()
        archive = (group, group) if group else ("physics", physics)
        if subject and len(subject) == 2:
            subject = subject.upper()
        sets.append((*archive, subject) if subject else archive)
    return sets


def fetch_page(client: Client, request: Request) -> Page:
    sets = sets_of(request.query)
    parameters = {"verb": "ListRecords"}
    if request.position:
        parameters["resumptionToken"] = request.position
    else:
        since = min(max(request.since or date.min, EARLIEST_DATESTAMP), datetime.now(UTC).date())
        # Only arXivRaw has the version, and the day of the first one.
        parameters |= {"metadataPrefix": "arXivRaw", "from": str(since)}
        # A request takes one set, so several are picked out of the set that has them all.
        if enclosing := _enclosing_set(sets):
            parameters["set"] = enclosing

    def parse(content: bytes) -> Page:
        with xml_reply(content) as reply:
            if (error := reply.find("{*}error")) is not None:
                return _no_records(error, request.query)
            (listing,) = reply.findall("{*}ListRecords")
            papers = dict(
                _paper(record)
                for record in listing.iterfind("{*}record")
                if _is_wanted(record, sets, request.first_day)
            )
            return Page(papers, listing.findtext("{*}resumptionToken", "").strip() or None)

    return client.request(client.base_url, parse, params=parameters)


def _enclosing_set(sets: list[SetSpec]) -> str:
    shared = takewhile(lambda names: len(set(names)) == 1, zip(*sets, strict=False))
    return ":".join(names[0] for names in shared)


def _no_records(error: Element, query: str) -> Page:
    if (code := error.get("code")) == "noRecordsMatch":
        return Page({}, None)
    refusal = ExpiredPositionError if code == "badResumptionToken" else BadRequestError
    reason = " ".join("".join(error.itertext()).split()).rstrip(".")
    raise refusal(f"arXiv does not accept the request for {query} ({code}: {reason}).")


def _is_wanted(record: Element, sets: list[SetSpec], first_day: date | None) -> bool:
    # A deleted record is a header alone.
    if record.find("{*}metadata") is None:
        return False
    if first_day:
        submitted = parsedate_to_datetime(record.findtext(".//{*}version/{*}date", ""))
        if submitted.date() < first_day:
            return False
    its_sets = [tuple(str(spec.text).split(":")) for spec in record.iterfind(".//{*}setSpec")]
    return len(sets) == 1 or any(its[: len(ours)] == ours for its in its_sets for ours in sets)


def _paper(record: Element) -> tuple[str, Paper]:
    """The record with the fields of arXiv's metadata snapshot, under its id in the query API."""
    fields: dict[str, Any] = {}
    for field in record.iterfind("{*}metadata/{*}arXivRaw/*"):
        if (name := field.tag.rpartition("}")[2]) == "version":
            version = {"version": field.get("version"), "created": field.findtext("{*}date")}
            fields.setdefault("versions", []).append(version)
        else:
            fields[name] = field.text
    address = f"http://arxiv.org/abs/{fields['id']}{fields['versions'][-1]['version']}"
    changed_on = date.fromisoformat(record.findtext("{*}header/{*}datestamp", ""))
    line = fields.get("authors") or ""
    fields |= {"url": address, "authors": names_in(line), "authors_as_given": line}
    return address, Paper(changed_on, fingerprint(fields), fields)


def names_in(line: str) -> list[str]:
    """arXiv's commas always part names. A reader would have to guess, as at "Di Liu, Bo Ek"."""
    while AFFILIATION.search(line):
        line = AFFILIATION.sub("", line)
    names = (name.strip() for name in BETWEEN_NAMES.split(" ".join(line.split())))
    return [name for name in names if name not in ("", "et al", "et al.")]


ARXIV_OAI = replace(
    ARXIV,
    base_url="https://oaipmh.arxiv.org/oai",
    fetch_page=fetch_page,
    serialise=lambda records: "".join(json.dumps(record) + "\n" for record in records),
    suffix=".jsonl",
    look_back_days=1,
    # A token is an offset, which arXiv honours even once it has expired. By then, each paper that
    # was revised has moved to the end of the list, and as many unread ones would be skipped.
    positions_last=False,
)
