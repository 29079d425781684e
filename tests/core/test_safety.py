"""Nothing lost and nobody blocked, with real processes."""

import resource
import shutil
import subprocess
import sys
from pathlib import Path

import duckdb
import pytest

import paperhouse
from paperhouse.home.layout import Home
from paperhouse.home.lock import writing
from paperhouse.home.settings import Settings
from paperhouse.warehouse.draft import Draft

COMMAND = [sys.executable, "-m", "paperhouse.cli"]
PAPERS = "select count(*) from papers"
# Runs the command line, and takes SIGKILL on first calling the named function.
DYING = """
import os, pkgutil, signal, sys
from paperhouse.cli import main
owner, _, name = sys.argv.pop(1).rpartition(".")
setattr(pkgutil.resolve_name(owner), name, lambda *_, **__: os.kill(os.getpid(), signal.SIGKILL))
main()
"""


@pytest.fixture
def loaded(example_home, home, select):
    shutil.copytree(example_home, home)
    return select(PAPERS)[0][0]


@pytest.fixture
def file(drop, abstract):
    return drop("new.jsonl", {"abstract": abstract("fog")})


@pytest.mark.parametrize(
    ("moment", "is_published"),
    [
        ("paperhouse.home.journal.append_to_log", False),
        ("paperhouse.orchestration.publication.take_in", False),
        ("paperhouse.warehouse.draft.move_into_place", False),
        ("paperhouse.warehouse.publishing.log_run", True),
    ],
)
@pytest.mark.slow
def test_a_killed_run_is_completed_by_the_next(moment, is_published, loaded, file, home, select):
    killed = subprocess.run([sys.executable, "-c", DYING, moment, "run", file, "--home", home])
    assert killed.returncode == -9
    assert select(PAPERS) == [(loaded + is_published,)]
    assert paperhouse.run(file, home=home).papers == loaded + 1
    assert select("select count(*) from records where file_name = 'new.jsonl'") == [(1,)]
    assert not (home / "cache" / "scratch").exists()


@pytest.mark.slow
def test_ctrl_c_gets_a_plain_message(loaded, file, home):
    script, moment = (
        DYING.replace("SIGKILL", "SIGINT"),
        "paperhouse.orchestration.publication.take_in",
    )
    command = [sys.executable, "-c", script, moment, "run", file, "--home", home]
    stopped = subprocess.run(command, capture_output=True, text=True)
    assert (stopped.returncode, stopped.stderr.count("\n")) == (1, 1)
    assert "The run was interrupted" in stopped.stderr
    assert paperhouse.run(home=home).papers == loaded + 1


@pytest.mark.slow
def test_a_rebuild_reads_nothing_from_a_file_that_opens_but_is_damaged(loaded, home, select):
    ((block,),) = select("select max(block_id) from pragma_storage_info('core.provenance')")
    headers, block_size = 3 * 4096, 256 * 1024
    (home / "warehouse.duckdb").chmod(0o644)
    with (home / "warehouse.duckdb").open("r+b") as damaged:
        damaged.seek(headers + block * block_size + 100)
        damaged.write(b"X" * 64)
    with pytest.raises(duckdb.Error, match="Corrupt"):
        select("from core.provenance")
    assert subprocess.run([*COMMAND, "rebuild", "--home", home]).returncode == 0
    assert select(PAPERS) == [(loaded,)]


@pytest.mark.slow
def test_a_full_disk_leaves_the_last_good_warehouse(loaded, file, home, select):
    def limit_file_size():
        limit = (home / "warehouse.duckdb").stat().st_size // 2
        resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit))

    command = [*COMMAND, "run", file, "--home", home]
    failed = subprocess.run(command, preexec_fn=limit_file_size, capture_output=True, text=True)
    assert failed.returncode == 1
    assert "no room" in failed.stderr
    assert "Traceback" not in failed.stderr
    assert select(PAPERS) == [(loaded,)]
    assert paperhouse.run(home=home).papers == loaded + 1
    assert select("select status from runs order by started_at") == [
        ("succeeded",),
        ("failed",),
        ("succeeded",),
    ]


