"""Post a message to the webhook. No error has its address, which is a secret."""

import json

import httpx
import tenacity

from ..home.outbound import retry_after, unlogged_requests
from .messages import Body

TIMEOUT_SECONDS = 10
ATTEMPTS = 3
FIRST_WAIT_SECONDS = 0.5
# A run waits for its alerts, so a longer wait is left to a later run.
LONGEST_WAIT_SECONDS = 5


class DeliveryError(Exception):
    def __init__(self, message: str, wait_seconds: float = 0) -> None:
        super().__init__(message)
        self.wait_seconds = wait_seconds


class RejectedError(DeliveryError):
    """The webhook finds fault with the message, so sending the same again would not help."""


def post(url: str, body: Body) -> None:
    tenacity.Retrying(
        retry=tenacity.retry_if_exception(lambda error: type(error) is DeliveryError),
        stop=lambda state: (
            state.attempt_number >= ATTEMPTS or state.upcoming_sleep > LONGEST_WAIT_SECONDS
        ),
        wait=_wait,
        reraise=True,
    )(_post_once, url, body)


def _post_once(url: str, body: Body) -> None:
    # A file's name may not be Unicode. httpx's own JSON fails on it, as do strict receivers.
    content = json.dumps(body, ensure_ascii=False).encode(errors="replace")
    headers = {"Content-Type": "application/json"}
    try:
        with unlogged_requests():
            reply = httpx.post(url, content=content, headers=headers, timeout=TIMEOUT_SECONDS)
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        raise DeliveryError(f"the webhook cannot be reached ({type(error).__name__}).") from None
    answer = f"the webhook answered {reply.status_code} {reply.reason_phrase}."
    if reply.status_code in (400, 413, 422):
        raise RejectedError(answer)
    if not reply.is_success:
        raise DeliveryError(answer, retry_after(reply.headers))


def _wait(state: tenacity.RetryCallState) -> float:
    error = state.outcome and state.outcome.exception()
    assert isinstance(error, DeliveryError)
    return max(error.wait_seconds, FIRST_WAIT_SECONDS * 2.0 ** (state.attempt_number - 1))
