"""Since when each feed has been in the settings, so that one which never sends can be missed."""

from collections.abc import Collection
from datetime import date

from .durable import append_to_log, read_log
from .layout import Home


def declared_since(home: Home, feeds: Collection[str], today: date) -> dict[str, date]:
    """The day on which a run first saw each feed declared. Needs the home's lock."""
    log = home.state / "declarations.jsonl"
    known = {entry["feed"]: date.fromisoformat(entry["since"]) for entry in read_log(log)}
    append_to_log(log, ({"feed": feed, "since": today} for feed in feeds if feed not in known))
    return {feed: known.get(feed, today) for feed in feeds}
