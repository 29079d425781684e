"""kill -9 in each asset in turn, with real processes."""

import multiprocessing
import signal
from pathlib import Path

import pytest

import paperhouse
from paperhouse.home.lake import Lake
from paperhouse.home.layout import Home
from paperhouse.orchestration.recipes import RECIPES

EXAMPLES = Path(__file__).parents[2] / "examples"
# Splits each asset's work in two, and dies on the last commit of the first asset not yet `killed`.
DYING = """
import math, os, signal, paperhouse
from paperhouse.orchestration.step import Step
commit, split, left = Step._commit, Step._split, dict()
def halve(step, units, *_):
    left[step.name] = list(units.iter_slices(math.ceil(len(units) / 2) or 1))
    return left[step.name][:]
def die(step, result):
    if step.name not in killed and len(left.get(step.name, ())) < 2:
        note.write_text(step.name)
        os.kill(os.getpid(), signal.SIGKILL)
    left[step.name] = left.get(step.name, [])[1:]
    commit(step, result)
Step._split, Step._commit = halve, die
paperhouse.run(files, home)
"""


def batches_of(home, asset):
    state = Lake(Home(home)).manifest.assets.get(asset)
    return (
        {each.name for table in state.tables.values() for each in table.batches} if state else {*()}
    )


@pytest.mark.slow
def test_each_kill_costs_one_batch_at_most(home, example_home, published_rows, tmp_path):
    # Forked from a server that has imported the libraries, each run starts at once.
    processes = multiprocessing.get_context("forkserver")
    processes.set_forkserver_preload(["paperhouse", "dagster", "great_expectations"])
    home.mkdir()
    (home / "paperhouse.toml").write_text('topics.searches.models = "model"')
    kept, note = {}, tmp_path / "victim"
    # The encoder has no work unless the settings name one; it resumes in tests/meaning.
    working = RECIPES.keys() - {"encoded_vectors"}
    for _ in working:
        names = {"killed": set(kept), "note": note, "files": EXAMPLES, "home": home}
        (run := processes.Process(target=exec, args=(DYING, names))).start()
        run.join()
        assert run.exitcode == -signal.SIGKILL
        victim = note.read_text()
        assert all(batches <= batches_of(home, asset) for asset, batches in kept.items())
        kept[victim] = batches_of(home, victim)
    assert kept.keys() == working
    assert all(kept[asset] for asset in ("records", "papers", "mentions", "claims", "entities"))
    assert not (home / "warehouse.duckdb").exists()
    assert paperhouse.run(home=home).run.papers_added == 57
    assert published_rows(home) == published_rows(example_home)
