"""Where a search stands, so that a fetch resumes, and the next one asks only for what is new."""

import hashlib
from datetime import date, timedelta
from pathlib import Path
from typing import Any, Self

from pydantic import BaseModel, ValidationError

from ..home.durable import write_atomically
from ..home.layout import Home
from ..home.settings import FeedSettings
from .client import FetchError
from .service import Page

# Past this, a long first pass lets go of the papers that no later pass will meet.
MOST_REMEMBERED = 20_000


class Cursor(BaseModel):
    # The first day that the present pass through the results asks for, and its next page.
    since: date | None
    position: Any = None
    # The first day that the next pass will ask for, and the papers from then on that are saved.
    next_since: date | None = None
    seen: dict[str, date] = {}

    @classmethod
    def load(cls, path: Path) -> Self | None:
        try:
            return cls.model_validate_json(path.read_bytes())
        except FileNotFoundError:
            return None
        except ValidationError:
            raise FetchError(f"{path} is damaged. Fetch again with --restart.") from None

    def save(self, path: Path) -> None:
        write_atomically(path, self.model_dump_json())

    def advance(self, page: Page, today: date, look_back: timedelta) -> None:
        self.position = page.next_position
        if page.papers:
            # Journals date their papers ahead, which must not make us skip the days between.
            newest = min(max(*page.papers.values(), date.min + look_back), today)
            self.next_since = max(filter(None, [self.since, self.next_since, newest - look_back]))
        self.seen |= page.papers
        if self.position is None and self.next_since:
            self.since = self.next_since
        if self.next_since and (self.position is None or len(self.seen) > MOST_REMEMBERED):
            self.seen = {key: day for key, day in self.seen.items() if day >= self.next_since}


def cursor_file(home: Home, name: str, feed: FeedSettings) -> Path:
    """Another query or first day is another search, with a cursor of its own."""
    search = feed.model_dump_json(include={"service", "query", "since", "base_url"})
    digest = hashlib.sha256(search.encode()).hexdigest()[:12]
    return home.state / "cursors" / f"{name}-{digest}.json"
