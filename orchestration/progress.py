"""How a run tells whoever started it what it is doing."""

from contextvars import ContextVar


class Progress:
    """Says nothing. A front overrides what it can show."""

    def say(self, message: str) -> None:
        """Something that the user should read."""

    def step(self, name: str) -> None:
        """A step has begun."""

    def advance(self, done: int, total: int) -> None:
        """The current step has got this far."""


# The job runs in its caller's process, and this reaches it without becoming Dagster run config.
current_progress: ContextVar[Progress] = ContextVar("progress", default=Progress())  # noqa: B039
