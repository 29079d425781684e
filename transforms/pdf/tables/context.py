"""What a paper's text says of the names in its tables: which are its own, and which are data."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache, cached_property, lru_cache
from typing import Any

from ...boards.vocabulary import vocabulary
from ...extract.names.lists import name_list
from ...wordlists import one_of
from .vocabulary import abbreviations, any_of, words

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
    rf"(?=[\w-]{{3}})({NAME})(?![\w-])(?<!-based)"
)
# `a frond encoder (FrE) is proposed`, `we term this model FrE`, `our method, denoted as FrE`.
PASSIVE = re.compile(
    rf"(?:\(|\b[Aa]n? (?:[a-z]+ )?)({NAME})(?:\),?| model| method) (?:\w+ ){{0,5}}?"
    r"is (?:proposed|developed|designed)(?! by | in [A-Z\[])"
)
TERMED = re.compile(
    r"(?:We (?:(?:term|call|name|dub) (?:the|this|our|it)|refer to our) [^.]{0,50}?\bas"
    r"|our (?:method|model|approach|algorithm)\b[^.]{0,60}? denoted (?:\w+ )?(?:as|by))"
    rf" ({NAME}|[A-Z][a-z]+-[A-Z]\w+)"
)
BASELINES = re.compile(
    r"baselines(?: ?[–—:]|,? (?:namely|including|such as)) ((?:[^.]|\.\S){1,500})"
)
DATA_WORD = re.compile(
    r" (?:[Dd]ata ?sets?|[Bb]enchmarks?|corpus|databases?|(?:test|evaluation) sets?)\b"
)
DATA_NAME = rf"(?:{NAME}(?: \d+)?|(?:[A-Z][a-z]+ )?[A-Z][a-z]+)"
DATA_NAMES = rf"({DATA_NAME}(?:(?:,|,? and) {DATA_NAME})*)"
NAMES_BEFORE = re.compile(rf"\b(?:the|on) {DATA_NAMES}$")
NAMES_AFTER = re.compile(rf"(?<=s)(?::|,? (?:namely|including|such as|i\.e\.),?) {DATA_NAMES}")
BRACKETS = re.compile(r" ?(?:\([^()]*\)|\[[^\[\]]*\])")
ABSTRACT_LENGTH, OPENING_LENGTH = 2000, 9000
LONGEST_NAME = 5


@lru_cache(maxsize=4096)
def key_of(name: str) -> str:
    return "".join(TOKEN.findall(name)).replace(".", "").casefold()


@cache
def listed(kind: str) -> frozenset[str]:
    return frozenset(map(key_of, name_list(kind)["name"]))


@cache
def _full_names() -> dict[str, str]:
    return {key_of(short): name for name, each in abbreviations().items() for short in each}


def full_name(dataset: str) -> str:
    return _full_names().get(key_of(dataset), dataset)


@cache
def _customary() -> re.Pattern[str]:
    customs = vocabulary("benchmarks")["customs"]
    assumed = (custom for custom in customs if custom.get("is_assumed", True))
    return re.compile(one_of([name for custom in assumed for name in custom["datasets"]]))


@lru_cache(maxsize=256)
def has_customary_metric(dataset: str | None) -> bool:
    """Whether papers leave the benchmark's metric unsaid, since everybody knows it."""
    return bool(_customary().fullmatch(key_of(full_name(dataset or ""))))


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
    # Those of the data sets that the abstract introduces.
    new_datasets: frozenset[str]
    # How the paper writes its own names, by their keys.
    spellings: tuple[tuple[str, str], ...]

    @cached_property
    def among_methods(self) -> "Context":
        """What is new and stands among methods is one, or was trained on the paper's data."""
        return replace(
            self, own=self.own | self.new_datasets, datasets=self.datasets - self.new_datasets
        )


def read_context(title: str, text: str, mentions: Iterable[Mapping[str, Any]] = ()) -> Context:
    """`mentions` are those of the abstract. What it calls an existing method is not the paper's."""
    mentioned = defaultdict[tuple[str, str], set[str]](set)
    spellings = {key_of(name): name for name in reversed(list(_coined(text)))}
    coined = set(spellings)
    for each in mentions:
        names = filter(None, (each["name"], each["long_form"]))
        if (each["type"], each["role"]) == ("method", "introduced"):
            spellings |= {
                key_of(each["long_form"] or ""): each["name"],
                key_of(each["name"]): each["name"],
            }
        mentioned[each["type"], each["role"]].update(map(key_of, names))
    methods = listed("methods") | mentioned["method", "existing"]
    datasets = mentioned["dataset", "existing"] | mentioned["dataset", "introduced"]
    own = coined - methods - listed("datasets")
    head, colon, _ = title.partition(":")
    if colon and len(head.split()) <= 3:
        own.add(key_of(head))
    own = (own | mentioned["method", "introduced"]) - datasets
    datasets |= {key_of(name) for name in _called_data(text)} - own
    rivals = {key_of(name) for each in BASELINES.findall(text) for name in re.findall(NAME, each)}
    methods |= rivals - own - datasets - listed("datasets")
    own |= {key.rstrip("+") for key in own} - methods
    new = frozenset(mentioned["dataset", "introduced"])
    return Context(
        frozenset(own),
        methods,
        (listed("datasets") - own) | datasets,
        new,
        tuple(spellings.items()),
    )


def _coined(text: str) -> Iterator[str]:
    opening = text[:OPENING_LENGTH]
    for sentence in OWN_SENTENCE.findall(opening):
        yield from COINED.findall(sentence)
    yield from filter(None, map(_proposed, PROPOSAL.findall(opening)))
    yield from filter(None, map(_proposed, LATE_PROPOSAL.findall(text)))
    yield from PASSIVE.findall(opening[:ABSTRACT_LENGTH])
    yield from PROPOSED.findall(text)
    yield from TERMED.findall(text)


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
