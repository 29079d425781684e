"""What every route takes, and the shape of a list."""

from collections.abc import Callable
from typing import Annotated, Generic, Self, TypeVar

from fastapi import Depends
from pydantic import BaseModel, Field

from ..paging import PageNumber
from ..snapshots import Row, Snapshot
from ..visit import CurrentVisit

Item = TypeVar("Item", bound=BaseModel)


def _publish(visit: CurrentVisit) -> Snapshot:
    return visit.data


Data = Annotated[Snapshot, Depends(_publish)]


class Paging(BaseModel, extra="forbid", str_strip_whitespace=True):
    """A misspelt filter is refused, or its answer would pass for a filtered one."""

    page: PageNumber = 1
    size: int = Field(default=20, ge=1, le=200, description="Items on a page.")

    @property
    def skipped(self) -> int:
        return (self.page - 1) * self.size


class Page(BaseModel, Generic[Item]):
    total: int = Field(description="Items on all pages.")
    page: int
    next_page: int | None
    items: list[Item]

    @classmethod
    def of(cls, paging: Paging, rows: list[Row], total: int, **more: object) -> Self:
        next_page = paging.page + 1 if paging.skipped + paging.size < total else None
        return cls.model_validate(
            {"total": total, "page": paging.page, "next_page": next_page, "items": rows} | more
        )

    @classmethod
    def sliced(cls, paging: Paging, rows: list[Row], **more: object) -> Self:
        return cls.of(paging, rows[paging.skipped :][: paging.size], len(rows), **more)

    @classmethod
    def fetched(cls, paging: Paging, fetch: Callable[[int, int], list[Row]]) -> Self:
        """`fetch` takes how many rows to skip and to give, and each row has the `total`."""
        rows = fetch(paging.skipped, paging.size)
        counted = rows or fetch(0, 1)
        return cls.of(paging, rows, counted[0]["total"] if counted else 0)
