"""Who has seen a problem. It then no longer counts against `paperhouse status`."""

from dataclasses import asdict, dataclass
from datetime import datetime

from filelock import FileLock

from .durable import append_to_log, read_log
from .history import now
from .layout import Home

LOG = "acknowledgements.jsonl"


@dataclass(frozen=True)
class Acknowledgement:
    incident_id: str
    acknowledged_at: datetime
    note: str | None


def log_acknowledgement(
    home: Home, incident_id: str, note: str | None, replaces: str | None = None
) -> Acknowledgement:
    """An earlier note stays before the new one, unless it is the one that this `replaces`."""
    with _lock(home):
        earlier = read_acknowledgements(home).get(incident_id)
        kept = earlier.note if earlier and earlier.note != replaces else None
        notes = " · ".join(dict.fromkeys(filter(None, (kept, note))))
        entry = Acknowledgement(incident_id, datetime.fromisoformat(now()), notes or None)
        append_to_log(home.state / LOG, [asdict(entry)])
    return entry


def withdraw_acknowledgement(home: Home, incident_id: str) -> None:
    entry = {"incident_id": incident_id, "acknowledged_at": now(), "note": None}
    with _lock(home):
        append_to_log(home.state / LOG, [entry | {"is_withdrawn": True}])


def read_acknowledgements(home: Home) -> dict[str, Acknowledgement]:
    """The acknowledgement that stands for each id, whether or not a run has published it yet."""
    latest = {entry["incident_id"]: entry for entry in read_log(home.state / LOG)}
    return {
        each: Acknowledgement(each, datetime.fromisoformat(entry["acknowledged_at"]), entry["note"])
        for each, entry in latest.items()
        if not entry.get("is_withdrawn")
    }


def _lock(home: Home) -> FileLock:
    return FileLock(home.root / ".acknowledgements.lock")
