"""What a paper's text says of the names in its tables: which are its own, and which are data."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

from ...extract.names.lists import name_list
from .vocabulary import any_of, words

# Two capitals, or a capital and a digit.
NAME = r"(?=[\w-]{0,30}[A-Z][\w-]{0,30}[A-Z\d])[^\W_][\w+]*(?:[-.][\w+]+)*"
TOKEN = re.compile(r"[^\W_]+(?:\.\d+)?\+*")
COINED = re.compile(
    rf"\b(?i:{any_of('coinings')}),? (?:[\w -]{{5,60}} \((?=[\w-]+\))|[(“\"])?"
    rf"({NAME})(?![\w-]| \[\d)"
)
OWN_SENTENCE = re.compile(r"\b(?i:we|our|the proposed|this (?:paper|work))\b(?:[^.]|\.\d)*")
PROPOSAL = re.compile(rf"\b(?i:{any_of('proposals')}) ([^.;]{{1,160}})")
# Further on, a paper also introduces and presents the work of others.
LATE_PROPOSAL = re.compile(r"e propose(?<=\b[Ww]e propose) ([^.;]{1,160})")
PROPOSED = re.compile(
    rf"proposed(?<=(?:the|our|The|Our) proposed) (?:[a-z -]{{5,50}} \((?=[\w-]+\)))?"
    rf"(?=[\w-]{{3}})({NAME})(?![\w-])"
)
DATA_WORD = re.compile(
    r" (?:[Dd]ata ?sets?|[Bb]enchmarks?|corpus|databases?|(?:test|evaluation) sets?)\b"
)
DATA_NAME = rf"(?:{NAME}(?: \d+)?|(?:[A-Z][a-z]+ )?[A-Z][a-z]+)"
DATA_NAMES = rf"({DATA_NAME}(?:(?:,|,? and) {DATA_NAME})*)"
NAMES_BEFORE = re.compile(rf"\b(?:the|on) {DATA_NAMES}$")
NAMES_AFTER = re.compile(rf"(?<=s)(?::|,? (?:namely|including|such as|i\.e\.),?) {DATA_NAMES}")
BRACKETS = re.compile(r" ?(?:\([^()]*\)|\[[^\[\]]*\])")
OPENING_LENGTH = 9000
LONGEST_NAME = 5


def key_of(name: str) -> str:
    return "".join(TOKEN.findall(name)).replace(".", "").casefold()


@cache
def listed(kind: str) -> frozenset[str]:
    return frozenset(map(key_of, name_list(kind)["name"]))


def find_names(text: str, keys: frozenset[str]) -> list[str]:
    """The longest runs of words that spell one of these names, as the text writes them."""
    tokens, found, start = list(TOKEN.finditer(text)), [], 0
    plain = [token[0].replace(".", "").casefold() for token in tokens]
    while start < len(tokens):
        ends = range(min(start + LONGEST_NAME, len(tokens)), start, -1)
        end = next((end for end in ends if "".join(plain[start:end]) in keys), None)
        if end:
            found.append(text[tokens[start].start() : tokens[end - 1].end()])
        start = end or start + 1
    return found


@dataclass(frozen=True)
class Context:
    """The keys of names."""

    own: frozenset[str]
    methods: frozenset[str]
    datasets: frozenset[str]


def read_context(title: str, text: str, mentions: Iterable[Mapping[str, Any]] = ()) -> Context:
    """`mentions` are those of the abstract. What it calls an existing method is not the paper's."""
    mentioned = defaultdict[tuple[str, str], set[str]](set)
    for each in mentions:
        names = filter(None, (each["name"], each["long_form"]))
        mentioned[each["type"], each["role"]].update(map(key_of, names))
    methods = listed("methods") | mentioned["method", "existing"]
    datasets = mentioned["dataset", "existing"] | mentioned["dataset", "introduced"]
    own = set(map(key_of, _coined(text))) - methods - listed("datasets")
    head, colon, _ = title.partition(":")
    if colon and len(head.split()) <= 3:
        own.add(key_of(head))
    own = (own | mentioned["method", "introduced"]) - datasets
    datasets |= {key_of(name) for name in _called_data(text)} - own
    return Context(frozenset(own), methods, listed("datasets") | datasets)


def _coined(text: str) -> Iterator[str]:
    opening = text[:OPENING_LENGTH]
    for sentence in OWN_SENTENCE.findall(opening):
        yield from COINED.findall(sentence)
    yield from filter(None, map(_proposed, PROPOSAL.findall(opening)))
    yield from filter(None, map(_proposed, LATE_PROPOSAL.findall(text)))
    yield from PROPOSED.findall(text)


def _called_data(text: str) -> Iterator[str]:
    """The names in `the A and B data sets` and in `benchmarks, namely A and B`."""
    for word in DATA_WORD.finditer(text):
        start, end = word.span()
        before = NAMES_BEFORE.search(BRACKETS.sub("", text[max(0, start - 120) : start]))
        after = NAMES_AFTER.match(BRACKETS.sub("", text[end - 1 : end + 250]), 1)
        for found in filter(None, (before, after)):
            for name in re.split(r",? and |, ", found[1]):
                is_plain = words("conditions", "plain_headings").fullmatch(name)
                if not (is_plain or find_names(name, listed("methods"))):
                    yield name


def _proposed(clause: str) -> str | None:
    """The name in `FooNet, a …` or in `a Fast Optimiser for Graphs (FOG)`."""
    if found := re.match(rf"(?:the )?({NAME})(?= ?[,:(]| {any_of('proposal_ends')} |$)", clause):
        return found[1]
    if found := re.match(rf"([^()]*)\(({NAME})\)", clause):
        # The long form itself may hold such a word, but then it is written in capitals.
        lead = (
            re.sub(r"[A-Z].*", "", found[1])
            if found[1].split()[-1:] != found[1].lower().split()[-1:]
            else found[1]
        )
        return None if words("proposal_ends").search(lead) else found[2]
    found = re.match(rf"an? [^,()]*, ({NAME})(?=,| {any_of('proposal_ends')} |$)", clause)
    return found and found[1]
