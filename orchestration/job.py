"""The one job that the command line, the sensor and the schedule all run."""

import logging

import dagster as dg

from ..home.errors import PaperhouseError
from ..home.layout import Home
from .assets import ASSETS
from .assets.intake import SETTLED_TAG
from .instance import EXPIRES, keeping_connections, open_instance
from .resources import RUN, resources_for

# Dagster's UI lists a run under the served job only if the run names the same code location.
SERVED_JOB = {".dagster/repository": "__repository__@paperhouse"}


@dg.failure_hook(required_resource_keys={RUN})
def record_blocking_check(context: dg.HookContext) -> None:
    """Our own steps record their failures. This is for a check of the user's that stops the run."""
    if type(context.op_exception).__name__ == "DagsterAssetCheckFailedError":
        message = f"Nothing was published. {context.op_exception}"
        getattr(context.resources, RUN).fail(PaperhouseError(message))


refresh_job = dg.define_asset_job(
    "refresh_paperhouse",
    selection=ASSETS,
    description="Load whatever the home holds and its warehouse does not.",
    run_tags=EXPIRES,
    hooks={record_blocking_check},
    # In one process unless a run says otherwise, since a new one costs seconds of imports.
    executor_def=dg.multi_or_in_process_executor,
    config={"execution": {"config": {"in_process": {}}}},
)


@dg.logger
def _home_log(_: dg.InitLoggerContext) -> logging.Logger:
    """In place of Dagster's console logger, which would write over the progress bars."""
    log = logging.getLogger("paperhouse.dagster")
    log.setLevel(logging.DEBUG)
    return log


def execute(home: Home, cluster: str | None) -> str:
    """Run the job in this process, on the home's Dagster instance, and return the run's id."""
    definitions = dg.Definitions(
        ASSETS,
        jobs=[refresh_job],
        resources=resources_for(home, cluster),
        loggers={"home": _home_log},
    )
    with open_instance(home) as instance, keeping_connections(instance):
        result = definitions.resolve_job_def(refresh_job.name).execute_in_process(
            run_config={"loggers": {"home": {}}},
            instance=instance,
            raise_on_error=False,
            # The launcher has taken in all that it should.
            tags=SERVED_JOB | {SETTLED_TAG: "true"},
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
