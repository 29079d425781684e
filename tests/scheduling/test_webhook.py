"""Delivery, to loopback webhooks that answer as Discord's and Teams' docs say."""

import json
import logging
from datetime import datetime, timedelta

import pytest

from paperhouse.alerts.messages import format_of
from paperhouse.alerts.outbox import Outbox
from paperhouse.alerts.problems import Findings, Problem
from paperhouse.alerts.sending import send_alerts

DISCORD = "/api/webhooks/123/secret-token"
TEAMS = "/powerautomate/automations/direct/workflows/1a2b/triggers/manual/paths/invoke?sig=secret"
FILE_NAME = "@everyone [a](b) <@1> __init__.txt"


@pytest.fixture
def send(home, webhook):
    """Add an alert for each text, and send all that wait."""

    def to_webhook(*texts, path="/secret", more=""):
        url = f"http://127.0.0.1:{webhook.server_port}{path}"
        home.settings_file.write_text(f'[alerts]\nwebhook = "{url}"\n{more}')
        past = [Problem(text, "incident", "error", text, is_open=False) for text in texts]
        Outbox(home).notice(Findings(past), "warning")
        return send_alerts(home)

    return to_webhook


def delivered(webhook):
    return [alert["message"] for body in webhook.bodies for alert in body["alerts"]]


@pytest.mark.parametrize(
    ("url", "name"),
    [
        ("https://chat.example/services/T0/B0/x", "slack"),
        ("https://chat.example/api/v10/webhooks/1/x?thread_id=2", "discord"),
        (f"https://chat.example{DISCORD}/slack", "discord-as-slack"),
        ("https://chat.example:443/workflows/1/triggers/manual/paths/invoke?sig=x", "teams"),
    ],
)
def test_the_address_tells_the_format(url, name):
    assert format_of(url) == name


@pytest.mark.parametrize(("path", "key"), [(DISCORD, "content"), (f"{DISCORD}/slack", "text")])
@pytest.mark.parametrize(("count", "words"), [(1, 3_000), (60, 30), (60, 3_000)])
def test_a_message_fits_discord(webhook, send, path, key, count, words):
    webhook.answer = lambda body: (204,) if 0 < len(body.get(key, "")) <= 2_000 else (400,)
    assert send(*(f"Gap {n + 1}:" + " <_>" * words for n in range(count)), path=path) is None
    assert webhook.posts == 1
    assert f"Gap {count}:" in webhook.bodies[0][key]


def test_a_files_name_stays_text(webhook, send):
    send(FILE_NAME, more='format = "discord"')
    send(f"{FILE_NAME}.", path=TEAMS)
    send(f"{FILE_NAME}..")
    discord, teams, slack = webhook.bodies
    assert discord["content"].endswith(r"@everyone \[a\](b) \<@1> \_\_init\_\_.txt")
    assert discord["allowed_mentions"] == {"parse": []}
    (attachment,) = teams["attachments"]
    assert attachment["contentType"] == "application/vnd.microsoft.card.adaptive"
    run = {"type": "TextRun", "text": f"paperhouse (home) | Error, now over: {FILE_NAME}."}
    assert attachment["content"]["body"] == [{"type": "RichTextBlock", "inlines": [run]}]
    assert "@\N{ZERO WIDTH SPACE}everyone [a](b) &lt;@1&gt;" in slack["text"]


def test_a_files_name_that_is_not_unicode_is_delivered(webhook, send):
    assert send("caf\udce9.txt was refused.") is None
    assert delivered(webhook) == ["caf?.txt was refused."]


def test_a_card_fits_teams(webhook, send):
    send(*(f"{n} " + "潮" * 900 for n in range(60)), path=TEAMS)
    card = json.dumps(webhook.bodies[0]["attachments"], ensure_ascii=False)
    assert len(card.encode()) < 28_000


@pytest.mark.parametrize("count", [3, 30])
def test_a_rejected_alert_blocks_no_other(webhook, send, count):
    texts = [f"Gap {n}." for n in range(count)]
    webhook.answer = lambda body: (400,) if "Gap 1." in body["text"] else (200,)
    assert send(*texts) is None
    first, stand_in, *rest = delivered(webhook)
    assert [first, *rest] == texts[:1] + texts[2:]
    assert "rejected this alert's text" in stand_in


@pytest.mark.parametrize("status", [400, 404])
def test_a_webhook_that_takes_nothing_loses_nothing(webhook, send, status, monkeypatch):
    monkeypatch.setattr("paperhouse.alerts.webhook.FIRST_WAIT_SECONDS", 0)
    texts = [f"Gap {n}." for n in range(30)]
    webhook.answer = lambda body: (status,)
    assert f"answered {status}" in send(*texts)
    assert webhook.posts <= 6
    webhook.answer = lambda body: (200,)
    assert (send(), delivered(webhook)) == (None, texts)


def test_a_long_retry_after_holds_later_runs_too(webhook, send, monkeypatch):
    webhook.answer = lambda body: (429, ("Retry-After", "30"))
    assert "answered 429" in send("Gap.")
    webhook.answer = lambda body: (200,)
    assert ("asked for none until" in send(), webhook.posts) == (True, 1)

    class Later(datetime):
        @classmethod
        def now(cls, tz=None):
            return datetime.now(tz) + timedelta(seconds=31)

    monkeypatch.setattr("paperhouse.alerts.sending.datetime", Later)
    assert (send(), delivered(webhook)) == (None, ["Gap."])


def test_a_short_retry_after_is_waited_out(webhook, send, monkeypatch):
    waits = []
    monkeypatch.setattr("time.sleep", waits.append)
    webhook.answer = lambda body: (200,) if waits else (429, ("Retry-After", "2.5"))
    assert (send("Gap."), waits) == (None, [2.5])


def test_the_address_is_never_logged(webhook, send, caplog):
    caplog.set_level(logging.DEBUG)
    send("Gap.")
    assert (webhook.posts, "secret" in caplog.text) == (1, False)
