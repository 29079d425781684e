"""The one job that the command line, the sensor and the schedule all run."""

import logging

import dagster as dg

from ..home.errors import PaperhouseError
from ..home.layout import Home
from .assets import PaperhouseHome, warehouse_assets
from .instance import open_instance

# Dagster's UI lists a run under the served job only if the run names the same code location.
SERVED_JOB = {".dagster/repository": "__repository__@paperhouse"}

refresh_job = dg.define_asset_job(
    "refresh_paperhouse",
    selection=[warehouse_assets],
    description="Load whatever the home holds and its warehouse does not.",
    # A step under the multiprocess executor would cost seconds of imports.
    executor_def=dg.in_process_executor,
)


@dg.logger
def _home_log(_: dg.InitLoggerContext) -> logging.Logger:
    """In place of Dagster's console logger, which would write over the progress bars."""
    log = logging.getLogger("paperhouse.dagster")
    log.setLevel(logging.DEBUG)
    return log


def execute(home: Home, cluster: str | None) -> str:
    """Run the job in this process, on the home's Dagster instance, and return the run's id."""
    resources = {"paperhouse": PaperhouseHome(path=str(home.root), cluster=cluster)}
    definitions = dg.Definitions(
        [warehouse_assets], jobs=[refresh_job], resources=resources, loggers={"home": _home_log}
    )
    with open_instance(home) as instance:
        result = definitions.resolve_job_def(refresh_job.name).execute_in_process(
            run_config={"loggers": {"home": {}}},
            instance=instance,
            raise_on_error=False,
            tags=SERVED_JOB,
        )
    for event in result.get_step_failure_events():
        failure = event.step_failure_data
        message = failure.user_failure_data.description if failure.user_failure_data else None
        cause = failure.error.cause or failure.error if failure.error else None
        if cause and cause.cls_name == dg.DagsterExecutionInterruptedError.__name__:
            message = "The run was interrupted. `paperhouse run` finishes its work."
        raise PaperhouseError(message or (cause.message.strip() if cause else "The run failed."))
    if not result.success:
        raise PaperhouseError(f"The run was stopped. The details are in {home.log}.")
    return result.run_id
