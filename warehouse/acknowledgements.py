"""Who has seen a problem. It then no longer counts against `paperhouse status`."""

from dataclasses import asdict, dataclass
from datetime import datetime

from filelock import FileLock

from .durable import append_to_log, read_log
from .errors import PaperhouseError
from .history import now
from .home import Home
from .problems import find_problems

LOG = "acknowledgements.jsonl"


@dataclass(frozen=True)
class Acknowledgement:
    incident_id: str
    acknowledged_at: datetime
    note: str | None


def acknowledge(home: Home, incident_id: str, note: str | None = None) -> Acknowledgement:
    """Acknowledge an incident, or any other problem that `status` lists. It waits for no run."""
    if incident_id not in {problem.id for problem in find_problems(home).problems}:
        raise PaperhouseError(
            f"Nothing has the id {incident_id}. `paperhouse status` lists what is open."
        )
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
