"""`paperhouse serve` as a user runs it, with Dagster's real daemon."""

import os
import re
import signal
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from datetime import UTC, datetime, timedelta

import httpx
import pytest

import paperhouse
from paperhouse.home.fetches import read_fetches

pytestmark = pytest.mark.skipif(os.name == "nt", reason="needs signals and ps")

PATIENCE_SECONDS = 420
RUNS_OF_THE_JOB = """{ runsOrError(filter: {pipelineName: "refresh_paperhouse", tags: [
    {key: ".dagster/repository", value: "__repository__@paperhouse"}]}) {
    ... on Runs { results { runId status tags { key } } } } }"""


def command(home, *options):
    return [sys.executable, "-m", "paperhouse.cli", "serve", "--home", str(home.root), *options]


@contextmanager
def serving(home, *options):
    with subprocess.Popen(
        command(home, "--port", "0", *options), stdout=subprocess.PIPE, text=True
    ) as process:
        try:
            lines = []
            while (line := process.stdout.readline()) and "Ctrl-C" not in line:
                lines.append(line)
            yield process, re.findall(r"http://127\.0\.0\.1:\d+", "".join(lines))
        finally:
            process.terminate()


def eventually(condition):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while time.monotonic() < deadline:
        with suppress(httpx.TransportError, paperhouse.PaperhouseError):
            if result := condition():
                return result
        time.sleep(0.5)
    pytest.fail("It did not happen in time.")


def living_processes():
    listing = subprocess.check_output(["ps", "-A", "-o", "pid=,ppid=,pgid=,stat="], text=True)
    rows = [line.split() for line in listing.splitlines()]
    return [tuple(map(int, row[:3])) for row in rows if not row[3].startswith("Z")]


def dagster_group(process):
    (keeper,) = (pid for pid, parent, _ in living_processes() if parent == process.pid)
    return keeper


def members(group):
    return [pid for pid, _, its_group in living_processes() if its_group == group]


def papers_in(home):
    with paperhouse.connect(home.root) as db:
        return len(db.table("papers"))


def dagster_runs(url):
    reply = httpx.post(f"{url}/graphql", json={"query": RUNS_OF_THE_JOB}, timeout=60)
    return reply.json()["data"]["runsOrError"]["results"]


def scheduled(runs):
    return [run for run in runs if {"key": "dagster/schedule_name"} in run["tags"]]


def pretend_it_was_on_three_days_ago(home):
    import dagster as dg
    from dagster._core.scheduler.instigation import ScheduleInstigatorData

    then = (datetime.now(UTC) - timedelta(days=3)).timestamp()
    with dg.DagsterInstance.from_config(str(home.dagster)) as instance:
        (state,) = (
            each
            for each in instance.all_instigator_state()
            if each.instigator_name == "paperhouse_schedule"
        )
        data = ScheduleInstigatorData(state.instigator_data.cron_schedule, then, then)
        instance.update_instigator_state(state.with_data(data))


@pytest.mark.slow
def test_the_daemon_loads_the_inbox_alerts_and_makes_up_a_missed_tick(
    home, drop, webhook, tmp_path, dagster_log_kept
):
    far_hour = (datetime.now(UTC).hour + 12) % 24
    # This feed's name makes its fetch fail at once.
    home.settings_file.write_text(f"""
        inbox.settle_seconds = 1
        schedule.cron = "0 {far_hour} * * *"
        alerts.webhook = "{webhook.url}"
        [feeds."bad/name"]
        service = "openalex"
        query = "anything"
        base_url = "{webhook.url}"
    """)
    from_the_command_line = paperhouse.run(drop(tmp_path / "first.jsonl"), home.root).run

    with serving(home) as (process, (web, dagster)):
        assert httpx.get(f"{web}/healthz", timeout=60).is_success
        drop(home.inbox / "lab" / "second.jsonl")
        drop(home.inbox / "lab" / "third.jsonl.part")
        (home.inbox / "lab" / "scan.pdf").write_bytes(b"%PDF-1.7\n\x00\x01\x02")
        eventually(lambda: papers_in(home) == 6 and webhook.bodies)
        assert "scan.pdf was refused" in webhook.bodies[0]["text"]
        runs = eventually(lambda: dagster_runs(dagster))
        assert from_the_command_line.run_id in {run["runId"] for run in runs}
        assert not scheduled(runs)

        second = subprocess.run(command(home, "--port", "0"), capture_output=True, text=True)
        assert (second.returncode, "--no-scheduler" in second.stderr) == (1, True)

        eventually(lambda: all(run["status"] == "SUCCESS" for run in dagster_runs(dagster)))
        group = dagster_group(process)
        assert len(members(group)) >= 4
        process.terminate()
        assert process.wait(60) == 0
        eventually(lambda: not members(group))

    pretend_it_was_on_three_days_ago(home)
    with serving(home) as (process, (_, dagster)):
        eventually(lambda: any(r["status"] == "SUCCESS" for r in scheduled(dagster_runs(dagster))))
        assert len(scheduled(dagster_runs(dagster))) == 1
        assert [fetch.feed for fetch in read_fetches(home)] == ["bad/name"]
        assert webhook.events() == [("opened", "file"), ("opened", "fetch")]

        group = dagster_group(process)
        process.kill()
        eventually(lambda: not members(group))


def test_without_the_scheduler_only_the_web_ui_runs(home):
    with serving(home, "--no-scheduler") as (process, (web,)):
        assert httpx.get(f"{web}/healthz", timeout=60).is_success
        assert not [pid for pid, parent, _ in living_processes() if parent == process.pid]
        process.send_signal(signal.SIGINT)
        assert process.wait(60) == 0


@pytest.mark.parametrize("option", ["--port", "--dagster-port"])
def test_a_port_in_use_is_named(home, option):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        done = subprocess.run(
            command(home, "--port", "0", option, port), capture_output=True, text=True, timeout=120
        )
    assert done.returncode == 1
    assert done.stderr == f"Error: Port {port} is in use. Choose another with {option}.\n"
