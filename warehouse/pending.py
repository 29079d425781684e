"""Pending work: what the home holds and the published warehouse does not."""

from dataclasses import dataclass, field

from .access import open_published
from .errors import PaperhouseError
from .history import read_runs
from .home import Home
from .provenance import fingerprints, read_provenance
from .settings import Settings
from .statements import statement

REASONS = {
    "journal": "files were added or forgotten",
    "settings": "the settings changed",
    "corrections": "the corrections changed",
    "views": "your views changed",
    "state": "there is new history to publish",
    "tables": "paperhouse was upgraded",
    "catalog": "paperhouse was upgraded",
    "extractor": "the extractor was upgraded",
}


@dataclass(frozen=True)
class Published:
    """What the last publish knew. Empty if there is none, or if it does not open."""

    provenance: dict[str, str] = field(default_factory=dict)
    refused_files: frozenset[str] = frozenset()

    @property
    def journal_length(self) -> int:
        return int(self.provenance.get("journal", 0))


def last_published(home: Home) -> Published:
    try:
        db = open_published(home)
    except PaperhouseError:
        return Published()
    with db:
        provenance = read_provenance(db)
        refused = db.execute(statement("status/refused_files")).fetchall() if provenance else []
    return Published(provenance, frozenset(file_id for (file_id,) in refused))


def pending_work(home: Home, settings: Settings, published: Published | None = None) -> list[str]:
    """Why a run is due, in plain words; empty when the warehouse is up to date."""
    provenance = (published or last_published(home)).provenance
    if not provenance:
        return ["nothing is published yet"]
    now = fingerprints(home, settings)
    reasons = [reason for name, reason in REASONS.items() if provenance.get(name) != now[name]]
    if home.rebuild_request.exists():
        reasons.append("a rebuild was asked for")
    if any(run.status != "succeeded" for run in read_runs(home)[-1:]):
        reasons.append("the last run did not finish")
    return list(dict.fromkeys(reasons))
