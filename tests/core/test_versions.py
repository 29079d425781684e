"""An asset works again when its behaviour changes, and only then."""

import hashlib
import json
import os
import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import polars as pl
import pytest

import paperhouse
from paperhouse.expectations import suites
from paperhouse.home.lake import Lake
from paperhouse.home.layout import Home
from paperhouse.orchestration import reading, recipes
from paperhouse.orchestration.assets import ASSETS
from paperhouse.orchestration.launch import Launcher
from paperhouse.orchestration.recipes import RECIPES
from paperhouse.transforms import extract
from paperhouse.transforms.identity import keys

ROOT = Path(__file__).parents[2]
DIGESTS = Path(__file__).with_name("asset_digests.json")
# These depend on when, and from where, the examples were loaded.
CIRCUMSTANCES = {"arrived_at", "arrived_on", "first_seen", "path", "source_path", "run_id"}
UNSTEADY = {"incidents"}


def digest_of(lake, asset):
    rows = []
    for name in RECIPES[asset].tables:
        frame = lake.stored(asset, name).read().select(pl.exclude(CIRCUMSTANCES))
        # The last digits of a float differ between processors.
        rows += sorted(map(repr, frame.with_columns(pl.selectors.float().round(2)).rows()))
    return hashlib.sha256("".join(rows).encode()).hexdigest()[:12]


def test_an_assets_rows_change_only_with_its_code_version(example_home):
    """After raising a version, record the new rows: run this with RECORD_DIGESTS=1."""
    lake, recorded = Lake(Home(example_home)), json.loads(DIGESTS.read_text())
    now = {
        name: [recipe.code_version, digest_of(lake, name)]
        for name, recipe in RECIPES.items()
        if name not in UNSTEADY
    }
    raised = [name for name in now if name not in recorded or now[name][0] != recorded[name][0]]
    explained = {later for name in raised for later in from_here_on(name)}
    unexplained = [name for name in now.keys() - explained if now[name] != recorded[name]]
    assert unexplained == [], "Their rows have changed: raise a code_version in recipes.py."
    if os.environ.get("RECORD_DIGESTS"):
        DIGESTS.write_text(json.dumps(now).replace("], ", "],\n ") + "\n")
    assert now == json.loads(DIGESTS.read_text())


def from_here_on(name):
    by_name = {asset.op.name.removeprefix("paperhouse__"): asset for asset in ASSETS}
    reached = {name}
    for later in [*RECIPES, "warehouse"]:
        if any(by_name[each].keys & by_name[later].dependency_keys for each in reached):
            reached.add(later)
    return reached


def raise_version(patch, name):
    patch.setitem(RECIPES, name, replace(RECIPES[name], code_version="newer"))


def a_reader(patch, home):
    normalise = reading.normalise
    shouted = pl.col("title").str.to_uppercase()
    patch.setattr(reading, "normalise", lambda batch: normalise(batch.with_columns(shouted)))
    raise_version(patch, "records")
    return "records"


def a_check(patch, home):
    tightened = [
        replace(each.with_threshold(600.0), severity="error")
        if each.name == "abstract_min_length"
        else each
        for each in suites.CONTENT_CHECKS
    ]
    patch.setattr(suites, "CONTENT_CHECKS", tightened)
    return "records"


def an_identity_rule(patch, home):
    patch.setattr(keys, "SHORTEST_IDENTIFYING_TEXT", 10**6)
    raise_version(patch, "memberships")
    return "memberships"


def a_model(patch, home):
    digest, find = recipes._digest_models, extract.find_claims
    patch.setattr(
        recipes, "_digest_models", lambda files: digest(files) * (1 + ("claims" in files))
    )
    patch.setattr(extract, "find_claims", lambda *rows: find(*rows).filter(kind="score"))
    return "claims"


def a_setting(patch, home):
    (home / "paperhouse.toml").write_text('topics.searches.models = "model"')
    return "saved_topic_members"


@pytest.mark.parametrize("change", [a_reader, a_check, an_identity_rule, a_model, a_setting])
@pytest.mark.slow
def test_after_a_change_a_run_gives_a_rebuilds_rows(
    change, example_home, home, published_rows, monkeypatch, select
):
    shutil.copytree(example_home, home)
    changed = change(monkeypatch, home)
    worked = set(paperhouse.run(home=home).run.seconds_by_step)
    # The topics asset lists the saved searches too.
    assert changed in worked <= from_here_on(changed) | {"topics"}
    after_run = published_rows(home), select("from paper_topics order by all")
    assert after_run != (
        published_rows(example_home),
        select("from paper_topics order by all", example_home),
    )
    Launcher(Home(home)).rebuild()
    assert after_run == (published_rows(home), select("from paper_topics order by all"))


def test_a_comment_in_every_source_file_makes_no_work(example_home, home, tmp_path):
    marks = {".py": "#", ".sql": "--", ".toml": "#"}
    copy = tmp_path / "paperhouse"
    shutil.copytree(ROOT, copy, ignore=shutil.ignore_patterns(".*", "tests", "__pycache__"))
    for file in copy.rglob("*"):
        if file.suffix in marks:
            with file.open("a", encoding="utf-8") as source:
                source.write(f"\n{marks[file.suffix]} A comment.\n")
    shutil.copytree(example_home, home)
    script = "import paperhouse as p, sys; print(p.__file__, p.run(home=sys.argv[1]).run)"
    said = subprocess.check_output([sys.executable, "-c", script, home], cwd=tmp_path, text=True)
    assert said.split() == [str(copy / "__init__.py"), "None"]
