"""Requests to one service: at its pace, retried when the fault may pass, with no secret shown."""

import os
import time
from collections.abc import Callable, Collection
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import quote_plus
from xml.etree.ElementTree import ParseError

import httpx
import tenacity
from defusedxml import ElementTree

from ..home.outbound import retry_after, unlogged_requests
from .errors import BadRequestError, DeniedError, FetchError, PassingFaultError, ThrottledError

Parsed = TypeVar("Parsed")

ATTEMPTS = 6
FIRST_WAIT_SECONDS = 1.0
THROTTLED_WAIT_FACTOR = 3
# A service that asks for more patience than this is out of allowance, and the next fetch resumes.
LONGEST_WAIT_SECONDS = 300
TIMEOUT = httpx.Timeout(120, connect=15)
LONGEST_QUOTE = 300
REFUSALS = {400: BadRequestError, 401: DeniedError, 403: DeniedError}


class Client:
    """One serves all the feeds of a service, which so share its login and its throttling.

    `pace_file` keeps the time of the last request, so that the pace spans processes.
    """

    def __init__(
        self, base_url: str, pause_seconds: float, pace_file: Path, throttles_with: Collection[int]
    ) -> None:
        self.base_url = base_url
        self.token: str | None = None
        self._pause_seconds = pause_seconds
        self._pace_file = pace_file
        self._throttles_with = {429, *throttles_with}
        self._gave_up: FetchError | None = None
        self._secrets: set[str] = set()
        agent = {"User-Agent": f"paperhouse/{version('paperhouse')}"}
        self._http = httpx.Client(timeout=TIMEOUT, headers=agent)

    def close(self) -> None:
        self._http.close()

    def secret(self, variable: str) -> str:
        """An environment variable's value, which no message will show from now on."""
        return self.conceal(os.environ.get(variable, "").strip())

    def conceal(self, secret: str) -> str:
        if secret:
            self._secrets |= {secret, quote_plus(secret), ascii(secret)[1:-1]}
        return secret

    def request(
        self, address: str, parse: Callable[[bytes], Parsed], method: str = "GET", **options: Any
    ) -> Parsed:
        """`parse` raises `PassingFaultError` for a reply that should be asked for again."""
        if self._gave_up:
            raise self._gave_up
        try:
            url = httpx.URL(address)
        except httpx.InvalidURL:
            raise FetchError("The base URL is not an address.") from None
        self.conceal(url.password)
        retrying = tenacity.Retrying(
            retry=tenacity.retry_if_exception_type(PassingFaultError),
            stop=lambda state: (
                state.attempt_number >= ATTEMPTS or state.upcoming_sleep > LONGEST_WAIT_SECONDS
            ),
            wait=_wait,
            reraise=True,
        )
        try:
            return retrying(lambda: parse(self._send(method, url, options)))
        except PassingFaultError as fault:
            if fault.wait_seconds > LONGEST_WAIT_SECONDS:
                ending = f", and asks to wait {fault.wait_seconds / 60:.0f} minutes."
            else:
                ending = f" in {ATTEMPTS} attempts."
            refusal = self.give_up if isinstance(fault, ThrottledError) else FetchError
            raise refusal(f"{_shown(url)} {fault}{ending}") from None

    def give_up(self, reason: str) -> FetchError:
        """The error that every further request ends in, where asking again would do harm."""
        self._gave_up = FetchError(reason)
        return self._gave_up

    def _send(self, method: str, url: httpx.URL, options: dict[str, Any]) -> bytes:
        with suppress(FileNotFoundError):
            since_last = max(0, time.time() - self._pace_file.stat().st_mtime)
            time.sleep(max(0, self._pause_seconds - since_last))
        headers = {b"Authorization": f"Bearer {self.token}".encode()} if self.token else None
        try:
            with unlogged_requests():
                # A redirected POST would take its password along to any host.
                reply = self._http.request(
                    method, url, headers=headers, follow_redirects=method == "GET", **options
                )
        except httpx.InvalidURL as error:
            raise FetchError(f"The query does not fit in an address: {error}.") from None
        except httpx.HTTPError as error:
            cause = self._quote(str(error)) or type(error).__name__
            raise PassingFaultError(f"could not be reached ({cause})") from None
        finally:
            self._pace_file.touch()
        if reply.is_success:
            return reply.content

        answer = f"answered {reply.status_code} {reply.reason_phrase}"
        if reason := self._quote(_reason(reply)):
            answer += f" ({reason})"
        if reply.status_code in self._throttles_with:
            raise ThrottledError(f"is throttling us: it {answer}", retry_after(reply.headers))
        if reply.status_code == 408 or reply.is_server_error:
            raise PassingFaultError(answer, retry_after(reply.headers))
        raise REFUSALS.get(reply.status_code, FetchError)(f"{_shown(url)} {answer}.")

    def _quote(self, text: str) -> str:
        for secret in sorted(self._secrets, key=len, reverse=True):
            text = text.replace(secret, "***")
        return " ".join(text.split())[:LONGEST_QUOTE].rstrip(".")


def _shown(url: httpx.URL) -> httpx.URL:
    return url.copy_with(userinfo=b"", query=None)


def _reason(reply: httpx.Response) -> str:
    """OpenReview and OpenAlex explain an error in JSON, and arXiv in an Atom entry."""
    with suppress(ValueError, LookupError, TypeError):
        return str(reply.json()["message"])
    with suppress(ParseError, ValueError):
        return ElementTree.fromstring(reply.content).findtext("{*}entry/{*}summary") or reply.text
    return reply.text


def _wait(state: tenacity.RetryCallState) -> float:
    fault = state.outcome and state.outcome.exception()
    assert isinstance(fault, PassingFaultError)
    backoff = FIRST_WAIT_SECONDS * 2.0 ** (state.attempt_number - 1)
    if isinstance(fault, ThrottledError):
        backoff *= THROTTLED_WAIT_FACTOR
    return max(fault.wait_seconds, backoff)
