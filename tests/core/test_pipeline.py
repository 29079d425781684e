"""Files in, rows out, through the real job."""

import json
import os
import shutil
import textwrap
from datetime import date
from pathlib import Path

import dagster as dg
import pytest

import paperhouse
from paperhouse.home.layout import Home
from paperhouse.orchestration.launch import Launcher

EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.mark.slow
def test_one_run_many_runs_and_a_rebuild_give_the_same_rows(example_home, home, published_rows):
    files = sorted(EXAMPLES.glob("*/*"))
    for some in (files[:2], files[2:5], files[5:]):
        paperhouse.run(some, home=home)
    expected = published_rows(example_home)
    assert published_rows(home) == expected
    (home / "warehouse.duckdb").unlink()
    Launcher(Home(home)).rebuild()
    assert published_rows(home) == expected


def test_the_same_file_again_changes_nothing(home, drop, abstract):
    file = drop("a.jsonl", {"abstract": abstract("fog")})
    paperhouse.run(file, home=home)
    before = (home / "warehouse.duckdb").stat()
    os.utime(file, (0, 0))
    outcome = paperhouse.run(file, home=home)
    assert (outcome.run, outcome.exit_code) == (None, 0)
    assert (home / "warehouse.duckdb").stat().st_mtime_ns == before.st_mtime_ns


def test_only_new_text_is_extracted_and_only_changed_text_is_a_revision(
    home, drop, abstract, select
):
    fog, swell = abstract("fog"), abstract("swell")
    first = [{"id": "2601.90001v2", "abstract": fog}, {"id": "2601.90002", "abstract": swell}]
    paperhouse.run(drop("2026-01-05.jsonl", *first), home=home)
    second = drop(
        "2026-01-06.jsonl",
        {"id": "2601.90001v1", "abstract": abstract("mist")},
        {"id": "2601.90002", "abstract": textwrap.fill(swell, 40)},
        {"id": "2601.90003", "abstract": abstract("ice")},
    )
    run = paperhouse.run(second, home=home).run
    assert (run.papers_added, run.papers_extracted) == (1, 1)
    assert select("select abstract, is_current from revisions order by revision") == [
        (abstract("mist"), False),
        (fog, True),
    ]
    assert select(
        "select abstract, first_seen, year from papers where arxiv_id = '2601.90001'"
    ) == [(fog, date(2026, 1, 5), 2026)]


@pytest.mark.slow
def test_bad_files_and_lines_do_not_stop_the_rest(home, drop, abstract, select, tmp_path):
    mixed = drop(
        "mixed.jsonl", {"abstract": abstract("fog")}, '{"abstract": "cut', {"title": "Ice"}
    )
    (tmp_path / "empty.txt").touch()
    (tmp_path / "noise.bin").write_bytes(bytes(range(256)) * 9)
    bad = [tmp_path / name for name in ("empty.txt", "noise.bin", "missing.txt")]
    assert paperhouse.run([*bad, mixed], home=home).exit_code == 3
    causes = dict(select("select file_name, lower(message) from files where status = 'refused'"))
    assert "empty" in causes["empty.txt"]
    assert "binary" in causes["noise.bin"]
    assert "no such file" in causes["missing.txt"]
    assert select("select file_name, position, line, raw_text from quarantine") == [
        ("mixed.jsonl", 2, 2, '{"abstract": "cut')
    ]
    assert select("select line, check_name from warnings") == [(3, "abstract_present")]

    bad[2].write_text(abstract("rain"))
    assert paperhouse.run(bad[2], home=home).exit_code == 0
    assert select("select status from files where file_name = 'missing.txt'") == [("loaded",)]
    assert paperhouse.run(bad[0], home=home).exit_code == 3


@pytest.mark.slow
def test_other_options_replace_a_files_records_and_are_remembered(home, drop, abstract, select):
    file = drop("a.jsonl", {"abstract": abstract("fog")})
    paperhouse.run(file, home=home, venue="TideConf")
    paperhouse.run(file, home=home, year=2024)
    assert paperhouse.run(file, home=home).run is None
    assert select("select venue, year from papers") == [(None, 2024)]
    Launcher(Home(home)).rebuild()
    assert select("select venue, year from records") == [(None, 2024)]
    assert paperhouse.run(file, home=home, mapping={"abstract": "nothing"}).exit_code == 3
    assert paperhouse.run(file, home=home).papers == 1


