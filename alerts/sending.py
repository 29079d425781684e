"""Tell the webhook of problems that have begun or ended. Nothing here may fail a run."""

import os
from collections.abc import Callable
from dataclasses import replace
from datetime import UTC, datetime
from functools import partial

from ..home.creation import create_home
from ..home.layout import Home
from ..home.settings import SettingsError, load_settings
from .messages import Body, format_of, message
from .outbox import Alert, Outbox, open_outbox
from .problems import find_problems

# More than this at once, as when a year's files are loaded, go out as one message.
MOST_SINGLE_MESSAGES = 10
STAND_IN = "The webhook rejected this alert's text. See `paperhouse status` or state/alerts.jsonl."


def send_alerts(home: Home) -> str | None:
    """Deliver what is due. Returns why that failed, if it did; the next call tries again."""
    try:
        settings = load_settings(home).alerts
    except SettingsError as error:
        settings = error.alerts
    if not (webhook := settings.webhook):
        return None
    url = os.environ.get(webhook[1:], "").strip() if webhook.startswith("$") else webhook
    try:
        create_home(home)
        with open_outbox(home) as outbox:
            outbox.notice(find_problems(home), settings.min_severity)
            if not outbox.undelivered:
                return None
            if not url:
                return f"Alerts are waiting, but the webhook's variable {webhook[1:]} is not set."
            if datetime.now(UTC) < outbox.held_until:
                until = f"{outbox.held_until:%H:%M:%S} UTC"
                return f"Alerts are waiting, since the webhook asked for none until {until}."
            _deliver(
                outbox, url, partial(message, settings.format or format_of(url), home.root.name)
            )
    except Exception as error:
        return f"An alert was not delivered, and will be sent again: {error}"
    return None


def _deliver(outbox: Outbox, url: str, compose: Callable[[list[Alert]], Body]) -> None:
    # Late, because a run with nothing to say should not pay for importing httpx.
    from .webhook import DeliveryError, RejectedError, post

    def send(batch: list[Alert]) -> None:
        """A rejected batch is halved down to the alert at fault, so that it blocks no other."""
        try:
            post(url, compose(batch))
        except RejectedError:
            if half := len(batch) // 2:
                send(batch[:half])
                send(batch[half:])
                return
            # If this is rejected too, the fault is not the alert's, and it stays undelivered.
            post(url, compose([replace(batch[0], message=STAND_IN)]))
        outbox.mark_delivered(batch[-1])

    alerts = outbox.undelivered
    try:
        for batch in (
            [alerts] if len(alerts) > MOST_SINGLE_MESSAGES else [[each] for each in alerts]
        ):
            send(batch)
    except DeliveryError as error:
        if error.wait_seconds:
            outbox.hold(error.wait_seconds)
        raise
