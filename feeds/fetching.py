"""Fetch feeds into the inbox, a file for each reply that has a new paper."""

import hashlib
import os
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta
from pathlib import Path
from zoneinfo import ZoneInfo

from ..home.durable import write_atomically
from ..home.fetches import Fetch, fetching, log_fetch
from ..home.layout import Home
from ..home.settings import FeedSettings, Settings
from ..home.sources import TEMPORARY
from .arxiv import ARXIV
from .client import BadRequestError, Client, FetchError
from .cursor import Cursor, cursor_file
from .openalex import OPENALEX
from .openreview import OPENREVIEW
from .service import Request

SERVICES = {"arxiv": ARXIV, "openalex": OPENALEX, "openreview": OPENREVIEW}
FOLDER_NAME = re.compile(r"\w[\w .+-]*")


@dataclass
class Haul:
    """What a fetch saved, which stays saved even if it then failed."""

    feed: str
    papers: int = 0
    files: list[Path] = field(default_factory=list)
    is_complete: bool = False
    error: str | None = None


def fetched_feeds(settings: Settings) -> dict[str, FeedSettings]:
    return {name: feed for name, feed in settings.feeds.items() if feed.service}


def fetch_feeds(
    home: Home,
    feeds: Mapping[str, FeedSettings],
    timezone: str = "UTC",
    *,
    restart: bool = False,
    say: Callable[[str], None] = lambda _: None,
) -> list[Haul]:
    """Fetch each feed in turn. One that is down does not stop the others."""
    hauls = []
    with fetching(home, say):
        for name, feed in feeds.items():
            haul = Haul(name)
            try:
                _fetch(home, feed, haul, datetime.now(ZoneInfo(timezone)).date(), restart, say)
            except (FetchError, OSError) as error:
                haul.error = str(error)
            log_fetch(home, Fetch(name, haul.papers, haul.error))
            hauls.append(haul)
    return hauls


def _fetch(
    home: Home,
    feed: FeedSettings,
    haul: Haul,
    today: date,
    restart: bool,
    say: Callable[[str], None],
) -> None:
    if not FOLDER_NAME.fullmatch(haul.feed) or TEMPORARY.search(haul.feed):
        raise FetchError(f"{haul.feed!r} cannot name a folder of the inbox. Choose a plainer name.")
    service = SERVICES[str(feed.service)]
    path = cursor_file(home, haul.feed, feed)
    default_since = today - timedelta(service.first_days) if service.first_days else None
    cursor = (not restart and Cursor.load(path)) or Cursor(since=feed.since or default_since)
    look_back = service.look_back_days if feed.look_back_days is None else feed.look_back_days
    client = Client(
        (feed.base_url or service.base_url).rstrip("/") + service.path,
        service.pause_seconds,
        home.cache / f"last-request-{feed.service}",
        os.environ.get(service.key_variable or "", "").strip() or None,
    )
    repeats = 0
    with client:
        while not haul.is_complete and not (feed.limit and haul.papers >= feed.limit):
            # Pages grow while they hold only known papers, or a small limit would crawl past them.
            wanted = feed.limit - haul.papers + repeats if feed.limit else service.page_size
            size = min(wanted, service.page_size)
            request = Request(str(feed.query), cursor.since, cursor.position, size)
            try:
                page = service.fetch_page(client, request)
            except BadRequestError:
                # The service may have dropped its cursor, so the next fetch starts the pass again.
                cursor.position = None
                cursor.save(path)
                raise
            if page.papers and page.next_position == cursor.position is not None:
                raise FetchError(f"{feed.service} sends the same page again and again.")
            if new := page.papers.keys() - cursor.seen:
                # Named by its papers, so that a page fetched again after a crash replaces itself.
                digest = hashlib.sha256(" ".join(page.papers).encode()).hexdigest()[:8]
                file = home.inbox / haul.feed / f"{today}-{feed.service}-{digest}{service.suffix}"
                write_atomically(file, page.content)
                haul.files.append(file)
                haul.papers += len(new)
                say(f"{haul.feed}: {haul.papers:,} so far")
            repeats = 0 if new else repeats + len(page.papers)
            cursor.advance(page, today, timedelta(look_back))
            cursor.save(path)
            haul.is_complete = page.next_position is None
