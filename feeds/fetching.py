"""Fetch feeds into the inbox, each from the service that suits its query."""

from collections.abc import Callable, Mapping
from contextlib import ExitStack, closing
from datetime import datetime
from functools import cache
from zoneinfo import ZoneInfo

from ..home.fetches import Fetch, fetching, log_fetch
from ..home.layout import Home
from ..home.settings import FeedSettings, Settings
from .arxiv import ARXIV
from .arxiv_oai import ARXIV_OAI, sets_of
from .client import Client
from .errors import FetchError
from .openalex import OPENALEX
from .openreview import OPENREVIEW
from .search import FeedSearch, FetchResult
from .service import Service

SERVICES = {"arxiv": ARXIV, "arxiv-oai": ARXIV_OAI, "openalex": OPENALEX, "openreview": OPENREVIEW}


def fetched_feeds(settings: Settings) -> dict[str, FeedSettings]:
    return {name: feed for name, feed in settings.feeds.items() if feed.service}


def fetch_feeds(
    home: Home,
    feeds: Mapping[str, FeedSettings],
    timezone: str = "UTC",
    *,
    restart: bool = False,
    say: Callable[[str], None] = lambda _: None,
) -> list[FetchResult]:
    """Fetch each feed in turn. One that is down does not stop the others."""
    fetch_results = []
    with fetching(home, say), ExitStack() as clients:

        @cache
        def client_of(provider: str, service: Service, base_url: str) -> Client:
            pace_file = home.cache / f"last-request-{provider}"
            client = Client(base_url, service.pause_seconds, pace_file, service.throttles_with)
            return clients.enter_context(closing(client))

        for name, feed in feeds.items():
            fetched = FetchResult(name)
            try:
                service = _service_for(feed)
                search = FeedSearch(
                    home, feed, service, fetched, datetime.now(ZoneInfo(timezone)).date()
                )
                if not restart:
                    search.resume()
                base_url = (feed.base_url or service.base_url).rstrip("/")
                for _ in search.fetch(client_of(feed.service, service, base_url)):
                    say(f"{name}: {fetched.papers + fetched.changed:,} so far")
            except (FetchError, OSError) as error:
                fetched.error = str(error)
            log_fetch(home, Fetch(name, fetched.papers, fetched.error))
            fetch_results.append(fetched)
    return fetch_results


def _service_for(feed: FeedSettings) -> Service:
    """arXiv's two interfaces have different hosts, so a mirror's address says which one it has."""
    if feed.service != "arxiv":
        return SERVICES[str(feed.service)]
    is_whole_categories = bool(sets_of(str(feed.query)))
    if not feed.base_url:
        return SERVICES["arxiv-oai" if is_whole_categories else "arxiv"]
    if not feed.base_url.rstrip("/").endswith(("/oai", "/oai2")):
        return SERVICES["arxiv"]
    if not is_whole_categories:
        raise FetchError("An OAI-PMH address serves only whole categories, such as cat:cs.CL.")
    return SERVICES["arxiv-oai"]
