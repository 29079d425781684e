"""Match a source's field names to ours, by the alias table and the user's `--map`."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from ..options import RefusedFileError
from ..wordlists import read_wordlists

DATA = Path(__file__).parent / "data"
TEXT_FIELDS = ("title", "abstract")
LIST_FIELDS = ("authors", "categories", "keywords", "review_scores")
# These are only looked up: they stay in `extra`, or in a text, and do not tell a file's layout.
SIDE_FIELDS = ("code_url", "affiliations", "is_accepted")
# What flattening a tree leaves around a name: content.title.value, dc:title, dc.title[en].
FLATTENING = re.compile(r"^(?:content|metadata|dc|dcterms|prism)[.:_](?=.)|\.value$|\[\w*\]$")


def data_file(name: str) -> dict[str, Any]:
    return read_wordlists(DATA, name)


@lru_cache(maxsize=4096)
def key_of(name: str) -> str:
    """A field's name without case, spacing and punctuation."""
    return re.sub(r"[\W_]", "", FLATTENING.sub("", name.strip().casefold()))


@cache
def keys_in(file: str, name: str) -> frozenset[str]:
    return frozenset(map(key_of, data_file(file)[name]))


class Vocabulary:
    """The names that stand for each of our fields in one dialect, best first."""

    def __init__(self, aliases: dict[str, list[str]], chosen: dict[str, str]) -> None:
        self.chosen = chosen
        taken = {key_of(name) for name in chosen.values()}
        aliases = {
            field: [name for name in names if key_of(name) not in taken]
            for field, names in aliases.items()
        } | {field: [name] for field, name in chosen.items()}
        self._ranks: dict[str, dict[str, int]] = {}
        self._parents: set[str] = set()
        for field, names in aliases.items():
            for rank, name in enumerate(names):
                self._ranks.setdefault(key_of(name), {}).setdefault(field, rank)
                steps = name.split(".")
                self._parents.update(key_of(".".join(steps[:n])) for n in range(1, len(steps)))

    def field_of(self, name: str) -> str | None:
        field = next(iter(self._ranks.get(key_of(name), ())), None)
        return None if field in SIDE_FIELDS and field not in self.chosen else field

    def leads_to_field(self, name: str) -> bool:
        """Whether a nested object of this name may hold one of our fields."""
        return key_of(name) in self._parents

    def candidates(self, names: Iterable[str]) -> dict[str, list[str]]:
        """For each of our fields, those of the source's names that may fill it, best first."""
        ranked = [
            (rank, field, name)
            for name in names
            for field, rank in self._ranks.get(key_of(name), {}).items()
        ]
        found: dict[str, list[str]] = {}
        for _, field, name in sorted(ranked, key=lambda match: match[0]):
            found.setdefault(field, []).append(name)
        return found


@lru_cache(maxsize=64)
def vocabulary_for(dialect: str, mapping: tuple[tuple[str, str], ...] = ()) -> Vocabulary:
    """A dialect's vocabulary. Dialects joined by `+` pool their names."""
    aliases: dict[str, list[str]] = {}
    for part in dialect.split("+"):
        for field, names in data_file("aliases")[part].items():
            aliases.setdefault(field, []).extend(names)
    return Vocabulary(aliases, {_our_field(field): name for field, name in mapping})


def _our_field(name: str) -> str:
    if fields := vocabulary_for("common").candidates([name]):
        return next(iter(fields))
    known = ", ".join(data_file("aliases")["common"])
    raise RefusedFileError(f"--map names the field {name!r}, which is not one of: {known}.")