def test_a_failed_audit_publishes_only_its_run(loaded, file, home, select):
    (home / "warehouse.duckdb").chmod(0o644)
    with duckdb.connect(home / "warehouse.duckdb") as db:
        db.execute("update core.readings set records_read = 0")
    with pytest.raises(paperhouse.PaperhouseError, match="audit_records_add_up"):
        paperhouse.run(file, home=home)
    assert select(PAPERS) == [(loaded,)]
    failed = (
        "select check_name from check_results join runs using (run_id)"
        " where status = 'failed' and not passed"
    )
    assert select(failed) == [("audit_records_add_up",)]


def test_a_damaged_warehouse_is_made_again(loaded, home):
    (home / "warehouse.duckdb").unlink()
    (home / "warehouse.duckdb").write_bytes(b"noise" * 4000)
    assert paperhouse.run(home=home).papers == loaded


def test_an_open_connection_keeps_its_snapshot_and_a_new_one_sees_the_run(
    loaded, file, home, select
):
    with paperhouse.connect(home) as analyst:
        paperhouse.run(file, home=home)
        assert analyst.execute(PAPERS).fetchall() == [(loaded,)]
        assert select(PAPERS) == [(loaded + 1,)]
        with pytest.raises(duckdb.Error, match="read-only"):
            analyst.execute("create table mine (n integer)")


def test_an_analyst_who_writes_blocks_nobody(loaded, file, home, select):
    (home / "warehouse.duckdb").chmod(0o644)
    script = (
        "import duckdb, sys; db = duckdb.connect(sys.argv[1]);"
        " db.execute('create table mine as select 1'); print(flush=True); sys.stdin.read()"
    )
    command = [sys.executable, "-c", script, home / "warehouse.duckdb"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as analyst:
        analyst.stdout.readline()
        assert select(PAPERS) == [(loaded,)]
        paperhouse.run(file, home=home)
        analyst.kill()
    with duckdb.connect(home / "warehouse.duckdb", read_only=True) as db:
        assert db.execute(PAPERS).fetchall() == [(loaded + 1,)]


@pytest.mark.slow
def test_two_first_runs_at_once_both_land(home, drop, abstract, select):
    files = [
        drop(f"{subject}.jsonl", {"abstract": abstract(subject)}) for subject in ("fog", "ice")
    ]
    runs = [subprocess.Popen([*COMMAND, "run", file, "--home", home]) for file in files]
    assert [run.wait() for run in runs] == [0, 0]
    assert select(PAPERS) == [(2,)]


def test_connections_are_independent_where_no_hard_link_can_be_made(
    loaded, file, home, select, monkeypatch
):
    def refuse(*_):
        raise PermissionError

    monkeypatch.setattr(Path, "hardlink_to", refuse)
    with paperhouse.connect(home):
        paperhouse.run(file, home=home)
        assert select(PAPERS) == [(loaded + 1,)]


def test_a_file_full_of_holes_is_compacted_whole(
    loaded, home, example_home, published_rows, select
):
    def publish(change):
        with writing(Home(home)), Draft(Home(home), Settings()) as draft:
            draft.db.execute(change)
            draft.publish(draft.provenance)
        return (home / "warehouse.duckdb").stat().st_size

    (home / "views" / "mine.sql").write_text("from paper_cards")
    paperhouse.run(home=home)
    swollen = publish("create table filler as select hash(range) from range(5_000_000)")
    publish("create table last as select hash(range) from range(200_000)")
    assert publish("drop table filler") < swollen / 2
    rows = published_rows(home)
    assert len(rows.pop("mine")) == loaded
    assert rows == published_rows(example_home)
    comments = (
        "select table_name, column_name, comment from duckdb_columns()"
        " where comment is not null order by all"
    )
    assert select(comments) == select(comments, example_home)
