"""After a bad load: the guard on overwrites, `diff`, `undo` and `forget`."""

import os
import pty
import shutil
import subprocess
import sys
from datetime import date

import polars as pl
import pytest
from typer.testing import CliRunner

import paperhouse
from paperhouse.cli.app import app
from paperhouse.home.layout import Home
from paperhouse.orchestration.launch import Launcher
from paperhouse.orchestration.status import read_status
from paperhouse.schema.intake import RECORDS
from paperhouse.transforms import overwrites

BLOCKED = "Access denied. Please enable cookies and verify that you are human before continuing."
SUBJECTS = ["fog", "ice", "swell", "rain", "silt", "kelp", "gulls", "salt"]
PAPERS = "select paper_id, title, abstract, venue from papers order by all"


def paper(number, **fields):
    return {"id": f"2601.9000{number}", "title": f"On {SUBJECTS[number]}"} | fields


@pytest.fixture(scope="module")
def first_load(tmp_path_factory, abstract):
    folder = tmp_path_factory.mktemp("good")
    (folder / "drops").mkdir()
    records = [paper(number, abstract=abstract(each)) for number, each in enumerate(SUBJECTS)]
    pl.DataFrame(records).write_ndjson(folder / "drops" / "2026-01-05.jsonl")
    paperhouse.run(folder / "drops", folder / "home")
    return folder


@pytest.fixture
def before(first_load, home, select):
    shutil.copytree(first_load / "home", home)
    return select(PAPERS)


@pytest.fixture
def say(home):
    def output(*arguments, code=0):
        result = CliRunner().invoke(app, [*map(str, arguments), "--home", str(home)])
        assert result.exit_code == code, result.exception
        return result.output

    return output


def test_a_block_page_is_held_until_accepted(before, home, drop, abstract, select, say):
    blocked = [paper(number, title="Just a moment", abstract=BLOCKED) for number in range(6)]
    bad = drop("2026-01-06.jsonl", *blocked, {"abstract": abstract("smuggling")})
    revised = [paper(n, abstract=abstract(SUBJECTS[n]) + " It is cheap.") for n in range(6)]
    outcome = paperhouse.run([bad, drop("2026-01-07.jsonl", *revised)], home)

    assert outcome.exit_code == 3
    assert [file.status for file in outcome.files] == ["held", "loaded"]
    assert (outcome.run.papers_added, outcome.run.papers_changed) == (0, 6)
    assert select("from records where file_name = '2026-01-06.jsonl'") == []
    (problem,) = read_status(Home(home)).open
    assert "6 known papers" in problem.message
    assert '"We study fog in' in problem.message
    assert 'would become "Access denied.' in problem.message

    accepted = paperhouse.run(home=home, accept=True)
    assert (accepted.exit_code, accepted.papers) == (0, 9)
    assert read_status(Home(home)).is_healthy
    Launcher(Home(home)).undo(accepted.run.run_id)
    assert select("select status from files order by file_name") == [
        ("loaded",),
        ("held",),
        ("loaded",),
    ]


def test_a_run_is_compared_undone_and_brought_back(before, home, drop, abstract, select, say):
    # Too few for the guard.
    bad = drop("2026-01-06.jsonl", paper(0, abstract=BLOCKED), {"abstract": abstract("smuggling")})
    run = paperhouse.run(bad, home).run
    loaded = select(PAPERS)
    changes = f"select change, field, before, after from changes where run_id = '{run.run_id}'"
    assert sorted(select(changes), key=str) == [
        ("added", None, None, abstract("smuggling")[:80] + "…"),
        ("changed", "abstract", abstract("fog"), BLOCKED),
    ]
    assert select(f"select file_name from files where run_id = '{run.run_id}'") == [(bad.name,)]
    assert "Changed: 1 (abstract 1)" in say("diff")
    assert "+ Access denied." in say("diff", run.run_id[:8])
    assert say("diff", "--format", "csv").count(run.run_id) == 2

    _, undone = Launcher(Home(home)).undo(run.run_id[:8])
    assert (undone.run.papers_changed, undone.run.papers_removed) == (1, 1)
    assert select(PAPERS) == before
    history = select("from changes order by all")
    with pytest.raises(paperhouse.PaperhouseError, match="nothing to undo"):
        Launcher(Home(home)).undo(run.run_id)

    Launcher(Home(home)).rebuild()
    assert (select(PAPERS), select("from changes order by all")) == (before, history)
    assert select(f"select status from files where run_id = '{run.run_id}'") == [("undone",)]
    assert len(list((home / "raw" / "objects").iterdir())) == 2
    paperhouse.run(bad, home)
    assert select(PAPERS) == loaded


@pytest.mark.slow
def test_undo_reverses_a_reading_with_wrong_options(before, first_load, home, select):
    wrong = paperhouse.run(first_load / "drops", home, mapping={"abstract": "title"}, venue="Oops")
    assert select(PAPERS) != before
    Launcher(Home(home)).undo(wrong.run.run_id)
    assert select(PAPERS) == before
    assert select("select status from files") == [("loaded",)]


@pytest.mark.slow
def test_forget_asks_on_a_terminal_and_leaves_no_text(before, home, drop, abstract, select):
    secret = drop("2026-01-06.jsonl", paper(0, abstract=abstract("zebras")), {"title": "Zebras"})
    paperhouse.run(secret, home)
    keyboard, terminal = pty.openpty()
    os.write(keyboard, b"n\n")
    command = [sys.executable, "-m", "paperhouse.cli", "forget", secret.name, "--home", home]
    assert subprocess.run(command, stdin=terminal, stdout=terminal).returncode == 1
    asked = os.read(keyboard, 10_000).decode()
    assert f"{secret.name} (drops, 2026-01-06" in asked
    assert "paperhouse undo" in asked
    assert len(select("from files")) == 2

    Launcher(Home(home)).forget(secret.name)
    assert select(PAPERS) == before
    assert select("from changes where concat(before, after) ilike '%zebra%'") == []
    for file in home.rglob("*.parquet"):
        assert "zebra" not in repr(pl.read_parquet(file).rows()).lower(), file


@pytest.mark.parametrize(
    ("later", "replaces"),
    [
        ({}, True),
        ({"text_key": 1}, False),
        ({"arrived_on": date(2025, 1, 1)}, False),
        ({"version": 1}, False),
        ({"arrival": 1}, False),
    ],
    ids=["newer", "same text", "older file", "older version", "same file"],
)
def test_which_records_would_replace_a_text(later, replaces):
    first = {"arrival": 1, "position": 1, "doi": "x", "version": 2, "text_key": 1}
    first |= {"arrived_on": date(2026, 1, 1)}
    second = first | {"arrival": 2, "position": 2, "text_key": 2} | later
    records = pl.DataFrame([first, second], {**RECORDS.schema, "arrived_on": pl.Date})
    assert overwrites.find_replacements(records)["is_revised"].any() == replaces
