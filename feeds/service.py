"""What every service's module provides."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date
from typing import Any

from .client import Client, PassingFaultError


@dataclass(frozen=True)
class Request:
    """`position` is what the previous page gave, and None for the first."""

    query: str
    since: date | None
    position: Any
    size: int


@dataclass(frozen=True)
class Page:
    """A reply as it came, its papers' dates by id, and where the next page starts, if any."""

    content: bytes
    papers: dict[str, date]
    next_position: Any


@dataclass(frozen=True)
class Service:
    base_url: str
    path: str
    fetch_page: Callable[[Client, Request], Page]
    suffix: str
    page_size: int
    pause_seconds: float
    # How far back a first fetch goes unless told; None for all the way.
    first_days: int | None
    # A paper may be listed some days after the date that it is searched by.
    look_back_days: int
    key_variable: str | None = None


@contextmanager
def json_reply(content: bytes) -> Iterator[Any]:
    """The parsed reply. One that is cut short, or is a proxy's page, is asked for again."""
    try:
        yield json.loads(content)
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise PassingFaultError(f"sent no list of papers ({error!r})") from None
