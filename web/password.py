"""Check a password, and make whoever keeps getting it wrong wait."""

import hashlib
import math
import secrets
import time
from collections.abc import Callable

from fastapi import HTTPException

FREE_ATTEMPTS = 5
LONGEST_WAIT_SECONDS = 300
FORGOTTEN_AFTER_SECONDS = 3_600
MOST_CLIENTS = 10_000


class Password:
    """Only the event loop calls it, so that attempts are counted one at a time."""

    def __init__(self, password: str, clock: Callable[[], float] = time.monotonic) -> None:
        # Digests have one length, so a comparison's time does not tell the password's.
        self._digest = hashlib.sha256(password.encode(errors="surrogateescape")).digest()
        self._clock = clock
        self._failures: dict[str, tuple[int, float]] = {}

    def check(self, attempt: bytes, client: str) -> None:
        """During a wait the right password is refused too, or guessing could go on."""
        now = self._clock()
        failures, last_at = self._failures.get(client, (0, now))
        if now - last_at > FORGOTTEN_AFTER_SECONDS:
            failures = 0
        if (left := math.ceil(last_at + _wait_after(failures) - now)) > 0:
            message = f"Too many wrong passwords. Try again in {left} s."
            raise HTTPException(429, message, {"Retry-After": str(left)})
        if secrets.compare_digest(hashlib.sha256(attempt.strip()).digest(), self._digest):
            return
        self._failures.pop(client, None)
        self._failures[client] = (failures + 1, now)
        if len(self._failures) > MOST_CLIENTS:
            del self._failures[next(iter(self._failures))]
        raise HTTPException(401, "That is not the password.")


def _wait_after(failures: int) -> int:
    if failures < FREE_ATTEMPTS:
        return 0
    return min(2 << (failures - FREE_ATTEMPTS), LONGEST_WAIT_SECONDS)
