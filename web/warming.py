"""Read what most pages need of each publish, before a reader has to wait for it."""

import logging
from asyncio import gather, to_thread
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from heapq import nlargest
from operator import itemgetter
from threading import Event, Thread

from fastapi import FastAPI

from .health import read_health
from .queries.conferences import find_editions, write_edition_briefing
from .queries.entities import entities_called
from .queries.front import read_front
from .queries.papers import similar_papers
from .queries.search import Search, find_papers
from .queries.selections import on_task
from .queries.usage import read_timeline
from .snapshots import Snapshot, publish_stamp
from .templating import load_templates
from .visit import Site

SECONDS_BETWEEN_LOOKS = 1
# A briefing on this many papers takes nearly a second to write.
PAPERS_OF_A_LARGE_EDITION, BRIEFINGS_WARMED = 300, 10


@asynccontextmanager
async def keeping_warm(app: FastAPI) -> AsyncIterator[None]:
    """The server takes its first request once the present publish is read."""
    site, stopped = app.state.site, Event()
    _, warmed = await gather(to_thread(load_templates), to_thread(_warm_latest, site, ""))
    Thread(target=_watch, args=(site, warmed, stopped), name="warming").start()
    try:
        yield
    finally:
        stopped.set()


def warm(data: Snapshot) -> None:
    """What most pages need comes first."""
    find_papers(data, Search(q="any words")).papers(0, 1)
    similar_papers(data, 0, 1)
    entities_called(data, "")
    on_task(data, "")
    data.remembered("search_choices")
    data.kept(read_timeline, "month")
    data.kept(read_front)
    read_health(data.home, data)
    data.remembered("most_used", type="term")


def _watch(site: Site, warmed: str, stopped: Event) -> None:
    briefed: set[tuple[str, str]] = set()
    while not stopped.wait(SECONDS_BETWEEN_LOOKS):
        warmed = _warm_latest(site, warmed)
        briefed = {each for each in briefed if each[0] == warmed}
        # One at a time, since readers come first. Its page will say what is wrong with it.
        with suppress(Exception):
            _brief_one(site.snapshots.latest(), briefed)


def _brief_one(data: Snapshot, briefed: set[tuple[str, str]]) -> None:
    for each in nlargest(BRIEFINGS_WARMED, find_editions(data), key=itemgetter("papers")):
        key = data.stamp, each["edition"]
        if each["papers"] >= PAPERS_OF_A_LARGE_EDITION and key not in briefed:
            briefed.add(key)
            data.kept(write_edition_briefing, each["edition"])
            return


def _warm_latest(site: Site, warmed: str) -> str:
    if (stamp := publish_stamp(site.home)) not in ("", warmed):
        try:
            warm(site.snapshots.latest())
        except Exception as error:
            # The server must start all the same. A page that needs it will say what is wrong.
            logging.getLogger(__name__).info("The publish could not be read: %s", error)
    return stamp
