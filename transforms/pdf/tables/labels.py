"""What one label of a row or a column says: `CIFAR-10 Acc. (%) ↑`, `FooNet† [12] (ours)`."""

import re
from dataclasses import dataclass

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
NUMBER_IN_BRACKETS = re.compile(r" ?\(\d{1,3}\)$")
NOTE_MARKS = re.compile(r"[†‡§¶♢♦❖⋄◇♠♣]|(?<!\b\w)[*∗⋆]+(?=$| )|^[*∗]")
OWN_MARK = re.compile(
    rf"(?i)[(\[] ?{any_of('own_marks')}(?: method| model)? ?[)\]]"
    r"|[,:–-] ?ours(?=$|\))|(?<=\()ours, "
)
MODEL_SIZE = re.compile(r"[A-Za-z][\w.]+[- ]\d+(?:\.\d)?[Bb]\b")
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


def read_label(printed: str, context: Context, cites_in_brackets: bool = False) -> Label:
    uncited = CITATION.sub("", printed)
    if cites_in_brackets:
        uncited = NUMBER_IN_BRACKETS.sub("", uncited)
    bare = UNIT.sub("", re.sub(r"\( ?[↑↓⇑⇓] ?\)|[↑↓⇑⇓]", "", NOTE_MARKS.sub("", uncited)))
    text = _tidy(OWN_MARK.sub("", bare)) or _tidy(bare)
    text = "" if BLANK.fullmatch(text) and text not in "×✗✘" else text
    dataset, metric, rest = _split(text, context)
    own_names = find_names(text, context.own)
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
        arrow="↓" if re.search("[↓⇓]", printed) else "↑" if re.search("[↑⇑]", printed) else "",
        is_percent="%" in printed and "%" not in text,
        is_cited=uncited != printed,
        is_marked_own=bool(words("own_marks").search(printed)),
        has_own_name=has_own_name,
        is_known_method=is_known_method,
        is_condition=not is_named
        and bool(CONDITION.fullmatch(text) or words("conditions").fullmatch(text)),
        name=_name(text, own_names),
    )


def _name(text: str, own_names: list[str]) -> str | None:
    """A variant goes by the paper's method, a rival by its label without what is in brackets."""
    if own_names:
        return own_names[0]
    name = re.sub(r" ?\([^()]*\)$", "", text)
    is_telling = re.search(r"[^\W\d]{2}|\w{3}", words("unnamed_rivals").sub("", name))
    return name if is_telling and not words("own_marks").search(name) else None


def _tidy(text: str) -> str:
    return re.sub(r"\( ?\)|(?<=\() | (?=[),])", "", " ".join(text.split())).strip(" ,;:")


def _split(text: str, context: Context) -> tuple[str | None, str | None, str]:
    dataset, rest = None, text
    if words("averages").fullmatch(re.sub(r" \(.*\)$", "", text)):
        return "Average", None, ""
    if names := datasets_in(text, context):
        dataset = names[0]
        rest = _tidy(text.replace(dataset, "", 1)).strip("-/ ")
        rest = rest[1:-1] if re.fullmatch(r"\([^()]*\)", rest) else rest
        rest = "" if words("plain_headings").fullmatch(rest) else rest
    if words(*METRICS, "vague_metrics").search(rest) or words("short_metrics").fullmatch(rest):
        return dataset, rest, ""
    return dataset, None, rest


def datasets_in(text: str, context: Context) -> list[str]:
    """The known data sets that it names, each with its edition: `ICDAR 2013`, `CIFAR-10-LT`."""
    found = []
    for name in find_names(text, context.datasets):
        is_metric = words(*METRICS, "vague_metrics").fullmatch(name)
        if not is_metric and (not name.islower() or name == text):
            whole = re.search(
                rf"(?:(?<![\w.])[^\W\d]\w*-)*{re.escape(name)}(?:-\w+)*(?: (?:v\d|{YEAR})\b)?", text
            )
            found.append(whole[0] if whole and not words(*METRICS).search(whole[0]) else name)
    return list({key_of(name): name for name in found}.values())
