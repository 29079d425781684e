import os
from datetime import date
from pathlib import Path

import pytest

import paperhouse
from paperhouse.home import migrations
from paperhouse.home.durable import append_to_log, read_log
from paperhouse.home.layout import Home
from paperhouse.home.lock import writing
from paperhouse.home.sources import Source, named_sources


def test_an_older_home_is_migrated_once(home, monkeypatch):
    with writing(Home(home)):
        current = migrations.stored_version(Home(home))
    migrated = []
    monkeypatch.setattr(migrations, "MIGRATIONS", (*migrations.MIGRATIONS, migrated.append))
    for _ in range(2):
        with writing(Home(home)):
            assert migrations.stored_version(Home(home)) == current + 1
    assert migrated == [Home(home)]


@pytest.mark.parametrize("use", [paperhouse.connect, lambda home: paperhouse.run(home=home)])
def test_a_newer_home_is_refused_untouched(home, use):
    home.mkdir()
    (home / "format-version").write_text("999\n")
    with pytest.raises(paperhouse.PaperhouseError, match=r"999.*newer.*Upgrade"):
        use(home)
    assert [path.name for path in home.iterdir()] == ["format-version"]


def test_a_torn_line_is_ignored_then_overwritten(tmp_path):
    log = tmp_path / "log.jsonl"
    log.write_text('{"n": 1}\n{"n": ')
    assert read_log(log) == [{"n": 1}]
    append_to_log(log, [{"n": 2}])
    assert read_log(log) == [{"n": 1}, {"n": 2}]


@pytest.mark.parametrize("name", ["2026-03-02.jsonl", "dump_20260302.txt", "a-2026_03_02T10.csv"])
def test_the_date_in_a_name_is_the_day_of_arrival(name):
    assert Source(Path(name), "feed").arrived_on() == date(2026, 3, 2)


def test_a_modification_date_in_the_future_counts_as_today(drop):
    now, later = drop("now.jsonl"), drop("later.jsonl")
    os.utime(later, (2**33, 2**33))
    assert Source(later, "feed").arrived_on() == Source(now, "feed").arrived_on()


def test_a_folder_gives_its_files_without_hidden_ones_or_the_home(tmp_path):
    names = [
        "b.txt",
        "a/c.txt",
        ".hidden",
        "d.part",
        "~$e.xlsx",
        "home/raw/f",
        "home/inbox/g/h/i.txt",
    ]
    for name in names:
        (tmp_path / "in" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "in" / name).touch()
    (tmp_path / "in" / "a" / "loop").symlink_to(tmp_path / "in")
    home = Home(tmp_path / "in" / "home")
    found = named_sources(home, [tmp_path / "in", home.inbox], feed=None)
    assert [(each.feed, each.name) for each in found] == [
        ("a", "c.txt"),
        ("in", "b.txt"),
        ("g", "i.txt"),
    ]
