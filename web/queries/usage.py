"""How much a method, a data set, a task or a term is used over time."""

from dataclasses import dataclass
from typing import Literal

import polars as pl

from ...transforms.arrays import Flags
from ..snapshots import Row, Snapshot
from .entities import look_up_entity
from .selections import naming, on_task, with_term
from .tasks import TaskSearch, find_tasks

Grain = Literal["month", "quarter", "year"]
TERM = "term:"


@dataclass(frozen=True)
class Subject:
    """`key` is an entity's or a task's id, or `term:` and the words."""

    key: str
    kind: str
    name: str
    papers: Flags

    @property
    def count(self) -> int:
        return int(self.papers.sum())


@dataclass(frozen=True)
class Timeline:
    """A rate over a handful of papers would dwarf the others, so thin periods are left out.

    Where all are thin, plain counts say more than rates.
    """

    periods: list[Row]
    is_rate: bool
    members: pl.DataFrame

    def counts(self, papers: Flags) -> list[int]:
        among = self.members["period"].filter(pl.Series(papers[self.members["doc_id"]]))
        counted = dict(among.value_counts().rows())
        return [counted.get(each["period"], 0) for each in self.periods]

    def values(self, papers: Flags) -> list[float | None]:
        return [
            round(1000 * count / period["all_papers"], 2) if self.is_rate else count
            for count, period in zip(self.counts(papers), self.periods, strict=True)
        ]


def find_subject(data: Snapshot, written: str) -> Subject:
    """Words that name nothing else are a term."""
    for task in find_tasks(data, TaskSearch(q=written))[:1]:
        if written.casefold() in (task["task_id"], task["name"].casefold()):
            key = task["task_id"]
            return Subject(key, "task", task["name"], on_task(data, key))
    if not written.startswith(TERM) and (entity := look_up_entity(data, written)):
        key = entity["entity_id"]
        return Subject(key, entity["type"], entity["name"], naming(data, key))
    words = written.removeprefix(TERM).strip('"“” ')
    return Subject(TERM + words, "term", words, with_term(data, words))


def read_timeline(data: Snapshot, per: Grain) -> Timeline:
    periods = data.remembered("periods", per=per)
    solid = [period for period in periods if not period["has_too_little_data"]]
    return Timeline(solid or periods, bool(solid), data.frame("index/periods", per=per))
