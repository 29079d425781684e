"""The files that an address stands for."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from email.utils import parsedate_to_datetime
from pathlib import Path
from typing import Any

from .addresses import Address
from .archive import UnreadableError
from .digests import digest
from .remote import Details, Remote
from .sources import TEMPORARY, Source

# Each read of S3 is a request of its own.
CHUNK_BYTES = 16 * 2**20


@dataclass(frozen=True)
class RemoteSource(Source):
    """`path` is the address without its scheme and credentials."""

    remote: Remote
    details: Details = field(repr=False)
    problem: str | None = None

    @property
    def key(self) -> str:
        return digest(str(self.remote.address), self.remote.address.query)

    def signature(self) -> list[Any] | None:
        """Without an ETag or a date, only its bytes can tell that a file is the same."""
        marks = [self.details.get("ETag"), self._modified()]
        return [self.details.get("size"), *marks] if any(marks) else None

    def chunks(self) -> Iterator[bytes]:
        try:
            if self.problem:
                raise UnreadableError(self.problem)
            yield from self.remote.chunks(self.details, CHUNK_BYTES)
        except UnreadableError as error:
            raise UnreadableError(f"{self.remote.address} cannot be read: {error}.") from None

    def _modified(self) -> float | None:
        when = self.details.get("LastModified") or self.details.get("Last-Modified")
        with suppress(ValueError):
            when = parsedate_to_datetime(when) if isinstance(when, str) else when
        return when.timestamp() if isinstance(when, datetime) else None


def remote_sources(address: Address, feed: str | None) -> Iterator[RemoteSource]:
    """What cannot be reached is a source too, so that it is refused by name."""
    remote, problem = Remote(address), None
    try:
        files = remote.files()
    except UnreadableError as error:
        files, problem = [(address, {})], str(error)
    for each, details in files:
        below = each.path.parts[len(address.path.parts) :]
        if not any(map(TEMPORARY.search, below)):
            folder = each.path.parent.name or each.name
            yield RemoteSource(Path(each.path), feed or folder, remote.at(each), details, problem)
