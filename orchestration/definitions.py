"""paperhouse as a Dagster code location, for `paperhouse serve` or a deployment of your own."""

import os
from contextlib import suppress

import dagster as dg

from ..home.errors import PaperhouseError
from ..home.layout import Home
from ..home.settings import ScheduleSettings, load_settings
from .assets import PaperhouseHome, warehouse_assets
from .job import refresh_job
from .triggers import paperhouse_pending_work, schedules_for


def build_definitions(folder: str | os.PathLike[str] | None = None) -> dg.Definitions:
    """The assets, checks, job, sensor and schedule of a home, by default `PAPERHOUSE_HOME`."""
    home, schedule = Home.locate(folder), ScheduleSettings()
    # With bad settings the location must still load, so that its sensor can report them.
    with suppress(PaperhouseError):
        schedule = load_settings(home).schedule
    return dg.Definitions(
        assets=[warehouse_assets],
        jobs=[refresh_job],
        sensors=[paperhouse_pending_work],
        schedules=schedules_for(schedule),
        resources={"paperhouse": PaperhouseHome(path=str(home.root))},
    )


defs = build_definitions()
