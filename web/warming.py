"""Read what most pages need of each publish, before a reader has to wait for it."""

import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from threading import Event, Thread

import duckdb
from fastapi import FastAPI

from ..home.errors import PaperhouseError
from ..home.layout import Home
from .queries.papers import similar_papers
from .queries.search import Search, find_papers
from .queries.tasks import read_tasks
from .queries.usage import read_timeline
from .snapshots import Snapshot, Snapshots, publish_stamp

SECONDS_BETWEEN_LOOKS = 1
WHOLE_CORPUS_QUERIES = (
    "search_choices",
    "trending_terms",
    "trending_entities",
    "editions",
)


@asynccontextmanager
async def keeping_warm(app: FastAPI) -> AsyncIterator[None]:
    site, stopped = app.state.site, Event()
    Thread(target=_watch, args=(site.home, site.snapshots, stopped), name="warming").start()
    try:
        yield
    finally:
        stopped.set()


def warm(data: Snapshot) -> None:
    find_papers(data, Search(q="any words")).papers(0, 1)
    similar_papers(data, 0, 1)
    data.kept(read_timeline, "month")
    data.kept(read_tasks)
    for query in WHOLE_CORPUS_QUERIES:
        data.remembered(query)
    data.remembered("most_used", type="term")


def _watch(home: Home, snapshots: Snapshots, stopped: Event) -> None:
    warmed = ""
    while not stopped.is_set():
        if (stamp := publish_stamp(home)) not in ("", warmed):
            warmed = stamp
            try:
                warm(snapshots.latest())
            except (PaperhouseError, duckdb.Error, OSError) as error:
                # A page that needs it will say what is wrong.
                logging.getLogger(__name__).info("The publish could not be read: %s", error)
        stopped.wait(SECONDS_BETWEEN_LOOKS)
