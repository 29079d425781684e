"""Alerts as the JSON that Slack's, Discord's and Teams' webhooks take, with their text as text."""

import html
import re
from collections.abc import Callable
from dataclasses import asdict
from typing import Any
from urllib.parse import urlsplit

from .outbox import Alert

Body = dict[str, Any]

MOST_LINES = 40
LONGEST_LINE = 1_500
# In characters. Teams allows 28 KB for a whole card.
LONGEST_TEXT = {"slack": 40_000, "discord-as-slack": 2_000, "discord": 2_000, "teams": 6_000}
# By path and not by host, so that they hold behind a proxy too.
PATHS = {
    "discord-as-slack": r"/api/(v\d+/)?webhooks/\d+/[^/]+/slack/?$",
    "discord": r"/api/(v\d+/)?webhooks/\d+/[^/]+/?$",
    "teams": r"/workflows/[^/]+/triggers/manual/paths/invoke/?$",
}
MASS_MENTION = re.compile(r"@(?=(?:everyone|here|channel|all)\b)")
MARKDOWN = re.compile(r"[\\*_~`|\[\]<]")
SUPPRESS_EMBEDS = 4


def format_of(url: str) -> str:
    path = urlsplit(url).path
    return next((name for name, pattern in PATHS.items() if re.search(pattern, path)), "slack")


def message(format_name: str, home_name: str, alerts: list[Alert]) -> Body:
    def text(escape: Callable[[str], str]) -> str:
        return _text(home_name, alerts, escape, LONGEST_TEXT[format_name])

    if format_name == "discord":
        content = text(_escape_for_discord)
        return {"content": content, "allowed_mentions": {"parse": []}, "flags": SUPPRESS_EMBEDS}
    body = {"text": text(_escape_for_slack), "alerts": [asdict(alert) for alert in alerts]}
    return body | _card(text(str)) if format_name == "teams" else body


def _card(text: str) -> Body:
    """Unlike a TextBlock, a TextRun is not read as Markdown."""
    lines = [
        {"type": "RichTextBlock", "inlines": [{"type": "TextRun", "text": line}]}
        for line in text.split("\n")
    ]
    card = {"type": "AdaptiveCard", "version": "1.2", "body": lines}
    attachment = {"contentType": "application/vnd.microsoft.card.adaptive", "content": card}
    return {"type": "message", "attachments": [attachment]}


def _escape_for_slack(text: str) -> str:
    """Slack reads <…> as a link or a mention, and its imitators a bare @everyone as well."""
    return MASS_MENTION.sub("@\N{ZERO WIDTH SPACE}", html.escape(text, quote=False))


def _escape_for_discord(text: str) -> str:
    return MARKDOWN.sub(r"\\\g<0>", text)


def _text(home_name: str, alerts: list[Alert], escape: Callable[[str], str], longest: int) -> str:
    """As many of the last alerts as fit."""
    lines = [_shortened(escape(_line(alert))) for alert in alerts[-MOST_LINES:]]
    while True:
        shown = f", of which these are the last {len(lines)}" if len(lines) < len(alerts) else ""
        heading = [f"{len(alerts)} alerts{shown}"] if len(alerts) > 1 else []
        text = f"paperhouse ({escape(home_name[:50])}) | " + "\n".join(heading + lines)
        if len(text) <= longest:
            return text
        del lines[0]


def _shortened(line: str) -> str:
    return line if len(line) <= LONGEST_LINE else line[: LONGEST_LINE - 1] + "…"


def _line(alert: Alert) -> str:
    severity = alert.severity.capitalize()
    label = {"opened": severity, "past": f"{severity}, now over", "recovered": "Recovered"}
    return f"{label[alert.event]}: {' '.join(alert.message.splitlines())}"
