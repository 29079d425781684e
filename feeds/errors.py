"""How a request can fail. A `FetchError` ends its feed's fetch, and a passing fault is retried."""

from ..home.errors import PaperhouseError


class FetchError(PaperhouseError):
    pass


class BadRequestError(FetchError):
    """The service does not understand the query, or no longer knows the position."""


class ExpiredPositionError(BadRequestError):
    """The service says that the position, and nothing else, is at fault."""


class DeniedError(FetchError):
    """The service wants a login, or a newer one."""


class PassingFaultError(Exception):
    def __init__(self, message: str, wait_seconds: float = 0) -> None:
        super().__init__(message)
        self.wait_seconds = wait_seconds


class ThrottledError(PassingFaultError):
    pass
