"""Pending work: what the home holds and the published warehouse does not."""

from dataclasses import dataclass, field
from datetime import datetime

from ..home.errors import PaperhouseError
from ..home.history import now, read_runs
from ..home.layout import Home
from ..home.settings import Settings
from .access import open_published
from .provenance import fingerprints, program_fingerprints, read_provenance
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
    next_due_at: datetime | None = None
    papers: int = 0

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
        is_current = provenance.get("tables") == program_fingerprints()["tables"]
        due = db.execute(statement("status/next_due")).fetchall()[0][0] if is_current else None
        papers = len(db.table("core.papers")) if provenance else 0
    return Published(provenance, frozenset(file_id for (file_id,) in refused), due, papers)


def pending_work(home: Home, settings: Settings, published: Published | None = None) -> list[str]:
    """Why a run is due, in plain words; empty when the warehouse is up to date."""
    published = published or last_published(home)
    provenance = published.provenance
    if not provenance:
        return ["nothing is published yet"]
    held = fingerprints(home, settings)
    reasons = [reason for name, reason in REASONS.items() if provenance.get(name) != held[name]]
    if published.next_due_at and published.next_due_at <= datetime.fromisoformat(now()):
        reasons.append("a declared feed has fallen due")
    if home.rebuild_request.exists():
        reasons.append("a rebuild was asked for")
    if any(run.status != "succeeded" for run in read_runs(home)[-1:]):
        reasons.append("the last run did not finish")
    return list(dict.fromkeys(reasons))
