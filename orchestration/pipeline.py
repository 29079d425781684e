"""One run's steps, in order, on a draft of the warehouse."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

import polars as pl

from ..expectations.gate import Gate
from ..expectations.shards import prepare
from ..home.history import Run
from ..home.journal import Journal
from ..schema import all_tables
from ..schema.history import EXTRACTION_FINDINGS, NOTICES
from ..schema.intake import FILES
from ..schema.papers import PAPERS
from ..transforms.analysis import analyse
from ..transforms.batching import gather, gather_by_name
from ..transforms.parallel import ShardMap, map_in_threads
from ..warehouse import derive
from ..warehouse.audits import run_audits
from ..warehouse.corrections import Corrections, correct_extraction
from ..warehouse.draft import Draft
from ..warehouse.identity import identify
from ..warehouse.intake import Intake
from ..warehouse.papers import count_new_documents, merge_papers, new_documents
from ..warehouse.user_views import apply_user_views
from .monitoring import monitor
from .progress import Progress

# A shard is what a worker takes; a batch is what is worth the fixed cost of a GX suite.
RECORD_SHARD_MEGABYTES = 16
RECORD_BATCH_MEGABYTES = 80
EXTRACTED_BATCH_MEGABYTES = 24


class Pipeline:
    def __init__(self, run: Run, gate: Gate, progress: Progress) -> None:
        self._run = run
        self._gate = gate
        self._progress = progress
        self._audit_results: list[dict[str, Any]] = []

    @property
    def check_results(self) -> list[dict[str, Any]]:
        return self._gate.results() + self._audit_results

    def build(self, draft: Draft, on_workers: ShardMap, *, read_all: bool) -> None:
        """Do all pending work on the draft, up to and including its audit."""
        journal, corrections = Journal(draft.home), Corrections(draft.home)
        with self.step("read"):
            intake = Intake(draft, journal, read_all=read_all)
            self._load(intake, on_workers)
        with self.step("identify"):
            touched = identify(
                draft, journal, corrections, [each.arrival for each in intake.arrivals]
            )
            self._run.papers_added = merge_papers(
                draft, touched, partial(self._gate.demand, PAPERS)
            )
        with self.step("extract"):
            self._extract(draft, on_workers)
            correct_extraction(draft, corrections)
        for name, update in derive.STEPS.items():
            with self.step(name):
                update(draft)
        with self.step("monitor"):
            monitor(draft, [each.file_id for each in intake.arrivals])
        with self.step("audit"):
            notices = corrections.notices() + apply_user_views(draft)
            draft.replace(NOTICES, pl.DataFrame(notices, NOTICES.schema, orient="row"))
            run_audits(draft, self._audit_results)

    @contextmanager
    def step(self, name: str) -> Iterator[None]:
        self._progress.step(name)
        started = time.perf_counter()
        yield
        self._run.seconds_by_step[name] = round(time.perf_counter() - started, 3)

    def _load(self, intake: Intake, on_workers: ShardMap) -> None:
        prepared = on_workers(prepare, gather(intake.batches(), RECORD_SHARD_MEGABYTES))
        batches = gather(prepared, RECORD_BATCH_MEGABYTES)
        # GX checks one batch at a time, while the next is read.
        for records, findings in map_in_threads(self._gate.sort_records, batches, most_threads=1):
            intake.store(records, findings)
            self._progress.advance(intake.files_done, len(intake.arrivals))
        self._gate.demand(FILES, intake.files())
        intake.finish(self._run)

    def _extract(self, draft: Draft, on_workers: ShardMap) -> None:
        total = self._run.papers_extracted = count_new_documents(draft)

        def shards() -> Iterator[pl.DataFrame]:
            done = 0
            for shard in new_documents(draft):
                self._progress.advance(done, total)
                done += len(shard)
                yield shard

        for name, rows in gather_by_name(on_workers(analyse, shards()), EXTRACTED_BATCH_MEGABYTES):
            table = all_tables()[name]
            good, findings = self._gate.sift(table, rows)
            draft.append(table, good)
            draft.append(EXTRACTION_FINDINGS, findings)
