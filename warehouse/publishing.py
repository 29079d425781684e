"""Publish a run: its data if it succeeded, and in any case its place in the history."""

from collections.abc import Sequence
from typing import Any

from ..home.history import Run, history_tables, log_run
from ..home.layout import Home
from ..home.settings import Settings
from ..schema import all_tables
from .draft import Draft
from .provenance import program_fingerprints


def publish_success(
    draft: Draft, run: Run, check_results: Sequence[dict[str, Any]], provenance: dict[str, str]
) -> None:
    run.finish("succeeded")
    _publish(draft, run, check_results, provenance)
    log_run(draft.home, run, check_results)


def publish_failure(
    home: Home, run: Run, check_results: Sequence[dict[str, Any]], message: str
) -> None:
    """Republish the last good data with the failed run's row."""
    run.finish("failed", message)
    log_run(home, run, check_results)
    # The settings may be what failed.
    with Draft(home, Settings()) as draft:
        # An empty draft must not replace an older release's file, which it could not continue.
        if draft.provenance or not home.warehouse.exists():
            _publish(draft, run, (), program_fingerprints() | draft.provenance)


def _publish(
    draft: Draft, run: Run, check_results: Sequence[dict[str, Any]], provenance: dict[str, str]
) -> None:
    for name, rows in history_tables(draft.home, run, check_results).items():
        draft.replace(all_tables()[name], rows)
    draft.publish(provenance)
