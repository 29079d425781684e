"""Sets of papers, each as a flag for every doc_id."""

import re

import numpy as np
import polars as pl

from ...transforms.arrays import Flags
from ..snapshots import Snapshot
from .index import count_places
from .meanings import IS_USE, all_meanings, as_spelling

# Letters that are typed as plain ones, though Unicode gives them no accent to strip.
PLAIN = pl.col("author").str.replace_many(
    {"ø": "o", "ł": "l", "ı": "i", "đ": "d", "ß": "ss", "æ": "ae"}
)


def selected(data: Snapshot, query: str, /, **parameters: str) -> Flags:
    """The papers of `sql/web/filters/<query>.sql`."""
    return data.kept(_selected, query, tuple(parameters.items()))


def naming(data: Snapshot, *entity_ids: str) -> Flags:
    uses = all_meanings(data).filter(pl.col("entity_id").is_in(entity_ids), IS_USE)
    return as_flags(data, uses["doc_id"])


def with_dataset(data: Snapshot, written: str) -> Flags:
    """In any spelling, if some paper spells it so."""
    spelt = all_meanings(data).filter(type="dataset", spelling=as_spelling(written))
    return naming(data, *spelt["entity_id"].drop_nulls().unique())


def on_task(data: Snapshot, task_id: str) -> Flags:
    """Or on a narrower one."""
    return as_flags(data, data.whole("index/task_members").filter(task_id=task_id)["doc_id"])


def with_term(data: Snapshot, term: str) -> Flags:
    """A key phrase is counted as in the trends, and other words as a quoted phrase."""
    words = term.strip('"“” ')
    uses = selected(data, "term", term=words)
    return uses if uses.any() else selected(data, "phrases", phrases=f'"{words}"')


def by_author(data: Snapshot, written: str) -> Flags:
    """One author has each word of the name, in any order: `Gündüz, Deniz` is `Deniz Gunduz`."""
    words = re.findall(r"\w+", data.frame("plain_author", text=written).select(PLAIN).item())
    authors, all_names = data.kept(_read_authors)
    # Every search asks, and few name an author.
    if not words or not all(word in all_names for word in words):
        return as_flags(data, authors["doc_id"].clear())
    for word in sorted(words, key=len, reverse=True):
        authors = authors.filter(pl.col("author").str.contains(word, literal=True))
    for word in words if len(authors) else ():
        # A single letter is an initial.
        whole = rf"\b{word}\b" if len(word) > 1 else rf"\b{word}"
        authors = authors.filter(pl.col("author").str.contains(whole))
    return as_flags(data, authors["doc_id"])


def called(data: Snapshot, name: str) -> Flags:
    return as_flags(data, data.whole("index/names").filter(name=name)["doc_id"])


def as_flags(data: Snapshot, docs: pl.Series) -> Flags:
    flags = np.zeros(data.kept(count_places), bool)
    flags[docs.to_numpy()] = True
    return flags


def _read_authors(data: Snapshot) -> tuple[pl.DataFrame, str]:
    authors = data.frame("index/authors").with_columns(PLAIN)
    return authors, authors["author"].unique().str.join(" ").item()


def _selected(data: Snapshot, query: str, parameters: tuple[tuple[str, str], ...]) -> Flags:
    return as_flags(data, data.frame(f"filters/{query}", **dict(parameters))["doc_id"])
