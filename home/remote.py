"""Read and write files on the web and in S3, through fsspec.

The libraries' errors quote whole addresses, so each is put into our own words.
"""

import os
from base64 import b64encode
from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy
from dataclasses import dataclass, replace
from functools import cached_property
from http import HTTPStatus
from pathlib import Path
from ssl import SSLError
from typing import Any
from urllib.parse import quote, unquote

import aiohttp
import fsspec

from .addresses import Address
from .archive import UnreadableError
from .errors import PaperhouseError
from .outbound import unlogged_requests

# arXiv's whole snapshot has five.
MOST_GIGABYTES = 16
SILENT_SECONDS = 60
NO_S3 = "s3:// addresses need the extra `s3`. In the clone, run `pip install '.[s3]'`."

Details = dict[str, Any]


@dataclass
class Remote:
    """What cannot be reached raises `UnreadableError`."""

    address: Address

    def __post_init__(self) -> None:
        if self.address.scheme not in ("https", "http", "s3"):
            raise PaperhouseError(f"{self.address} is neither an https:// nor an s3:// address.")

    def at(self, address: Address) -> "Remote":
        """Another file on the same connection."""
        other = copy(self)
        other.address = address
        return other

    def files(self) -> list[tuple[Address, Details]]:
        """The file itself, or those under a folder of a bucket."""
        with _plain_errors():
            details = self._system.info(self._target)
            if details["type"] == "file":
                return [(self.address, details)]
            found = sorted(self._system.find(self._target, detail=True).items())
        files = ((key, each) for key, each in found if not key.endswith("/"))
        return [(replace(self.address, place=key, query=""), each) for key, each in files]

    def chunks(self, details: Details, size: int) -> Iterator[bytes]:
        """A server may give no size, or a false one, so what comes is counted too."""
        _refuse_too_large(details.get("size") or 0)
        # A block size of 0 makes one request of it, which every web server can answer.
        streaming = {"cache_type": "none"} if self._is_s3 else {"block_size": 0}
        with (
            _plain_errors(),
            self._system.open(self._target, "rb", size=details.get("size"), **streaming) as stream,
        ):
            total = 0
            while chunk := stream.read(size):
                _refuse_too_large(total := total + len(chunk))
                yield chunk

    def upload(self, path: Path) -> None:
        """To a web address as one PUT, which is what a signed address for uploads expects."""
        with _plain_errors():
            if self._is_s3:
                self._system.put_file(str(path), self._target)
            else:
                headers = {"Content-Length": str(path.stat().st_size)}
                self._system.put_file(
                    str(path),
                    self._target,
                    method="put",
                    headers=headers,
                    skip_auto_headers=["Content-Type"],
                )

    @property
    def _is_s3(self) -> bool:
        return self.address.scheme == "s3"

    @property
    def _target(self) -> str:
        if self._is_s3:
            return self.address.place + self.address.query
        # What is escaped already stays so, since a signature covers the very spelling.
        return quote(f"{self.address}{self.address.query}", safe="%/:=&?~#+!$,;'@()*[]")

    @cached_property
    def _system(self) -> Any:
        name, _, password = map(unquote, self.address.user.partition(":"))
        return _s3(name, password) if self._is_s3 else _web(name, password)


def _web(name: str, password: str) -> Any:
    login = b64encode(f"{name}:{password}".encode()).decode()
    client = {
        "headers": {"Authorization": f"Basic {login}"} if name or password else {},
        "timeout": aiohttp.ClientTimeout(sock_connect=SILENT_SECONDS, sock_read=SILENT_SECONDS),
        "trust_env": True,
        # A redirect often leads to a signed address.
        "requote_redirect_url": False,
    }
    return fsspec.filesystem("https", client_kwargs=client, encoded=True)


def _s3(key: str, secret: str) -> Any:
    try:
        import botocore.session
        from s3fs import S3FileSystem
    except ImportError:
        raise PaperhouseError(NO_S3) from None
    # Without credentials, botocore would ask EC2's metadata service for some, on any machine.
    os.environ.setdefault("AWS_EC2_METADATA_DISABLED", "true")
    is_public = not key and botocore.session.get_session().get_credentials() is None
    return S3FileSystem(
        anon=is_public,
        key=key or None,
        secret=secret or None,
        use_listings_cache=False,
        skip_instance_cache=True,
    )


def _refuse_too_large(size: int) -> None:
    if size > MOST_GIGABYTES * 2**30:
        raise UnreadableError(
            f"it has more than {MOST_GIGABYTES} GB, the limit for a remote file. Download it first"
        )


@contextmanager
def _plain_errors() -> Iterator[None]:
    try:
        with unlogged_requests():
            yield
    except (PaperhouseError, UnreadableError):
        raise
    except Exception as error:
        raise UnreadableError(_cause(error)) from None


def _cause(error: BaseException) -> str:
    # fsspec calls every failure of a web server a missing file.
    if isinstance(error, FileNotFoundError) and isinstance(
        error.__cause__, OSError | aiohttp.ClientError | ValueError
    ):
        error = error.__cause__
    match error:
        case aiohttp.ClientResponseError(status=status) if status in list(HTTPStatus):
            return f"the server answers {status} {HTTPStatus(status).phrase}"
        case FileNotFoundError():
            return "there is no such file or bucket. Check the address"
        case PermissionError():
            return "access is denied. Check the credentials"
        case SSLError():
            return "the server's certificate is not trusted, or it does not speak TLS"
        case TimeoutError():
            return f"the server is silent for {SILENT_SECONDS} s"
        case aiohttp.ClientPayloadError():
            return "the download broke off"
        case aiohttp.ClientConnectionError():
            return "the server cannot be reached"
    # By its name, since botocore is an extra.
    if type(error).__name__ == "EndpointConnectionError":
        return "the S3 server cannot be reached. Check the network, and AWS_ENDPOINT_URL"
    return f"the request fails with {type(error).__name__}"
