"""The sensor, the schedule and the definitions, without the daemon."""

import time

import dagster as dg
import pytest

import paperhouse
from paperhouse.home.history import read_runs
from paperhouse.home.lock import writing
from paperhouse.home.settings import load_settings
from paperhouse.orchestration.assets import FETCH_TAG, PaperhouseHome
from paperhouse.orchestration.definitions import build_definitions
from paperhouse.orchestration.triggers import paperhouse_pending_work


@pytest.fixture
def look(home, monkeypatch):
    """Whether the sensor asks for a run, this many seconds from now."""
    context = dg.build_sensor_context(resources={"paperhouse": PaperhouseHome(path=str(home.root))})
    clock = time.time

    def asks_for_a_run(later=0):
        with monkeypatch.context() as patch:
            patch.setattr(time, "time", lambda: clock() + later)
            return isinstance(paperhouse_pending_work(context), dg.RunRequest)

    return asks_for_a_run


def test_the_sensor_waits_for_a_whole_file_in_a_watched_folder(home, look, drop, tmp_path):
    shared = tmp_path / "shared"
    home.settings_file.write_text(f"inbox = {{watch = ['{shared}'], settle_seconds = 600}}")
    paperhouse.run(home=home.root)
    drop(shared / ".hidden.jsonl")
    drop(shared / "export.jsonl.crdownload")
    assert not look(later=700)
    drop(shared / "export.jsonl")
    assert not look()
    with writing(home):
        assert not look(later=700)
    assert look(later=700)


def test_work_that_stays_pending_is_tried_ever_more_rarely(home, look, drop):
    started = [second for second in range(0, 1000, 35) if look(later=second)]
    assert started == [0, 70, 210, 455, 945]
    drop(home.inbox / "new.jsonl")
    assert look(later=1000)


def test_bad_settings_start_no_run_and_still_load(home, look):
    home.settings_file.write_text("schedule.timezone = 'Mars/Olympus'")
    assert not look()
    assert not build_definitions(home.root).schedules


def test_a_run_with_nothing_pending_adds_no_row(home, drop):
    paperhouse.run(drop(home.inbox / "a.jsonl"), home.root)
    job = build_definitions(home.root).resolve_job_def("refresh_paperhouse")
    result = job.execute_in_process(tags={FETCH_TAG: "true"})
    made = {event.asset_key.path[-1] for event in result.get_asset_materialization_events()}
    assert "warehouse" not in made
    checks = result.get_asset_check_evaluations()
    assert all(check.metadata["checks"].records for check in checks)
    assert len(read_runs(home)) == 1


def test_the_definitions_join_a_teams_own(home):
    home.settings_file.write_text("schedule = {cron = '30 6 * * 1-5', timezone = 'Europe/Paris'}")

    @dg.asset(deps=[["paperhouse", "warehouse"]])
    def papers():
        """A name that paperhouse has too."""

    merged = dg.Definitions.merge(build_definitions(home.root), dg.Definitions([papers]))
    dg.Definitions.validate_loadable(merged)
    schedule = merged.resolve_schedule_def("paperhouse_schedule")
    assert (schedule.cron_schedule, schedule.execution_timezone) == ("30 6 * * 1-5", "Europe/Paris")


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("schedule.cron = '61 * * * *'", "schedule.cron"),
        ("schedule.cron = '* * * * * *'", "five fields"),
        ("schedule.timezone = 'Paris'", "not a time zone"),
        ("alerts.webhook = 'hooks.example'", "alerts.webhook"),
        ("feeds.lab.due_on = ['someday']", "feeds.lab.due_on"),
        ("feeds.lab.due_by = '09:00+02:00'", "feeds.lab.due_by"),
        ("feeds.lab.service = 'arxiv'", "both `service` and `query`"),
    ],
)
def test_a_bad_setting_is_named(home, text, named):
    home.settings_file.write_text(text)
    with pytest.raises(paperhouse.PaperhouseError, match=named):
        load_settings(home)
