"""One run from start to end: under the lock, build a draft, then publish it or the failure."""

import logging
from dataclasses import dataclass, field
from typing import Any

import polars as pl

from ..expectations.gate import BrokenTableError, Gate
from ..expectations.suites import CHECKED_TABLES, UnknownAdjustmentError, checks_in_force
from ..home.admission import Admission
from ..home.errors import PaperhouseError, describe_fault
from ..home.history import Run, log_run
from ..home.layout import Home
from ..home.lock import writing
from ..home.settings import load_settings
from ..home.sources import watched_sources
from ..schema.history import CHECKS
from ..warehouse.audits import all_audits
from ..warehouse.draft import Draft
from ..warehouse.pending import pending_work
from ..warehouse.provenance import fingerprints
from ..warehouse.publishing import publish_failure, publish_success
from .cluster import open_workers
from .pipeline import Pipeline
from .progress import current_progress

log = logging.getLogger(__name__)


@dataclass
class Report:
    """What Dagster shows of a run. `checks` has a row per check that ran, with its result."""

    run: Run
    checks: list[dict[str, Any]] = field(default_factory=list)
    rows_by_table: dict[str, int] = field(default_factory=dict)


def refresh(home: Home, run_id: str, cluster: str | None = None) -> Report | None:
    """Do all pending work, if any. A failure is in the report, unless the home is unusable."""
    with writing(home, current_progress.get().say):
        if _is_up_to_date(home):
            return None
        report = Report(Run(run_id))
        try:
            log_run(home, report.run)
            _build_and_publish(home, report, cluster)
        except (Exception, pl.exceptions.PanicException) as error:
            log.exception("Run %s failed", run_id)
            try:
                publish_failure(home, report.run, report.checks, explain(error, home))
            except Exception:
                log.exception("The failure of run %s could not be published", run_id)
        return report


def _is_up_to_date(home: Home) -> bool:
    """A tick may find nothing new, or another run may have done the work while this one waited."""
    try:
        settings = load_settings(home)
        Admission(home).admit_watched(watched_sources(home, settings, settled_only=True))
        return not pending_work(home, settings)
    except Exception:
        # The run will meet the same fault, and record it.
        return False


def _build_and_publish(home: Home, report: Report, cluster: str | None) -> None:
    settings = load_settings(home)
    gate = Gate(checks_in_force(settings.checks))
    Admission(home).admit_watched(watched_sources(home, settings, settled_only=True))
    provenance = fingerprints(home, settings)
    pipeline = Pipeline(report.run, gate, current_progress.get())
    described = [
        *((each.name, each.table, each.severity, each.description) for each in gate.checks),
        *((each.name, "audit", "error", each.description) for each in all_audits()),
    ]
    with Draft(home, settings, from_scratch=home.rebuild_request.exists()) as draft:
        try:
            with open_workers(cluster or settings.cluster) as on_workers:
                read_all = draft.provenance.get("checks") != provenance["checks"]
                pipeline.build(draft, on_workers, read_all=read_all)
        finally:
            tables = {name: table for name, table, *_ in described}
            report.checks = [
                result | {"table_name": tables[result["check_name"]]}
                for result in pipeline.check_results
            ]
        current_progress.get().step("publish")
        draft.replace(CHECKS, pl.DataFrame(described, CHECKS.schema, orient="row"))
        report.rows_by_table = {table.name: draft.count(table) for table in CHECKED_TABLES}
        publish_success(draft, report.run, report.checks, provenance)


def explain(error: BaseException, home: Home) -> str:
    if isinstance(error, PaperhouseError | BrokenTableError):
        return str(error)
    if isinstance(error, UnknownAdjustmentError):
        return f"{home.settings_file}: {error}"
    return describe_fault(error, home)
