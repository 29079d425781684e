"""Tell apart the works among the records that share a key, by their titles, authors and years."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import product
from pathlib import Path
from typing import Any
from unicodedata import normalize

from ..wordlists import read_wordlists

EVIDENCE = read_wordlists(Path(__file__).parent / "data", "evidence")
DECISIVE = 2
# Two texts plainly differ when no more than this share of the shorter one's words is in the other.
SIMILAR_SHARE = 0.5
# Two copies of one abstract have this share of their words in common.
NEARLY_ALL = 0.75
# Many papers are called "Editorial" or "Book reviews".
FEWEST_WORDS_OF_A_TELLING_TITLE = 3
# These keep the cost in step with the number of records.
MOST_AUTHORS_COMPARED, MOST_MEMBERS_COMPARED, MOST_WORKS_COMPARED = 20, 8, 100

# Chinese and Japanese have no spaces, so each character stands for a word.
WORD = re.compile(r"[\u3040-\u9fff]|[^\W_\u3040-\u9fff]+")
NUMBER = re.compile(r"\d+|i{1,3}|iv|vi{0,3}")
ACCENT = re.compile(r"[\u0300-\u036f]")
INITIALS = re.compile(r"\b[A-Z]{1,3}\b")

Words = frozenset[str]


def _all_words(text: str | None) -> Words:
    return frozenset(WORD.findall(ACCENT.sub("", normalize("NFKD", text or "")).casefold()))


def _long_words(words: Words) -> Words:
    return frozenset(word for word in words if len(word) > 3 or word >= "\u3040") or words


@dataclass
class Description:
    """What a record says of its paper."""

    row: Mapping[str, Any]

    @cached_property
    def title(self) -> Words:
        return _all_words(self.row["title"])

    @cached_property
    def abstract(self) -> Words:
        return _long_words(_all_words(self.row["abstract"]))

    @cached_property
    def authors(self) -> list[Words]:
        names = (self.row["authors"] or [])[:MOST_AUTHORS_COMPARED]
        spelt_out = (_all_words(INITIALS.sub("", name)) or _all_words(name) for name in names)
        return list(filter(None, spelt_out))


@dataclass
class Work:
    """Each kind of evidence is judged by the member that agrees best."""

    members: list[Description] = field(default_factory=list)

    def admits(self, record: Description, weights: Mapping[str, int]) -> bool:
        def weigh() -> int:
            return sum(weights.get(each, 0) for each in evidence)

        evidence = [self.titles(record), self.authors(record), self.years(record)]
        if any(self._is_other_issue(record, each) for each in self.members):
            evidence.append("may_be_revision")
        # Splitting abstracts into words is the dearest step, and seldom decides.
        if weigh() + weights.get("abstracts_differ", 0) >= DECISIVE:
            evidence.append(self.abstracts(record) if "abstracts_differ" in weights else "")
        return weigh() < DECISIVE

    def titles(self, record: Description) -> str:
        held = {each.title for each in self.members if each.title} if record.title else ()
        found = {_compare_titles(record.title, title) for title in held}
        best_first = ("titles_agree", "", "titles_vary", "titles_differ")
        return min(found, key=best_first.index, default="")

    def authors(self, record: Description) -> str:
        held = {name for each in self.members for name in each.authors}
        if not held or not record.authors:
            return ""
        is_shared = any(
            one <= other or other <= one for one, other in product(record.authors, held)
        )
        return "authors_agree" if is_shared else "authors_differ"

    def years(self, record: Description) -> str:
        held = {each.row["year"] for each in self.members} - {None}
        return "years_differ" if held and record.row["year"] not in {None, *held} else ""

    def abstracts(self, record: Description) -> str:
        held = [each.abstract for each in self.members if each.abstract]
        if not held or not record.abstract:
            return ""
        is_similar = any(_are_similar(record.abstract, each) for each in held)
        return "abstracts_agree" if is_similar else "abstracts_differ"

    @staticmethod
    def _is_other_issue(one: Description, other: Description) -> bool:
        return any(one.row[name] != other.row[name] for name in ("arrival", "version"))


def _compare_titles(one: Words, other: Words) -> str:
    if _each_has_more(*(frozenset(filter(NUMBER.fullmatch, each)) for each in (one, other))):
        return "titles_differ"
    if not _are_similar(_long_words(one), _long_words(other)):
        return "titles_differ"
    if _each_has_more(one, other):
        return "titles_vary"
    return "titles_agree" if is_telling(one & other) else ""


def is_telling(title: Words) -> bool:
    return len(_long_words(title)) >= FEWEST_WORDS_OF_A_TELLING_TITLE


def _each_has_more(one: Words, other: Words) -> bool:
    return bool(one - other and other - one)


def _are_similar(one: Words, other: Words) -> bool:
    return len(one & other) > SIMILAR_SHARE * min(len(one), len(other))


def number_works(records: Iterable[Description], key: str) -> Iterator[int | None]:
    """The number of each record's work, from 0; None for one that would fit several."""
    works: list[Work] = []
    for record in records:
        recent = range(len(works))[-MOST_WORKS_COMPARED:]
        fitting = [at for at in recent if works[at].admits(record, EVIDENCE["weights"][key])]
        if not fitting:
            fitting.append(len(works))
            works.append(Work())
        if len(fitting) == 1 and len(members := works[fitting[0]].members) < MOST_MEMBERS_COMPARED:
            members.append(record)
        yield fitting[0] if len(fitting) == 1 else None


def is_same_work(copy: Description, original: Description) -> bool:
    """Whether their titles, authors and abstracts speak decisively for one work."""
    work = Work([original])
    evidence = (work.titles(copy), work.authors(copy), work.abstracts(copy))
    weight: int = sum(EVIDENCE["weights"]["printed"].get(each, 0) for each in evidence)
    shared, either = copy.abstract & original.abstract, copy.abstract | original.abstract
    return weight - (len(shared) > NEARLY_ALL * len(either)) <= -DECISIVE


def has_works(count: int, records: Sequence[Description], key: str) -> bool:
    """Whether the records describe at least so many works."""
    return len(records) >= count and count - 1 in number_works(records, key)
