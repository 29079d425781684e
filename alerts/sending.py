"""Tell the webhook of problems that have begun or ended. Nothing here may fail a run."""

import os

from ..home.creation import create_home
from ..home.layout import Home
from .outbox import load_alert_settings, open_outbox
from .problems import find_problems

# More than this at once, as when a year's files are loaded, go out as one message.
MOST_SINGLE_MESSAGES = 10


def send_alerts(home: Home) -> str | None:
    """Deliver what is due. Returns why that failed, if it did; the next call tries again."""
    settings = load_alert_settings(home)
    if not (webhook := settings.webhook):
        return None
    try:
        create_home(home)
        with open_outbox(home) as outbox:
            outbox.notice(find_problems(home), settings.min_severity)
            if not (alerts := outbox.undelivered):
                return None
            if webhook.startswith("$") and not os.environ.get(webhook[1:]):
                return f"Alerts are waiting, but the webhook's variable {webhook[1:]} is not set."
            # Late, because a run with nothing to say should not pay for importing httpx.
            from .webhook import post

            is_flood = len(alerts) > MOST_SINGLE_MESSAGES
            for batch in [alerts] if is_flood else [[alert] for alert in alerts]:
                post(os.environ[webhook[1:]] if webhook.startswith("$") else webhook, home, batch)
                outbox.mark_delivered(batch[-1])
    except Exception as error:
        return f"An alert was not delivered, and will be sent again: {error}"
    return None