@pytest.mark.slow
def test_changed_checks_are_pending_work(home, drop, abstract, select):
    paperhouse.run(drop("a.jsonl", {"title": "Ice"}, {"abstract": abstract("fog")}), home=home)
    (home / "paperhouse.toml").write_text('[checks.abstract_present]\nseverity = "error"\n')
    outcome = paperhouse.run(home=home)
    assert (outcome.papers, outcome.run.papers_extracted) == (1, 0)
    assert select("select position from quarantine") == [(1,)]
    (home / "paperhouse.toml").write_text("memory_limt = '1GB'\n")
    with pytest.raises(paperhouse.PaperhouseError, match="memory_limt: no such setting"):
        paperhouse.run(home=home)


@pytest.mark.slow
def test_forgetting_removes_only_what_the_file_brought(home, drop, abstract, select):
    (home / "inbox").mkdir(parents=True)
    early = home / "inbox" / "early.jsonl"
    early.write_text("".join(json.dumps({"abstract": abstract(s)}) + "\n" for s in ("fog", "ice")))
    paperhouse.run(home=home)
    paperhouse.run(drop("late.jsonl", {"doi": "10.5555/f", "abstract": abstract("fog")}), home=home)
    survivor = select("select paper_id from papers where doi is not null")

    Launcher(Home(home)).forget("early.jsonl")
    assert select("select paper_id from papers") == survivor
    assert select("select count(*) from core.abstracts") == [(1,)]
    assert len(list((home / "raw" / "objects").iterdir())) == 1
    assert paperhouse.run(home=home).run is None
    Launcher(Home(home)).rebuild()
    assert select("select paper_id from papers") == survivor
    assert paperhouse.run(early, home=home).papers == 2


def test_the_users_views_are_applied_and_a_broken_one_is_reported(home, drop, abstract, select):
    (home / "views").mkdir(parents=True)
    for name, sql in {
        "a_total": "select sum(n) as total from b_counts",
        "b_counts": "-- Mine.\ncreate view b_counts as select count(*) as n from papers;",
        "broken": "select nothing from papers",
        "papers": "select 1",
        "wipe": "delete from core.papers",
    }.items():
        (home / "views" / f"{name}.sql").write_text(sql)
    outcome = paperhouse.run(drop("a.jsonl", {"abstract": abstract("fog")}), home=home)
    assert select("from a_total") == [(1,)]
    assert [source for source, _ in outcome.notices] == [
        f"views/{name}.sql" for name in ("broken", "papers", "wipe")
    ]
    (home / "views" / "a_total.sql").unlink()
    paperhouse.run(home=home)
    assert select("from duckdb_views() where view_name = 'a_total'") == []


def test_dagster_keeps_the_logs_of_the_last_runs_only(example_home, home, select, dagster_log_kept):
    shutil.copytree(example_home, home)
    (home / "paperhouse.toml").write_text("dagster_runs_kept = 1")
    run_id = paperhouse.run(home=home).run.run_id
    with dg.DagsterInstance.from_config(str(home / "dagster")) as instance:
        assert instance.get_run_ids() == [run_id]
    assert {file.stem for file in home.glob("dagster/history/runs/*.db")} == {"index", run_id}
    assert len(select("from runs")) == 2


def test_dagster_shows_the_tables_and_their_suites(example_home, select):
    ((run_id,),) = select("select run_id from runs", example_home)
    with dg.DagsterInstance.from_config(str(example_home / "dagster")) as instance:
        papers = instance.get_latest_materialization_event(dg.AssetKey(["paperhouse", "papers"]))
        events = instance.all_logs(run_id, of_type=dg.DagsterEventType.ASSET_CHECK_EVALUATION)
    count = papers.asset_materialization.metadata["dagster/row_count"].value
    assert [(count,)] == select("select count(*) from papers", example_home)
    checks = [event.dagster_event.event_specific_data for event in events]
    passed = {check.asset_key.path[-1]: check.passed for check in checks}
    assert (passed["records"], passed["claims"], passed["warehouse"]) == (False, True, True)


def test_the_seeds(shared, home, select):
    paperhouse.run(shared / "seeds", home=home)
    assert select("select venue, year, count(*) from papers group by all") == [
        ("NeurIPS", 2026, 38)
    ]
    assert select("select (select count(*) from links), count(*) from quarantine") == [(3, 0)]
