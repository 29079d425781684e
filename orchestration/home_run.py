"""A Dagster run's hold on a home: its lock, its lake, its workers, and its row in the history."""

import logging
from contextlib import ExitStack
from functools import cached_property
from typing import Any

from ..alerts.sending import send_alerts
from ..expectations.check import Check
from ..expectations.user_suites import BrokenSuiteError
from ..home.errors import PaperhouseError, describe_fault
from ..home.history import PAUSED, Run, find_run, log_run
from ..home.lake import Lake
from ..home.layout import Home
from ..home.lock import writing
from ..home.settings import Settings, load_settings
from ..warehouse.integrity import require_whole_journal
from ..warehouse.publishing import publish_failure
from .cluster import Workers, open_workers
from .pending import checks_of
from .progress import current_progress

log = logging.getLogger(__name__)


class HomeRun:
    """It lasts for all steps in one process, and for one step under the multiprocess executor.

    Nothing is acquired until a step asks for it.
    """

    def __init__(self, home: Home, run_id: str, cluster: str | None) -> None:
        self.home, self.run_id, self._cluster = home, run_id, cluster
        self.record: Run | None = None
        self.audits: list[dict[str, Any]] = []
        self.failure: str | None = None
        self.has_ended = self.is_interrupted = False
        self._held = ExitStack()

    @cached_property
    def lake(self) -> Lake:
        require_whole_journal(self.home)
        self._held.enter_context(writing(self.home, current_progress.get().say))
        lake = Lake(self.home)
        lake.drop_damaged_assets()
        return lake

    @cached_property
    def settings(self) -> Settings:
        return load_settings(self.home)

    @cached_property
    def checks(self) -> list[Check]:
        return checks_of(self.home, self.settings)

    @cached_property
    def workers(self) -> Workers:
        address = self._cluster or self.settings.cluster
        return self._held.enter_context(open_workers(address, self.home))

    def begin(self) -> Run:
        """A run enters the history when it first finds work."""
        if not self.record:
            self.record = find_run(self.home, self.run_id) or Run(self.run_id)
            if not self.record.finished_at:
                self.record.status = "interrupted"
                log_run(self.home, self.record)
        return self.record

    def check_results(self) -> list[dict[str, Any]]:
        """Of every check in force, on the rows that are not yet published."""
        manifest = self.lake.manifest
        works = (state.work for state in manifest.assets.values())
        tally = {
            k: v for work in works if work.at > manifest.published for k, v in work.tally.items()
        }
        return [each.result(*tally.get(each.name, (0, 0))) for each in self.checks] + self.audits

    def note_steps(self) -> None:
        states = sorted(self.lake.manifest.assets.items(), key=lambda item: item[1].work.at)
        self.begin().seconds_by_step = {
            name: state.work.seconds for name, state in states if state.work.run_id == self.run_id
        }

    def fail(self, error: BaseException) -> str:
        """Publish the failure beside the last good data, and return its message."""
        if not self.failure:
            log.error("Run %s failed", self.run_id, exc_info=error)
            is_worded = isinstance(error, PaperhouseError | BrokenSuiteError)
            self.failure = str(error) if is_worded else describe_fault(error, self.home)
            self.has_ended = True
            try:
                self.note_steps()
                if not self.begin().finished_at:
                    results = self.check_results() if "checks" in vars(self) else []
                    publish_failure(self.home, self.begin(), results, self.failure)
            except Exception:
                log.exception("The failure of run %s could not be published", self.run_id)
        return self.failure

    def close(self) -> None:
        with self._held:
            if self.record and not self.record.finished_at and not self.is_interrupted:
                self.record.status = PAUSED
                log_run(self.home, self.record)
        if self.has_ended and (fault := send_alerts(self.home)):
            log.warning(fault)
            current_progress.get().say(fault)
