"""What the fronts call: put work into the home, and start the job only if there is any."""

import gc
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext, suppress
from dataclasses import dataclass, field
from uuid import uuid4

from ..alerts.sending import send_alerts
from ..expectations.sidecar import validating_aside
from ..home.addresses import Location
from ..home.admission import Admission
from ..home.errors import PaperhouseError, describe_fault
from ..home.history import UNSTARTED, Run, read_runs, run_named
from ..home.journal import Arrival, Journal
from ..home.lake import Lake
from ..home.layout import Home
from ..home.lock import writing
from ..home.settings import load_settings
from ..home.sources import named_sources, watched_folders, watched_sources
from ..transforms.options import ReadOptions
from ..warehouse.integrity import require_whole_journal
from ..warehouse.outcome import Outcome, read_outcome
from ..warehouse.provenance import Published, last_published
from .logs import logging_to_file
from .pending import pending_work
from .progress import Progress, current_progress


@dataclass(frozen=True)
class Launcher:
    home: Home
    progress: Progress = field(default_factory=Progress)
    cluster: str | None = None
    verbose: bool = False
    # Whether the process exists for this one call, and so may be tuned for a quick start.
    owns_process: bool = False

    def run(
        self,
        paths: Iterable[Location] = (),
        feed: str | None = None,
        options: ReadOptions | None = None,
        *,
        accept: bool = False,
    ) -> Outcome:
        """Admit these files and what waits in the inbox, and do all pending work.

        With `accept` these files may overwrite known papers; if none is named, the held ones.
        A held file may be named by its id.
        """
        paths = list(paths)
        with self._plain_errors(), ExitStack() as started:
            with self._alerting_on_error(), self._writing(), self._recording_failure():
                self.progress.step("archive")
                published, admission = last_published(self.home), Admission(self.home)
                ids = Journal(self.home).arrivals.keys() & map(str, paths) if accept else set()
                named = [path for path in paths if str(path) not in ids]
                sources = list(named_sources(self.home, named, feed))
                if named and not sources:
                    self.progress.say(f"There are no files in {', '.join(map(str, named))}.")
                if len(sources) > published.journal_length:
                    # More files than ever arrived will need GX, so it loads as they are archived.
                    started.enter_context(self._validating_aside())
                refused, held = published.refused_files, published.held_files
                admission.admit_named(
                    sources, options or ReadOptions(), refused, held, accept=accept
                )
                if accept:
                    admission.accept(held & ids if paths else held)
                # Only now, so that the run after a typo is mended loads the files named here.
                settings = load_settings(self.home)
                for folder in watched_folders(self.home, settings):
                    if not folder.is_dir():
                        self.progress.say(f"The watched folder {folder} does not exist.")
                # Whoever names no file means the inbox, and has finished copying into it.
                admission.admit_watched(
                    watched_sources(self.home, settings, settled_only=bool(paths))
                )
                is_due = bool(pending_work(self.home, settings, published))
                readings = self._unpublished_readings(published)
            if is_due:
                return self._execute(readings, published.papers)
            self._alert()
            return read_outcome(self.home, None, readings, published.papers)

    def rebuild(self) -> Outcome:
        """Make the warehouse again from the archive, the history and the user's own files."""
        with self._plain_errors():
            with self._writing(needs_files=True):
                Lake(self.home).delete()
                readings = self._unpublished_readings(Published())
            # The old file is not asked for its papers, since it may be damaged.
            return self._execute(readings, papers_before=0)

    def forget(self, file: str, feed: str | None = None) -> tuple[list[Arrival], Outcome]:
        from .withdrawing import find_arrivals, forget

        with self._plain_errors():
            with self._writing(needs_files=True):
                forget(self.home, arrivals := find_arrivals(self.home, file, feed))
            return arrivals, self._publish()

    def undo(self, run_id: str) -> tuple[list[Arrival], Outcome]:
        from .withdrawing import undo

        with self._plain_errors():
            with self._writing(needs_files=True):
                arrivals = undo(self.home, run_named(self.home, run_id))
            return arrivals, self._publish()

    def _writing(self, *, needs_files: bool = False) -> AbstractContextManager[None]:
        require_whole_journal(self.home)
        if needs_files and not self.home.journal.is_file():
            raise PaperhouseError(
                f"No file has arrived in {self.home.root}. Name another home with --home."
            )
        return writing(self.home, self.progress.say)

    def _publish(self) -> Outcome:
        published = last_published(self.home)
        return self._execute(self._unpublished_readings(published), published.papers)

    def _unpublished_readings(self, published: Published) -> range:
        return range(published.journal_length + 1, Journal(self.home).length + 1)

    def _execute(self, readings: range, papers_before: int) -> Outcome:
        self.progress.step("start")
        with logging_to_file(self.home, verbose=self.verbose), self._validating_aside():
            # Late, because Dagster takes a second to import.
            with _collector_paused() if self.owns_process else nullcontext():
                from .job import execute
            token, runs_before = current_progress.set(self.progress), len(read_runs(self.home))
            try:
                run_id = execute(self.home, self.cluster)
            except Exception:
                # Dagster may fail before our first step, as when its own database has no room.
                if len(read_runs(self.home)) == runs_before:
                    with self._writing(), self._recording_failure():
                        raise
                raise
            finally:
                current_progress.reset(token)
        run = next((each for each in read_runs(self.home) if each.run_id == run_id), None)
        return read_outcome(self.home, run, readings, papers_before)

    def _validating_aside(self) -> AbstractContextManager[None]:
        # A cluster's workers validate their own shards.
        is_local = self.owns_process and not self._has_cluster()
        return validating_aside(self.home.log) if is_local else nullcontext()

    def _has_cluster(self) -> bool:
        # Bad settings are for the run to report.
        with suppress(PaperhouseError):
            return bool(self.cluster or load_settings(self.home).cluster)
        return False

    def _alert(self) -> None:
        """The job sends its own alerts; this is for a call that does not get as far."""
        if fault := send_alerts(self.home):
            self.progress.say(fault)

    @contextmanager
    def _alerting_on_error(self) -> Iterator[None]:
        try:
            yield
        except PaperhouseError:
            self._alert()
            raise

    @contextmanager
    def _recording_failure(self) -> Iterator[None]:
        """The job records its own failures; this is for a call that does not get as far."""
        try:
            with self._plain_errors():
                yield
        except PaperhouseError as error:
            from ..warehouse.publishing import publish_failure

            # A full disk must not hide the cause.
            with suppress(Exception):
                publish_failure(self.home, Run(f"{uuid4()}{UNSTARTED}"), (), str(error))
            raise

    @contextmanager
    def _plain_errors(self) -> Iterator[None]:
        try:
            yield
        except PaperhouseError:
            raise
        except Exception as error:
            raise PaperhouseError(describe_fault(error, self.home)) from error


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Imports make many objects and no garbage, so collecting during them only costs time."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()
