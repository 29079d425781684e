"""Alerts as the JSON that Slack's incoming webhooks take."""

import html
from dataclasses import asdict

import httpx
import tenacity

from ..home.layout import Home
from .outbox import Alert

TIMEOUT_SECONDS = 10
MOST_LINES = 40


class DeliveryError(Exception):
    """Its message never has the webhook's address, which is a secret."""


@tenacity.retry(
    retry=tenacity.retry_if_exception_type(DeliveryError),
    stop=tenacity.stop_after_attempt(3),
    wait=tenacity.wait_exponential(multiplier=0.5),
    reraise=True,
)
def post(url: str, home: Home, alerts: list[Alert]) -> None:
    body = {"text": _text(home, alerts), "alerts": [asdict(alert) for alert in alerts]}
    try:
        reply = httpx.post(url, json=body, timeout=TIMEOUT_SECONDS)
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        raise DeliveryError(f"the webhook cannot be reached ({type(error).__name__}).") from None
    if not reply.is_success:
        raise DeliveryError(f"the webhook answered {reply.status_code} {reply.reason_phrase}.")


def _text(home: Home, alerts: list[Alert]) -> str:
    lines = [_line(alert) for alert in alerts[-MOST_LINES:]]
    if len(alerts) > 1:
        shown = f", of which these are the last {MOST_LINES}" if len(alerts) > MOST_LINES else ""
        lines.insert(0, f"{len(alerts)} alerts{shown}")
    # Slack reads <…> as a link or a mention, and a file may be named anything.
    return html.escape(f"paperhouse ({home.root.name}) | " + "\n".join(lines), quote=False)


def _line(alert: Alert) -> str:
    severity = alert.severity.capitalize()
    label = {"opened": severity, "past": f"{severity}, now over", "recovered": "Recovered"}
    return f"{label[alert.event]}: {alert.message}"
