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


def log_acknowledgement(home: Home, incident_id: str, note: str | None) -> Acknowledgement:
    entry = Acknowledgement(incident_id, datetime.fromisoformat(now()), note or None)
    with FileLock(home.root / ".acknowledgements.lock"):
        append_to_log(home.state / LOG, [asdict(entry)])
    return entry


def read_acknowledgements(home: Home) -> dict[str, Acknowledgement]:
    """The latest acknowledgement for each id, whether or not a run has published it yet."""
    return {
        entry["incident_id"]: Acknowledgement(
            entry["incident_id"], datetime.fromisoformat(entry["acknowledged_at"]), entry["note"]
        )
        for entry in read_log(home.state / LOG)
    }
