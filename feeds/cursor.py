"""Where a search stands, so that a fetch resumes, and the next one saves only what is new."""

import hashlib
from collections.abc import Mapping
from datetime import date, timedelta
from pathlib import Path
from typing import Any, Self

from pydantic import BaseModel, ValidationError

from ..home.durable import write_atomically
from ..home.layout import Home
from ..home.settings import FeedSettings
from .errors import FetchError
from .service import Paper, Service

# Past this, a long first pass lets go of the papers that no later pass will meet.
MOST_REMEMBERED = 20_000


class Cursor(BaseModel):
    # The first day that the present pass through the results asks for, and its next page.
    since: date | None
    position: Any = None
    # The first day that the next pass will ask for, and the papers from then on that are saved.
    next_since: date | None = None
    seen: dict[str, date] = {}
    revisions: dict[str, str] = {}

    @classmethod
    def load(cls, path: Path, service: Service) -> Self | None:
        try:
            cursor = cls.model_validate_json(path.read_bytes())
        except FileNotFoundError:
            return None
        except ValidationError:
            raise FetchError(f"{path} is damaged. Fetch again with --restart.") from None
        if "revisions" not in cursor.model_fields_set:
            # It is from version 0.1.0, whose positions belong to other requests or lie past what
            # arXiv serves, and which skipped some of a venue's papers and all of their reviews.
            if service.look_back_days is None:
                return None
            cursor.drop_position(service)
        elif not service.positions_last:
            cursor.drop_position(service)
        return cursor

    def save(self, path: Path) -> None:
        write_atomically(path, self.model_dump_json())

    def lacks(self, key: str, paper: Paper) -> bool:
        """Whether the paper is new, or has changed since it was saved."""
        return key not in self.seen or self.revisions.get(key, paper.revision) != paper.revision

    def remember(
        self, papers: Mapping[str, Paper], today: date, look_back_days: int | None
    ) -> None:
        self.seen |= {key: paper.day for key, paper in papers.items()}
        self.revisions |= {key: paper.revision for key, paper in papers.items()}
        if papers and look_back_days is not None:
            look_back = timedelta(look_back_days)
            days = (paper.day for paper in papers.values())
            # Journals date their papers ahead, which must not make us skip the days between.
            newest = min(max(*days, date.min + look_back), today)
            self.next_since = max(filter(None, [self.since, self.next_since, newest - look_back]))

    def move_to(self, position: Any) -> None:
        """None ends the pass."""
        self.position = position
        if self.next_since and position is None:
            self.since = self.next_since
        if self.next_since and (position is None or len(self.seen) > MOST_REMEMBERED):
            self.seen = {key: day for key, day in self.seen.items() if day >= self.next_since}
            self.revisions = {key: each for key, each in self.revisions.items() if key in self.seen}

    def drop_position(self, service: Service) -> None:
        """Begin the pass again, but skip the days that are known to be done."""
        self.position = None
        if service.lists_oldest_first:
            self.move_to(None)


def cursor_file(home: Home, name: str, feed: FeedSettings) -> Path:
    """Another query or first day is another search, with a cursor of its own."""
    search = feed.model_dump_json(include={"service", "query", "since", "base_url"})
    digest = hashlib.sha256(search.encode()).hexdigest()[:12]
    return home.state / "cursors" / f"{name}-{digest}.json"
