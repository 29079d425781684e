"""One feed's search, page by page: a file in the inbox for each page's new and changed papers."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from datetime import date, timedelta
from pathlib import Path

from ..home.durable import write_atomically
from ..home.layout import Home
from ..home.settings import FeedSettings
from ..home.sources import TEMPORARY
from .client import Client
from .cursor import Cursor, cursor_file
from .errors import BadRequestError, ExpiredPositionError, FetchError
from .service import Page, Paper, Request, Service, fingerprint

FOLDER_NAME = re.compile(r"\w[\w .+-]*")


@dataclass
class FetchResult:
    """What a fetch saved, which stays saved even if it then failed. `papers` are the new ones."""

    feed: str
    papers: int = 0
    changed: int = 0
    files: list[Path] = field(default_factory=list)
    is_complete: bool = False
    error: str | None = None


class FeedSearch:
    def __init__(
        self, home: Home, feed: FeedSettings, service: Service, fetched: FetchResult, today: date
    ) -> None:
        if not FOLDER_NAME.fullmatch(fetched.feed) or TEMPORARY.search(fetched.feed):
            raise FetchError(
                f"{fetched.feed!r} cannot name a folder of the inbox. Choose a plainer name."
            )
        self._feed, self._service, self._fetched, self._today = feed, service, fetched, today
        self._folder = home.inbox / fetched.feed
        self._cursor_file = cursor_file(home, fetched.feed, feed)
        default_since = today - timedelta(service.first_days) if service.first_days else None
        self._cursor = Cursor(since=feed.since or default_since)
        self._has_begun_again = False
        self._look_back_days = service.look_back_days
        if None not in (feed.look_back_days, service.look_back_days):
            self._look_back_days = feed.look_back_days

    def resume(self) -> None:
        self._cursor = Cursor.load(self._cursor_file, self._service) or self._cursor

    def fetch(self, client: Client) -> Iterator[Path]:
        """Go on to the end of the results or to the feed's limit. Yields each file once saved."""
        fetched, limit, page_size = self._fetched, self._feed.limit, self._service.page_size
        repeats = 0
        while not fetched.is_complete and not (limit and fetched.papers >= limit):
            # Pages grow while they hold only known papers, or a small limit would crawl past them.
            size = min(limit - fetched.papers + repeats, page_size) if limit else page_size
            page = self._next_page(client, size)
            papers = self._within_limit(page.papers)
            fresh = {key: paper for key, paper in papers.items() if self._cursor.lacks(key, paper)}
            if fresh:
                yield self._save(fresh)
            repeats = 0 if fresh else repeats + len(papers)
            self._cursor.remember(papers, self._today, self._look_back_days)
            # A page that the limit cut short is asked for again by the next fetch.
            if len(papers) == len(page.papers):
                self._cursor.move_to(page.next_position)
                fetched.is_complete = page.next_position is None
            self._cursor.save(self._cursor_file)

    def _next_page(self, client: Client, size: int) -> Page:
        feed, cursor = self._feed, self._cursor
        request = Request(str(feed.query), feed.since, cursor.since, cursor.position, size)
        try:
            page = self._service.fetch_page(client, request)
        except BadRequestError as error:
            # The service may have dropped the position, which must not block later fetches.
            cursor.drop_position(self._service)
            cursor.save(self._cursor_file)
            if not isinstance(error, ExpiredPositionError) or self._has_begun_again:
                raise
            self._has_begun_again = True
            return self._next_page(client, size)
        if page.next_position == cursor.position is not None:
            raise FetchError(f"{feed.service} sends the same page again and again.")
        return page

    def _within_limit(self, papers: dict[str, Paper]) -> dict[str, Paper]:
        """The page's first papers, up to the last new one that the limit has room for."""
        if not self._feed.limit:
            return papers
        room = self._feed.limit - self._fetched.papers
        kept = {}
        for key, paper in papers.items():
            room -= key not in self._cursor.seen
            if room < 0:
                break
            kept[key] = paper
        return kept

    def _save(self, papers: Mapping[str, Paper]) -> Path:
        # Named by its papers, so that a page fetched again after a crash replaces itself.
        digest = fingerprint({key: paper.revision for key, paper in papers.items()})[:8]
        file = self._folder / f"{self._today}-{self._feed.service}-{digest}{self._service.suffix}"
        write_atomically(file, self._service.serialise([paper.record for paper in papers.values()]))
        new = len(papers.keys() - self._cursor.seen)
        self._fetched.files.append(file)
        self._fetched.papers += new
        self._fetched.changed += len(papers) - new
        return file
