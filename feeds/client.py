"""Requests to one service: at its pace, retried when the fault may pass, and with no key shown."""

import logging
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from importlib.metadata import version
from pathlib import Path
from typing import Self, TypeVar
from urllib.parse import quote_plus

import httpx
import tenacity

from ..home.errors import PaperhouseError

Parsed = TypeVar("Parsed")

ATTEMPTS = 6
FIRST_WAIT_SECONDS = 1.0
# A service that asks for more patience than this is out of allowance, and the next fetch resumes.
LONGEST_WAIT_SECONDS = 300
TIMEOUT = httpx.Timeout(120, connect=15)
LONGEST_QUOTE = 300


class FetchError(PaperhouseError):
    pass


class BadRequestError(FetchError):
    """The service does not understand the query, or no longer knows the cursor."""


class PassingFaultError(Exception):
    def __init__(self, message: str, wait_seconds: float = 0) -> None:
        super().__init__(message)
        self.wait_seconds = wait_seconds


class Client:
    """`pace_file` keeps the time of the last request, so that the pace spans processes."""

    def __init__(self, url: str, pause_seconds: float, pace_file: Path, key: str | None) -> None:
        self.key = key
        self._url = url
        self._pause_seconds = pause_seconds
        self._pace_file = pace_file
        agent = {"User-Agent": f"paperhouse/{version('paperhouse')}"}
        self._http = httpx.Client(timeout=TIMEOUT, headers=agent, follow_redirects=True)

    def __enter__(self) -> Self:
        # httpx logs each address, and OpenAlex takes its key there.
        logging.getLogger("httpx").addFilter(self._hide_key_in_log)
        return self

    def __exit__(self, *_: object) -> None:
        logging.getLogger("httpx").removeFilter(self._hide_key_in_log)
        self._http.close()

    def get(
        self,
        parameters: Mapping[str, str | int],
        parse: Callable[[bytes], Parsed],
        headers: Mapping[str, str] | None = None,
    ) -> Parsed:
        """`parse` raises `PassingFaultError` for a reply that should be asked for again."""
        retrying = tenacity.Retrying(
            retry=tenacity.retry_if_exception_type(PassingFaultError),
            stop=tenacity.stop_after_attempt(ATTEMPTS),
            wait=_wait,
            reraise=True,
        )
        try:
            return retrying(lambda: parse(self._request(parameters, headers)))
        except PassingFaultError as fault:
            raise FetchError(f"{self._url} {fault} in {ATTEMPTS} attempts.") from None

    def _request(
        self, parameters: Mapping[str, str | int], headers: Mapping[str, str] | None
    ) -> bytes:
        with suppress(FileNotFoundError):
            since_last = max(0, time.time() - self._pace_file.stat().st_mtime)
            time.sleep(max(0, self._pause_seconds - since_last))
        try:
            reply = self._http.get(self._url, params=parameters, headers=headers)
        except httpx.InvalidURL as error:
            raise FetchError(f"{self._url} is not an address: {error}.") from None
        except httpx.HTTPError as error:
            cause = self._hide_key(str(error)) or type(error).__name__
            raise PassingFaultError(f"could not be reached ({cause})") from None
        finally:
            self._pace_file.touch()
        if reply.is_success:
            # A reply that repeats the request must not bring the key into the archive.
            return reply.content.replace(self.key.encode(), b"***") if self.key else reply.content

        answer = f"answered {reply.status_code} {reply.reason_phrase}"
        if reply.status_code in (408, 429) or reply.is_server_error:
            wait = _retry_after(reply)
            if wait > LONGEST_WAIT_SECONDS:
                raise FetchError(f"{self._url} {answer}, and asks to wait {wait / 60:.0f} minutes.")
            raise PassingFaultError(answer, wait)
        detail = " ".join(self._hide_key(reply.text).split())[:LONGEST_QUOTE]
        refusal = BadRequestError if reply.status_code == 400 else FetchError
        raise refusal(f"{self._url} {answer}{f': {detail}' if detail else '.'}")

    def _hide_key(self, text: str) -> str:
        if not self.key:
            return text
        return text.replace(self.key, "***").replace(quote_plus(self.key), "***")

    def _hide_key_in_log(self, record: logging.LogRecord) -> bool:
        record.msg, record.args = self._hide_key(record.getMessage()), None
        return True


def _wait(state: tenacity.RetryCallState) -> float:
    fault = state.outcome and state.outcome.exception()
    asked = fault.wait_seconds if isinstance(fault, PassingFaultError) else 0
    return max(asked, FIRST_WAIT_SECONDS * 2.0 ** (state.attempt_number - 1))


def _retry_after(reply: httpx.Response) -> float:
    """The header holds seconds or a date."""
    text = reply.headers.get("Retry-After", "0")
    with suppress(ValueError):
        return float(text)
    with suppress(ValueError, TypeError):
        return float((parsedate_to_datetime(text) - datetime.now(UTC)).total_seconds())
    return 0
