"""What one label of a row or a column says: `CIFAR-10 Acc. (%) ↑`, `FooNet† [12] (ours)`."""

import re
from dataclasses import dataclass
from functools import cached_property, lru_cache

from .context import Context, find_names, key_of
from .numbers import BLANK
from .settings import UNIT
from .vocabulary import METRICS, any_of, words

YEAR = r"(?:19|20)\d\d[a-z]?"
CITATION = re.compile(
    rf"\[[\d,;– -]+\]|\[[^\[\]]*(?:{YEAR}|\+\d\d)\]"
    rf"|\([^()]*(?:[A-Za-z.],? {YEAR}|[A-Z]['’]\d\d|et al\b[^()]*)\)"
    rf"|(?<=\S) (?:[A-Z][\w-]+ (?:et al\.?|(?:and|&) [A-Z][\w-]+),? ?)[(\[]?{YEAR}[)\]]?"
    r"|(?<=[^\W\d])[⁰¹²³⁴-⁹,–]{2,}|[¹⁴-⁹]+$"
)
# Some journals cite so, but a single one is as likely a size or a count.
NUMBER_IN_BRACKETS = re.compile(rf" ?\((?:\d{{1,3}}|{YEAR})\)$")
NOTE_MARKS = re.compile(r"[†‡§¶♢♦❖⋄◇♠♣]|(?<!\b\w)[*∗⋆]+(?=$|[ †‡§¶♢♦❖⋄◇♠♣])|^[*∗]")
OWN_MARK = re.compile(
    rf"(?i)[(\[] ?{any_of('own_marks')}(?: method| model)? ?[)\]]"
    r"|[,:–-] ?ours(?=$|\))|(?<=\()ours, "
)
MODEL_SIZE = re.compile(r"[A-Za-z][\w.]+[- ]\d+(?:\.\d)?[Bb]\b")
SIZED_MODEL = re.compile(r"\S+-\d+(?:\.\d)?[Bb]\b\S*")
PARAMETERS = re.compile(r"(?i)[# ]*param(?:eter)?s?\b(?![- ]?[a-z]{2})")
EDITION = rf"(?: (?:v\d|{YEAR})\b| \d(?:\.\d)?$)?"
SAMPLE_SIZE = re.compile(r"(?<=\w) \([nN] ?= ?[\d,]+\)")
MIXED_CASE = re.compile(r"[A-Z]+[a-z]+[A-Z]")
CONDITION = re.compile(
    r"[^A-Za-z]*|.*[=<>≤≥].*|[\d.]+ ?[a-zA-Z%]?(?:[ -][a-z]+)?|\w|[a-z]+ \d+|\([^()]*\)"
)


@dataclass(frozen=True)
class Label:
    """`text` is as printed, without marks. The rest is what the word lists find in it."""

    text: str
    dataset: str | None
    metric: str | None
    # What remains without those two.
    rest: str
    arrow: str
    is_percent: bool
    is_cited: bool
    is_marked_own: bool
    has_own_name: bool
    is_known_method: bool
    is_condition: bool
    # The method that it would name.
    name: str | None

    @cached_property
    def is_no_measure(self) -> bool:
        return bool(words("differences").fullmatch(self.text) or PARAMETERS.match(self.text))

    @cached_property
    def is_plain(self) -> bool:
        return not words("plain_headings").sub("", self.text).strip()

    @cached_property
    def is_ablated(self) -> bool:
        return bool(words("ablated").search(self.text))

    @property
    def is_step(self) -> bool:
        """Whether it only says what is added to the row above, or taken from it."""
        return self.text.startswith(("+", "-", "−", "–", "w/", "with "))


