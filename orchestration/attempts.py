"""When unattended work is tried: at once if it is new, and ever more rarely if it keeps failing."""

import time
from dataclasses import dataclass

from pydantic import BaseModel

from ..home.admission import Admission
from ..home.digests import digest
from ..home.layout import Home
from ..home.settings import load_settings
from ..home.sources import watched_sources
from ..warehouse.provenance import Published, last_published
from .pending import fingerprints, pending_work

FIRST_WAIT_SECONDS = 60
LONGEST_WAIT_SECONDS = 6 * 3600


@dataclass(frozen=True)
class PendingWork:
    """`signature` changes whenever there is something that an earlier run has not met."""

    reasons: list[str]
    signature: str

    def __str__(self) -> str:
        return "; ".join(self.reasons)


def look_for_work(
    home: Home, published: Published | None = None, *, settled_only: bool = True
) -> PendingWork:
    settings, published = load_settings(home), published or last_published(home)
    sources = watched_sources(home, settings, settled_only=settled_only)
    waiting = (
        [str(each.path) for each in filter(Admission(home).is_new, sources)] if sources else []
    )
    reasons = ["new files are waiting"] * bool(waiting) + pending_work(home, settings, published)
    if not reasons:
        return PendingWork(reasons, "")
    # A run that fails moves the lake on, which is no reason to try again at once.
    inputs = fingerprints(home, settings) | {"lake": ""}
    return PendingWork(reasons, digest(waiting, inputs, published.next_due_at))


class BackOff(BaseModel):
    wait_seconds: float = 0
    not_before: float = 0

    def is_due(self) -> bool:
        return time.time() >= self.not_before

    def note(self, *, has_failed: bool) -> None:
        longer = min(max(FIRST_WAIT_SECONDS, 2 * self.wait_seconds), LONGEST_WAIT_SECONDS)
        self.wait_seconds = longer if has_failed else 0
        self.not_before = time.time() + longer if has_failed else 0


class Attempts(BaseModel):
    """What the sensor remembers from one look to the next."""

    signature: str = ""
    runs: BackOff = BackOff()
    alerts: BackOff = BackOff()

    def may_start(self, work: PendingWork) -> bool:
        """Whether to start a run now. It counts as failed for as long as its work is pending."""
        if work.signature != self.signature:
            self.signature, self.runs = work.signature, BackOff()
        if is_due := self.runs.is_due():
            self.runs.note(has_failed=True)
        return is_due
