"""What runs are doing now, and what they have done since a page was drawn."""

from dataclasses import replace

from ..home.history import Run, read_runs
from ..home.layout import Home
from ..home.lock import is_being_written
from .runner import Failure, Runner


def latest_runs(home: Home) -> list[Run]:
    """The latest first. The log cannot tell a run under way from a killed one, but the lock can."""
    runs = read_runs(home)[::-1]
    if runs and runs[0].status == "interrupted" and is_being_written(home):
        runs[0] = replace(runs[0], status="running")
    return runs


def runs_stamp(home: Home) -> str:
    """Text that differs whenever a run starts, ends or dies."""
    return next((f"{run.run_id}-{run.status}" for run in latest_runs(home)), "none")


def standing_failure(home: Home, runner: Runner) -> Failure | None:
    """Why the UI's last request failed, until any later run succeeds."""
    failure = runner.failure
    if failure and any(
        run.status == "succeeded" and run.started_at > failure.at for run in read_runs(home)
    ):
        return None
    return failure
