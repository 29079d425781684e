"""The history of runs and check results: appended to `state/`, and copied into each publish."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from datetime import UTC, datetime
from typing import Any

import polars as pl

from ..schema.history import CHECK_RESULTS, RUN_STEPS, RUNS
from .durable import append_to_log, read_log
from .errors import PaperhouseError
from .layout import Home

# A run that has let go of the home without publishing: between two steps of the multiprocess
# executor, or after making some assets alone. It is no part of the history unless it goes on.
PAUSED = "paused"
# It ends the id of a run that failed before its job began, and that Dagster so does not know.
UNSTARTED = "-unstarted"
STOPPED = "Its process was stopped before it could finish."


def now() -> str:
    return datetime.now(UTC).replace(tzinfo=None).isoformat(timespec="microseconds")


@dataclass
class Run:
    """A run is logged as interrupted when it starts, and logged again if it lives to end."""

    run_id: str
    status: str = "interrupted"
    started_at: str = field(default_factory=now)
    finished_at: str | None = None
    message: str | None = None
    files_read: int = 0
    files_refused: int = 0
    records_read: int = 0
    records_loaded: int = 0
    records_quarantined: int = 0
    papers_added: int = 0
    papers_extracted: int = 0
    seconds_by_step: dict[str, float] = field(default_factory=dict)
    papers_changed: int = 0
    papers_removed: int = 0
    # The journal entries that it was the first to publish.
    first_entry: int = 1
    last_entry: int = 0

    @property
    def readings(self) -> range:
        return range(self.first_entry, self.last_entry + 1)

    @property
    def is_in_dagster(self) -> bool:
        return not self.run_id.endswith(UNSTARTED)

    def finish(self, status: str, message: str | None = None) -> None:
        self.status, self.message, self.finished_at = status, message, now()
        if status == "failed":
            self.records_loaded = self.papers_added = self.papers_changed = self.papers_removed = 0


def log_run(home: Home, run: Run, check_results: Sequence[dict[str, Any]] = ()) -> None:
    append_to_log(
        home.state / "check_results.jsonl", ({"run_id": run.run_id} | row for row in check_results)
    )
    append_to_log(home.state / "runs.jsonl", [asdict(run)])


def read_runs(home: Home) -> list[Run]:
    """Every run in its latest state, oldest first."""
    return [run for run in _logged_runs(home).values() if run.status != PAUSED]


def find_run(home: Home, run_id: str) -> Run | None:
    return _logged_runs(home).get(run_id)


def run_named(home: Home, start_of_id: str | None) -> Run:
    """The run whose id starts so, or else the last that published."""
    runs = read_runs(home)
    if start_of_id is None:
        found = [run for run in runs if run.status == "succeeded"][-1:]
    else:
        found = [run for run in runs if start_of_id and run.run_id.startswith(start_of_id.lower())]
    if len(found) != 1:
        fault = "Several runs have" if found else "No run has"
        raise PaperhouseError(
            f"{fault} {f'an id that starts with {start_of_id}' if start_of_id else 'published'}."
            ' `paperhouse sql "from runs"` lists the runs.'
        )
    return found[0]


def _logged_runs(home: Home) -> dict[str, Run]:
    return {entry["run_id"]: Run(**entry) for entry in read_log(home.state / "runs.jsonl")}


def history_tables(
    home: Home, run: Run, check_results: Sequence[dict[str, Any]]
) -> dict[str, pl.DataFrame]:
    """The history with a run that is about to be published, by table name."""
    runs = [*(past for past in read_runs(home) if past.run_id != run.run_id), run]
    steps = [
        (each.run_id, position, step, seconds)
        for each in runs
        for position, (step, seconds) in enumerate(each.seconds_by_step.items(), start=1)
    ]
    results = read_log(home.state / "check_results.jsonl")
    results += [{"run_id": run.run_id} | row for row in check_results]
    times = {"started_at": pl.String, "finished_at": pl.String}
    return {
        RUNS.name: pl.DataFrame(map(asdict, runs), {**RUNS.schema, **times}).with_columns(
            pl.col(*times).str.to_datetime("%Y-%m-%dT%H:%M:%S%.f")
        ),
        RUN_STEPS.name: pl.DataFrame(steps, RUN_STEPS.schema, orient="row"),
        CHECK_RESULTS.name: pl.DataFrame(results, CHECK_RESULTS.schema).unique(
            CHECK_RESULTS.key, keep="last", maintain_order=True
        ),
    }
