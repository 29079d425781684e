"""Each released format's home, as that release wrote it from some of examples/.

The folders leave out the lake and the DuckDB file, which are made again from the rest.
Never edit these: add one.
"""

import shutil
import tarfile
from pathlib import Path

import polars as pl
import pytest

import paperhouse
from paperhouse.home.durable import read_log
from paperhouse.home.migrations import MIGRATIONS

HOMES = Path(__file__).with_name("released_homes")


@pytest.mark.parametrize("version", range(1, len(MIGRATIONS) + 1))
def test_it_opens_with_its_papers_topics_and_history(version, home, select):
    shutil.copytree(HOMES / f"format-{version}", home)
    runs = {(run["run_id"],) for run in read_log(home / "state" / "runs.jsonl")}
    fits = (home / "state" / "topic-fits.jsonl").read_bytes()
    papers = pl.read_csv(HOMES / f"format-{version}.papers.csv", try_parse_dates=True)

    assert paperhouse.run(home=home).exit_code == 0

    assert select(f"select {', '.join(papers.columns)} from papers order by all") == papers.rows()
    assert runs < set(select("select run_id from runs"))
    assert (home / "state" / "topic-fits.jsonl").read_bytes() == fits


@pytest.mark.slow
def test_a_released_lake_catches_up_with_a_fresh_load(home, tmp_path, published_rows):
    with tarfile.open(HOMES / "format-2-with-lake.tar.xz") as packed:
        packed.extractall(home, filter="data")
    afresh = tmp_path / "afresh"
    shutil.copytree(home, afresh, ignore=shutil.ignore_patterns("lake"))

    assert paperhouse.run(home=home).exit_code == paperhouse.run(home=afresh).exit_code == 0

    assert published_rows(home) == published_rows(afresh)
