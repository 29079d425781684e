"""The fetch that a scheduled run starts with."""

from collections.abc import Callable

from ..home.admission import Admission
from ..home.errors import PaperhouseError
from ..home.layout import Home
from ..home.lock import writing
from ..home.settings import load_settings
from ..home.sources import Source


def fetch_declared(home: Home, warn: Callable[[str], None]) -> None:
    """Fetch the feeds in the settings, and admit their files, which are whole once they appear."""
    # Late, because most runs fetch nothing.
    from .fetching import fetch_feeds, fetched_feeds

    try:
        settings = load_settings(home)
    except PaperhouseError:
        # The run that follows fails on them, and so records it.
        return
    fetch_results = fetch_feeds(home, fetched_feeds(settings), settings.schedule.timezone)
    with writing(home):
        admission = Admission(home)
        for fetched in fetch_results:
            admission.admit_watched(Source(path, fetched.feed) for path in fetched.files)
            if fetched.error:
                warn(f"{fetched.feed}: {fetched.error}")
