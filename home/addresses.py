"""A remote file's address, which is never shown with its credentials."""

import os
import re
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from urllib.parse import unquote

# A password may hold a bare / as AWS's secrets do, but a port is no password.
USER = r"[^/?#]*|[^/?#:@\[]*:(?!\d+[/?#])[^@]*"
ADDRESS = re.compile(
    rf"(?P<scheme>[a-z][a-z\d+]+)://(?:(?P<user>{USER})@)?(?P<place>[^?#]*)(?P<query>.*)",
    re.IGNORECASE | re.DOTALL,
)


@dataclass(frozen=True)
class Address:
    scheme: str
    # The host or bucket, and the path.
    place: str
    user: str = field(repr=False)
    # With its ?. A signed address has its secret here.
    query: str = field(repr=False)

    def __str__(self) -> str:
        return f"{self.scheme}://{self.place}"

    @property
    def path(self) -> PurePosixPath:
        return PurePosixPath(self.place if self.scheme == "s3" else unquote(self.place))

    @property
    def name(self) -> str:
        return self.path.name

    @property
    def suffix(self) -> str:
        return self.path.suffix


Location = Path | Address


def locate(given: str | os.PathLike[str]) -> Location:
    """An address needs its text: a `Path` has already made one slash of its two."""
    if found := ADDRESS.fullmatch(os.fspath(given)):
        return Address(found["scheme"].lower(), found["place"], found["user"] or "", found["query"])
    return Path(given)
