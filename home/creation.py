"""A home for commands that need its folders, and not its lock."""

from .layout import Home
from .lock import writing
from .migrations import stored_version


def create_home(home: Home) -> None:
    """Lay out a new home, without waiting for a run in one that exists."""
    if not stored_version(home):
        with writing(home):
            pass
