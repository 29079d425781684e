"""Alerts and `status`, from runs that the command line starts."""

import json
from datetime import UTC, datetime, timedelta

import pytest
from typer.testing import CliRunner

import paperhouse
from paperhouse.alerts.outbox import Outbox
from paperhouse.alerts.problems import Findings, Problem, acknowledge
from paperhouse.alerts.sending import send_alerts
from paperhouse.cli.app import app
from paperhouse.home.history import Run, log_run
from paperhouse.orchestration.status import read_status

NOT_TEXT = b"%PDF-1.7\n\x00\x01\x02"


@pytest.fixture
def configure(home, webhook):
    def write(more=""):
        home.settings_file.write_text(f'alerts.webhook = "{webhook.url}"\n{more}')

    write()
    return write


def status(home, *options):
    return CliRunner().invoke(app, ["status", "--home", str(home.root), *options])


def test_a_refused_file_is_alerted_once_and_again_on_recovery(home, configure, webhook, drop):
    file = home.inbox / "a&b.txt"
    file.write_bytes(NOT_TEXT)
    paperhouse.run(home=home.root)
    paperhouse.run(home=home.root)
    assert webhook.events() == [("opened", "file")]
    assert "a&amp;b.txt was refused" in webhook.bodies[0]["text"]
    shown = status(home, "--format", "json")
    assert shown.exit_code == 1
    assert [each["kind"] for each in json.loads(shown.stdout)["open"]] == ["file"]

    drop(file)
    paperhouse.run(home=home.root)
    assert webhook.events() == [("opened", "file"), ("recovered", "file")]
    assert status(home).exit_code == 0


@pytest.mark.slow
def test_a_feed_falling_due_is_noticed_with_no_file(home, configure, webhook, drop, monkeypatch):
    today = datetime.now(UTC).date()
    configure('feeds.lab.due_on = ["mon", "tue", "wed", "thu", "fri", "sat", "sun"]')
    drop(home.inbox / "lab" / f"{today}.jsonl")
    paperhouse.run(home=home.root)
    assert paperhouse.run(home=home.root).run is None

    class Later(datetime):
        @classmethod
        def now(cls, tz=None):
            return datetime.now(tz) + timedelta(days=2)

    for module in ("home.history", "orchestration.recipes", "orchestration.assets.monitoring"):
        monkeypatch.setattr(f"paperhouse.{module}.datetime", Later)
    assert [problem.kind for problem in read_status(home).open] == ["due"]
    assert paperhouse.run(home=home.root).run.files_read == 0
    assert paperhouse.run(home=home.root).run is None
    assert webhook.events() == [("opened", "incident")]

    (incident,) = read_status(home).open
    CliRunner().invoke(app, ["acknowledge", incident.id, "--home", str(home.root), "--note", "Off"])
    assert status(home).exit_code == 0
    drop(home.inbox / "lab" / f"{today + timedelta(2)}.jsonl")
    paperhouse.run(home=home.root)
    assert webhook.events() == [("opened", "incident"), ("recovered", "incident")]
    with paperhouse.connect(home.root) as db:
        assert db.execute("select is_open, note from incidents").fetchall() == [(False, "Off")]


@pytest.mark.slow
def test_runs_that_keep_failing_are_one_alert(home, configure, webhook, drop):
    configure('checks.no_such_check.severity = "off"')
    for _ in range(2):
        with pytest.raises(paperhouse.PaperhouseError, match="no_such_check"):
            paperhouse.run(drop(home.inbox / "a.jsonl"), home.root)
    assert webhook.events() == [("opened", "run")]
    assert "The last 2 runs failed" in status(home).stdout

    configure()
    paperhouse.run(home=home.root)
    assert webhook.events() == [("opened", "run"), ("recovered", "run")]


def test_another_cause_is_another_problem_and_no_recovery(home, configure, webhook):
    def open_after(run_id, cause):
        log_run(home, Run(run_id, "failed", message=cause))
        send_alerts(home)
        return read_status(home).open

    (first,) = open_after("a", "Out of Memory: 976.5 KiB used.")
    acknowledge(home, first.id)
    assert open_after("b", "Out of Memory: 1.2 MiB used.") == []
    (second,) = open_after("c", "The disk has no room.")
    assert second.message == "The last 3 runs failed. The disk has no room."
    assert webhook.events() == [("opened", "run")] * 2
    log_run(home, Run("d", "succeeded"))
    send_alerts(home)
    assert webhook.events()[2:] == [("recovered", "run")] * 2


def test_a_webhook_that_is_down_fails_no_run_and_loses_no_alert(home, configure, webhook):
    (home.inbox / "scan.pdf").write_bytes(NOT_TEXT)
    webhook.refusals = 4
    assert paperhouse.run(home=home.root).run.status == "succeeded"
    assert webhook.events() == []
    assert paperhouse.run(home=home.root).run is None
    assert webhook.events() == [("opened", "file")]
    kept = [path for path in home.root.rglob("*") if path.is_file() and path != home.settings_file]
    assert not [path for path in kept if b"secret-path" in path.read_bytes()]


def test_bad_settings_are_alerted(home, configure, webhook):
    configure('schedule.cron = "at dawn"')
    with pytest.raises(paperhouse.PaperhouseError, match=r"schedule\.cron"):
        paperhouse.run(home=home.root)
    assert webhook.events() == [("opened", "settings")]


def test_a_killed_run_is_alerted_to_a_webhook_from_the_environment(home, webhook, monkeypatch):
    home.settings_file.write_text('alerts.webhook = "$HOOK_OF_THE_TEST"')
    log_run(home, Run("killed"))
    assert "HOOK_OF_THE_TEST is not set" in send_alerts(home)
    monkeypatch.setenv("HOOK_OF_THE_TEST", webhook.url)
    assert send_alerts(home) is None
    assert webhook.events() == [("opened", "run")]


def test_a_backlog_goes_out_as_one_message(home, configure, webhook):
    past = [Problem(f"i{n}", "incident", "error", "Gap.", is_open=False) for n in range(30)]
    Outbox(home).notice(Findings(past), "warning")
    send_alerts(home)
    assert (len(webhook.bodies), webhook.events()) == (1, [("past", "incident")] * 30)


def test_only_what_is_severe_enough_is_alerted(home):
    problems = [Problem(each, "incident", each, "Odd.") for each in ("info", "warning", "error")]
    Outbox(home).notice(Findings(problems), "warning")
    assert [alert.id for alert in Outbox(home).undelivered] == ["warning", "error"]


def test_a_damaged_warehouse_is_a_problem_and_no_recovery(home, configure, webhook):
    Outbox(home).notice(Findings([Problem("i1", "incident", "error", "Gap.")]), "warning")
    home.warehouse.write_bytes(b"not a database" * 1000)
    send_alerts(home)
    assert webhook.events() == [("opened", "incident"), ("opened", "warehouse")]
    shown = status(home)
    assert (shown.exit_code, "paperhouse rebuild" in shown.stdout) == (1, True)


def test_an_unknown_id_cannot_be_acknowledged(home):
    with pytest.raises(paperhouse.PaperhouseError, match="Nothing has the id i404"):
        acknowledge(home, "i404")
