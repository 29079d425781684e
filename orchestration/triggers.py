"""What starts the job when nobody is there: a sensor for pending work, and the schedule."""

import dagster as dg

from ..alerts.sending import send_alerts
from ..home.errors import PaperhouseError
from ..home.fetches import is_being_fetched
from ..home.lock import is_being_written
from ..home.settings import ScheduleSettings
from .assets.intake import FETCH_TAG, SETTLED_TAG
from .attempts import Attempts, look_for_work
from .job import refresh_job
from .resources import PaperhouseHome

SECONDS_BETWEEN_LOOKS = 10


@dg.sensor(
    job=refresh_job,
    minimum_interval_seconds=SECONDS_BETWEEN_LOOKS,
    default_status=dg.DefaultSensorStatus.RUNNING,
)
def paperhouse_pending_work(
    context: dg.SensorEvaluationContext, paperhouse: PaperhouseHome
) -> dg.RunRequest | dg.SkipReason:
    """Runs the job when a file has settled in a watched folder, or other work is pending."""
    home = paperhouse.home
    if is_being_written(home) or is_being_fetched(home):
        return dg.SkipReason("A run or a fetch is under way.")
    attempts = Attempts.model_validate_json(context.cursor or "{}")
    try:
        # For what no run reports: a killed run, bad settings, a webhook that was down.
        if attempts.alerts.is_due():
            attempts.alerts.note(has_failed=bool(send_alerts(home)))
        work = look_for_work(home)
        if not work.reasons:
            attempts.runs.note(has_failed=False)
            return dg.SkipReason("Nothing is pending.")
        if not attempts.may_start(work):
            return dg.SkipReason(f"Started already, and to be tried again later: {work}.")
        return dg.RunRequest(tags={"paperhouse/reason": str(work), SETTLED_TAG: "true"})
    except PaperhouseError as error:
        return dg.SkipReason(str(error))
    finally:
        context.update_cursor(attempts.model_dump_json())


def schedules_for(settings: ScheduleSettings) -> list[dg.ScheduleDefinition]:
    """After a pause, Dagster's daemon makes up the latest tick that it missed, and only that."""
    if not settings.cron:
        return []
    return [
        dg.ScheduleDefinition(
            name="paperhouse_schedule",
            description="Fetches the feeds in paperhouse.toml, and loads what is new.",
            job=refresh_job,
            cron_schedule=settings.cron,
            execution_timezone=settings.timezone,
            tags={FETCH_TAG: "true", SETTLED_TAG: "true"},
            default_status=dg.DefaultScheduleStatus.RUNNING,
        )
    ]
