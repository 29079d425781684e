"""Assets of an installed package: the one in the docs, and some that go wrong."""

import json
import os
import re
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

DOCS = (Path(__file__).parents[2] / "docs" / "extending.md").read_text(encoding="utf-8")
OTHERS = """
import os
from pathlib import Path

@dg.asset(code_version="1")
def lengths(papers: pl.LazyFrame):
    rows = papers.select("paper_id", length=pl.col("abstract").str.len_chars()).collect()
    with Path(os.environ["CALLS"]).open("a") as calls:
        print(len(rows), file=calls)
    if "BREAK" in os.environ:
        raise OSError("the scales are broken")
    return rows

@dg.asset
def sums(papers):
    return papers.select(pl.len())

@dg.asset
def leaderboard(papers):
    return papers
"""
ENTRIES = """
lengths = "hedging:lengths"
sums = "hedging:sums"
taken = "hedging:leaderboard"
lost = "no_such_module:asset"
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    source, site = tmp_path_factory.mktemp("source"), tmp_path_factory.mktemp("site")
    python, toml = re.findall(r"(?s)```(?:python|toml)\n(.*?)```", DOCS)[:2]
    (source / "hedging.py").write_text(python + OTHERS)
    (source / "pyproject.toml").write_text(toml + ENTRIES)
    build = "import setuptools.build_meta as backend; backend.build_wheel('.')"
    subprocess.run([sys.executable, "-c", build], cwd=source, check=True, capture_output=True)
    with zipfile.ZipFile(next(source.glob("*.whl"))) as wheel:
        wheel.extractall(site)
    return site


@pytest.fixture
def command(site, home, tmp_path):
    def run(*arguments, **variables):
        environment = {"PYTHONPATH": str(site), "CALLS": str(tmp_path / "calls")} | variables
        done = subprocess.run(
            [sys.executable, "-m", "paperhouse.cli", *arguments, "--home", home],
            env=os.environ | environment,
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0, done.stderr
        return done.stdout + done.stderr

    return run


def test_an_installed_asset_is_checked_and_published_and_a_broken_one_reported(
    command, drop, abstract, home, select
):
    (home / "expectations").mkdir(parents=True)
    (home / "views").mkdir()
    (home / "views" / "total.sql").write_text("select sum(hedges) as hedges from hedging")
    rule = {
        "type": "expect_column_values_to_be_between",
        "kwargs": {"column": "hedges", "max_value": 2},
    }
    (home / "expectations" / "hedging.json").write_text(json.dumps({"expectations": [rule]}))
    file = drop(
        "a.jsonl",
        {"abstract": abstract("silt") + " It may reach 91.5% accuracy."},
        {"abstract": abstract("fog") + " It may, might or could rain."},
    )

    said = command("run", file)

    assert select("select hedges, results from hedging") == [(1, 1)]
    assert select("from total") == [(1,)]
    assert select("select table_name from extraction_findings") == [("hedging",)]
    assert select("select count(*) from papers join lengths using (paper_id)") == [(2,)]
    notices = dict(select("from notices"))
    assert "No module named 'no_such_module'" in notices["the asset lost"]
    assert "has its own leaderboard" in notices["the asset taken"]
    assert "needs the paper_id" in notices["the asset sums"]
    assert "rows are withheld" in notices["the asset hedging"]
    assert all(message in said for message in notices.values())


@pytest.mark.slow
def test_it_catches_up_outlives_a_failure_and_goes_with_its_package(
    command, drop, abstract, select, home, tmp_path
):
    first, second, third = (
        drop(f"{name}.jsonl", *({"abstract": abstract(f"{name} {n}")} for n in range(count)))
        for name, count in (("silt", 3), ("fog", 2), ("salt", 1))
    )
    command("run", first)

    assert "the scales are broken" in command("run", second, BREAK="1")
    assert select(
        "select count(*), count(length) from papers left join lengths using (paper_id)"
    ) == [(5, 3)]

    assert "scales" not in command("run", third)
    command("forget", "silt.jsonl")
    assert select("select count(*) from lengths") == [(3,)]
    assert (tmp_path / "calls").read_text().split() == ["3", "2", "3"]

    command("run", PYTHONPATH="")
    assert select("from duckdb_views() where view_name = 'lengths'") == []
    assert not list(home.glob("lake/lengths/*/*"))
