"""Cut an abstract into fragments that a template can mark up, with no HTML made here."""

import re
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import groupby, pairwise

from .snapshots import Row

WORDS_OF_CONTEXT = 10


@dataclass(frozen=True)
class Fragment:
    text: str
    span: Row | None


@dataclass(frozen=True)
class Passage:
    role: str | None
    fragments: list[Fragment]


def mark_up(abstract: str, sentences: list[Row], spans: list[Row]) -> list[Passage]:
    """Passages of one role that add up to the abstract. Where spans overlap, the shorter wins."""
    ends = {row[end] for row in spans for end in ("char_start", "char_end")}
    starts = {row["char_start"] for row in sentences}
    cuts = sorted({0, len(abstract)} | {cut for cut in ends | starts if 0 < cut < len(abstract)})
    shortest_first = sorted(spans, key=lambda span: span["char_end"] - span["char_start"])

    def role_at(stretch: tuple[int, int]) -> str | None:
        begun = [row for row in sentences if row["char_start"] <= stretch[0]] or sentences[:1]
        return begun[-1]["role"] if begun else None

    def fragment(start: int, end: int) -> Fragment:
        covering = (s for s in shortest_first if s["char_start"] <= start < s["char_end"])
        return Fragment(abstract[start:end], next(covering, None))

    return [
        Passage(role, [fragment(*stretch) for stretch in stretches])
        for role, stretches in groupby(pairwise(cuts), key=role_at)
    ]


def repeated_names(abstract: str, mentions: list[Row], spans: list[Row]) -> list[Row]:
    """A mention has only its name's first place. These are the others that no span touches."""
    by_name = {mention["name"]: mention for mention in reversed(mentions)}
    names = "|".join(map(re.escape, sorted(by_name, key=len, reverse=True)))
    # "GPT-4" is not in "GPT-4.1" or "Mini-GPT-4", but "LoRA" is in "LoRA-based".
    places = re.finditer(rf"(?<![\w-])(?:{names})(?![\w+]|[-.][A-Z\d])", abstract) if names else ()
    return [
        by_name[place[0]] | {"char_start": place.start(), "char_end": place.end()}
        for place in places
        if not any(s["char_start"] < place.end() and place.start() < s["char_end"] for s in spans)
    ]


def changed_words(before: str, after: str) -> list[tuple[str, str]]:
    """Stretches of words, each `kept`, `removed` or `added`."""
    old, new = before.split(), after.split()
    edits = SequenceMatcher(None, old, new).get_opcodes()
    stretches = []
    for change, old_start, old_end, new_start, new_end in edits:
        if change in ("delete", "replace"):
            stretches.append(("removed", " ".join(old[old_start:old_end])))
        if change != "delete":
            kind = "kept" if change == "equal" else "added"
            stretches.append((kind, " ".join(new[new_start:new_end])))
    return stretches


def near_changes(stretches: list[tuple[str, str]]) -> list[tuple[str, str]]:
    """Without the kept words that stand far from any change."""
    shortened = []
    for at, (kind, text) in enumerate(stretches):
        words = text.split()
        if kind == "kept" and len(words) > 3 * WORDS_OF_CONTEXT:
            head = words[:WORDS_OF_CONTEXT] if at else []
            tail = words[-WORDS_OF_CONTEXT:] if at < len(stretches) - 1 else []
            words = [*head, "…", *tail] if head or tail else words
        shortened.append((kind, " ".join(words)))
    return shortened
