"""What the feeds, the webhook and remote files need of HTTP."""

import logging
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime

CLIENTS = ("httpx", "httpcore", "fsspec", "s3fs", "botocore", "aiobotocore")


@contextmanager
def unlogged_requests() -> Iterator[None]:
    """These libraries log addresses and headers, and either may hold a secret."""
    levels = {logger: logger.level for logger in map(logging.getLogger, CLIENTS)}
    for logger in levels:
        logger.setLevel(logging.WARNING)
    try:
        yield
    finally:
        for logger, level in levels.items():
            logger.setLevel(level)


def retry_after(headers: Mapping[str, str]) -> float:
    """How many seconds a reply asks to wait. The header holds seconds or a date."""
    text = headers.get("Retry-After", "0")
    with suppress(ValueError):
        return max(0, float(text))
    with suppress(ValueError, TypeError):
        return max(0, (parsedate_to_datetime(text) - datetime.now(UTC)).total_seconds())
    return 0
