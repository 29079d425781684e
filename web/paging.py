"""Long lists, a page at a time."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated

from fastapi import HTTPException, Query

from .snapshots import Row, Snapshot

LAST_PAGE = 10_000_000
PageNumber = Annotated[int, Query(ge=1, le=LAST_PAGE)]


@dataclass(frozen=True)
class ListPage:
    rows: list[Row]
    number: int
    size: int
    total: int

    def __post_init__(self) -> None:
        if self.number > 1 and not self.rows:
            raise HTTPException(404, f"This list ends before page {self.number:,}.")

    @property
    def first(self) -> int:
        return (self.number - 1) * self.size + 1

    @property
    def last(self) -> int:
        return self.first + len(self.rows) - 1


def fetch_page(
    data: Snapshot, query: str, number: int, size: int, /, **parameters: object
) -> ListPage:
    """The query takes `$size` and `$skipped`, and gives the whole list's length as `total`."""
    fixed = {name: tuple(it) if isinstance(it, list) else it for name, it in parameters.items()}
    return counted_page(
        lambda skipped, most: data.remembered(query, size=most, skipped=skipped, **fixed),
        number,
        size,
    )


def counted_page(fetch: Callable[[int, int], list[Row]], number: int, size: int) -> ListPage:
    """`fetch` takes how many rows to skip and to give, and each row has the `total`."""
    rows = fetch((number - 1) * size, size)
    return ListPage(rows, number, size, rows[0]["total"] if rows else 0)


def slice_page(rows: list[Row], number: int, size: int) -> ListPage:
    return ListPage(rows[(number - 1) * size : number * size], number, size, len(rows))
