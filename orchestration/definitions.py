"""paperhouse as a Dagster code location, for `paperhouse serve` or a deployment of your own."""

import os
from contextlib import suppress

import dagster as dg

from ..home.errors import PaperhouseError
from ..home.layout import Home
from ..home.settings import ScheduleSettings, load_settings
from .assets import ASSETS
from .job import refresh_job
from .resources import resources_for
from .triggers import paperhouse_pending_work, schedules_for


def build_definitions(folder: str | os.PathLike[str] | None = None) -> dg.Definitions:
    """The assets, checks, job, sensor and schedule of a home, by default `PAPERHOUSE_HOME`."""
    home, schedule = Home.locate(folder), ScheduleSettings()
    # With bad settings the location must still load, so that its sensor can report them.
    with suppress(PaperhouseError):
        schedule = load_settings(home).schedule
    return dg.Definitions(
        assets=ASSETS,
        jobs=[refresh_job],
        sensors=[paperhouse_pending_work],
        schedules=schedules_for(schedule),
        resources=resources_for(home),
    )


# In a location of its own, an asset that is materialised by hand need not wait for a new process.
defs = dg.Definitions.merge(build_definitions(), dg.Definitions(executor=dg.in_process_executor))
