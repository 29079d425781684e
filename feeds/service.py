"""What every service's module provides."""

import hashlib
import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date
from typing import Any
from xml.etree.ElementTree import Element, ParseError

from defusedxml import ElementTree

from .client import Client
from .errors import PassingFaultError, ThrottledError

# XML forbids these, and one in an abstract would make its page unreadable for good.
CONTROL_CODES_AS_SPACES = bytes.maketrans(bytes(set(range(32)) - set(b"\t\n\r")), b" " * 29)


@dataclass(frozen=True)
class Request:
    """`position` is what the previous page gave, and None for the first.

    `first_day` is the user's own bound, while `since` moves on with each pass.
    """

    query: str
    first_day: date | None
    since: date | None
    position: Any
    size: int


@dataclass(frozen=True)
class Paper:
    """`day` is the date that the service searches it by. `revision` changes when the paper does."""

    day: date
    revision: str
    record: Any


@dataclass(frozen=True)
class Page:
    """A reply's papers by id, and where the next page starts, if any."""

    papers: dict[str, Paper]
    next_position: Any


@dataclass(frozen=True)
class Service:
    base_url: str
    fetch_page: Callable[[Client, Request], Page]
    # Some papers' records as a file that the readers know, and that file's suffix.
    serialise: Callable[[list[Any]], str]
    suffix: str
    page_size: int
    pause_seconds: float
    # How far back a first fetch goes unless told; None for all the way.
    first_days: int | None
    # A paper may be listed some days after the date that it is searched by. None if it may be any
    # time after, so that each pass has to read everything.
    look_back_days: int | None
    lists_oldest_first: bool = False
    # Whether a position still holds when a later fetch resumes.
    positions_last: bool = True
    # The statuses, besides 429, that mean "slow down".
    throttles_with: tuple[int, ...] = ()


def fingerprint(*values: object) -> str:
    return hashlib.sha256(json.dumps(values, sort_keys=True).encode()).hexdigest()[:12]


@contextmanager
def json_reply(content: bytes) -> Iterator[Any]:
    """The parsed reply. One that is cut short, or is a proxy's page, is asked for again."""
    try:
        yield json.loads(content)
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise PassingFaultError(f"sent an unreadable reply ({type(error).__name__})") from None


@contextmanager
def xml_reply(content: bytes) -> Iterator[Element]:
    """The same for arXiv, which at times throttles with two words and the status 200."""
    if content.startswith(b"Rate exceeded"):
        raise ThrottledError("is throttling us: it answered Rate exceeded")
    try:
        yield ElementTree.fromstring(content.translate(CONTROL_CODES_AS_SPACES))
    except (ParseError, ValueError, LookupError) as error:
        raise PassingFaultError(f"sent an unreadable reply ({error})") from None
