"""The queue a page at a time. A page starts after an item, since decided items leave the queue."""

from bisect import bisect_right
from dataclasses import dataclass

from ..snapshots import Row

ITEMS_PER_PAGE = 20
BOOKMARK = r"^(\d\.\d{6}_.+)?$"


@dataclass(frozen=True)
class QueuePage:
    queue: list[Row]
    start: int

    @property
    def rows(self) -> list[Row]:
        return self.queue[self.start : self.end]

    @property
    def end(self) -> int:
        return min(self.start + ITEMS_PER_PAGE, len(self.queue))

    @property
    def previous(self) -> str:
        before = self.start - ITEMS_PER_PAGE - 1
        return _bookmark(self.queue[before]) if before >= 0 else ""

    @property
    def next(self) -> str:
        return _bookmark(self.queue[self.end - 1])


def queue_page(waiting: list[Row], after: str, number: int) -> QueuePage:
    queue = sorted(waiting, key=_bookmark)
    start = bisect_right(queue, after, key=_bookmark) + (number - 1) * ITEMS_PER_PAGE
    return QueuePage(queue, min(start, len(queue)))


def _bookmark(row: Row) -> str:
    """Text that sorts the likeliest first."""
    return f"{1 - row['confidence']:.6f}_{row['item']}"