@lru_cache(maxsize=512)
def read_label(printed: str, context: Context, cites_in_brackets: bool = False) -> Label:
    uncited = CITATION.sub("", printed)
    if cites_in_brackets:
        uncited = NUMBER_IN_BRACKETS.sub("", uncited)
    bare = UNIT.sub(
        "", re.sub(r"\( ?[↑↓⇑⇓] ?\)|[↑↓⇑⇓]", "", NOTE_MARKS.sub("", SAMPLE_SIZE.sub("", uncited)))
    )
    text = _tidy(OWN_MARK.sub("", bare)) or _tidy(bare)
    text = "" if BLANK.fullmatch(text) and text not in "×✗✘" else text
    dataset, metric, rest = _split(text, context)
    # A rival's name may hold the paper's own.
    is_rival = key_of(text) in context.methods and key_of(text) not in context.own
    own_names = [] if is_rival else find_names(text, context.own)
    has_own_name = bool(own_names)
    is_known_method = not dataset and bool(
        find_names(text, context.methods) or MODEL_SIZE.search(text)
    )
    is_named = has_own_name or is_known_method or MIXED_CASE.match(text)
    return Label(
        text,
        dataset,
        metric,
        rest,
        arrow=_arrow(printed),
        is_percent="%" in printed and "%" not in text,
        is_cited=uncited != printed,
        is_marked_own=bool(words("own_marks").search(printed)),
        has_own_name=has_own_name,
        is_known_method=is_known_method,
        is_condition=not is_named
        and bool(CONDITION.fullmatch(text) or words("conditions").fullmatch(text)),
        name=_own_name(own_names[0], context) if own_names else _name(text),
    )


def _arrow(printed: str) -> str:
    if re.search("[↓⇓]|(?i:lower is better)", printed):
        return "↓"
    return "↑" if re.search("[↑⇑]|(?i:higher is better)", printed) else ""


def _own_name(name: str, context: Context) -> str:
    """A variant goes by the paper's method, as the text spells it."""
    stem = name.partition("-")[0]
    name = stem if key_of(stem) in context.own else name
    return dict(context.spellings).get(key_of(name), name)


def _name(text: str) -> str | None:
    """A rival goes by its label, without what says how it was set up."""
    name = re.sub(r"^(?:\+|w/) ?| ?\([^()]*\)$|,? (?:[∼~] ?)?[\d.]+%.*|,? \w+ ?=.*", "", text)
    is_telling = re.search(r"[^\W\d]{2}|\w{3}", words("unnamed_rivals").sub("", name))
    return name if is_telling and not words("own_marks").search(name) else None


def _tidy(text: str) -> str:
    return re.sub(r"\( ?\)|(?<=\() | (?=[),])", "", " ".join(text.split())).strip(" ,;:")


def _split(text: str, context: Context) -> tuple[str | None, str | None, str]:
    dataset, rest = None, text
    if words("averages").fullmatch(re.sub(r" \(.*\)$", "", text)):
        return "Average", None, ""
    # Qwen2.5-Math-7B is no data set.
    if names := datasets_in(SIZED_MODEL.sub("", text), context):
        dataset = names[0]
        rest = _tidy(text.replace(dataset, "", 1)).strip("-/ ")
        rest = rest[1:-1] if re.fullmatch(r"\([^()]*\)", rest) else rest
        rest = "" if words("plain_headings").fullmatch(rest) else rest
    if words(*METRICS, "vague_metrics").search(rest) or words(
        "short_higher", "short_lower"
    ).fullmatch(rest):
        return dataset, rest, ""
    return dataset, None, rest


def datasets_in(text: str, context: Context) -> list[str]:
    """The known data sets that it names, each with its edition: `ICDAR 2013`, `CIFAR-10-LT`."""
    found = []
    for name in find_names(text, context.datasets):
        is_metric = words(*METRICS, "vague_metrics").fullmatch(name)
        if not is_metric and (not name.islower() or name == text):
            whole = re.search(
                rf"(?:(?<![\w.])[^\W\d]\w*-)*{re.escape(name)}(?:-\w+)*{EDITION}",
                text,
            )
            found.append(whole[0] if whole and not words(*METRICS).search(whole[0]) else name)
    return list({key_of(name): name for name in found}.values())
