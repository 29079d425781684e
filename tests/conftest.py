import gc
import json
import shutil
from contextlib import nullcontext
from pathlib import Path

import dagster as dg
import polars as pl
import pytest

import paperhouse
from paperhouse.expectations.validator import Validator
from paperhouse.home.layout import Home
from paperhouse.home.settings import Settings
from paperhouse.orchestration import job
from paperhouse.orchestration.assets import ASSETS
from paperhouse.orchestration.home_run import HomeRun
from paperhouse.orchestration.instance import open_instance
from paperhouse.orchestration.publication import add_word_lists
from paperhouse.orchestration.recipes import RECIPES
from paperhouse.orchestration.resources import RUN
from paperhouse.orchestration.step import Step
from paperhouse.reports.dictionary import view_entries
from paperhouse.schema import all_tables, published_tables
from paperhouse.warehouse import draft as drafts
from paperhouse.warehouse.draft import Draft
from paperhouse.warehouse.loading import take_in

ROOT = Path(__file__).parent.parent

# Dagster and GX make so many objects that the default spends a tenth of the suite on collecting.
gc.set_threshold(100_000, 20, 50)


def pytest_collection_modifyitems(items):
    """The browser's walks are the longest tests, and at the end they would leave a core idle."""
    items.sort(key=lambda item: item.path.parent.name != "web")


@pytest.fixture(scope="session", autouse=True)
def verdicts_remembered():
    """GX judges the same values by the same check once, though hundreds of runs bring them."""
    judge, verdicts = Validator.failing_rows, {}

    def failing_rows(validator, table, checks):
        if len(table) > 1_000:
            return judge(validator, table, checks)
        values = {name: repr(table[name].to_pylist()) for name in table.column_names}
        keys = {each.name: (repr(each), *map(values.get, each.columns)) for each in checks}
        new = [each for each in checks if keys[each.name] not in verdicts]
        verdicts.update((keys[name], rows) for name, rows in judge(validator, table, new).items())
        return {name: list(verdicts[key]) for name, key in keys.items()}

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Validator, "failing_rows", failing_rows)
        yield


@pytest.fixture(scope="session", autouse=True)
def blank_warehouse_copied(tmp_path_factory):
    """The empty tables and their views are made once, though every new home needs them."""
    blanks, attach_new = tmp_path_factory.mktemp("blank"), Draft._attach_new

    def attach_copy(draft):
        blank = blanks / "-".join(drafts.program_fingerprints().values())
        if not blank.exists():
            attach_new(draft)
            draft.db.execute("use memory; detach warehouse")
            shutil.copyfile(draft._path, blank)
        draft.db.execute("use memory; detach database if exists warehouse")
        shutil.copyfile(blank, draft._path)
        draft._attach()

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Draft, "_attach_new", attach_copy)
        yield


@pytest.fixture(scope="session", autouse=True)
def dagster_log_dropped():
    """Dagster runs each job, but storing and looking up its events is half of a small run."""
    instance = dg.DagsterInstance.ephemeral()
    instance.event_log_storage.store_event = lambda event: None
    instance.get_asset_records = lambda asset_keys=None: []
    instance.fetch_observations = lambda *_, **__: dg.EventRecordsResult([], "", has_more=False)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(job, "open_instance", lambda home: nullcontext(instance))
        yield


@pytest.fixture
def dagster_log_kept(monkeypatch):
    monkeypatch.setattr(job, "open_instance", open_instance)


@pytest.fixture(scope="session")
def shared():
    """The folder of real data that lies beside the repository, and is no part of it."""
    folder = ROOT.parent / "shared"
    if not folder.is_dir():
        pytest.skip("needs the real data in ../shared, which is not part of the repository")
    return folder


@pytest.fixture(scope="session")
def example_home(tmp_path_factory):
    """A home with examples/ loaded, shared by all tests: copy it before changing it."""
    home = tmp_path_factory.mktemp("examples") / "home"
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(job, "open_instance", open_instance)
        paperhouse.run([ROOT / "examples"], home=home)
    return home


@pytest.fixture
def home(tmp_path):
    return tmp_path / "home"


@pytest.fixture
def select(home):
    """Query the test's home."""

    def rows(query, home=home):
        with paperhouse.connect(home) as db:
            return db.execute(query).fetchall()

    return rows


@pytest.fixture
def drop(tmp_path):
    """Write records, or lines as they are, to a JSON Lines file in the feed `drops`."""

    def write(name, *records):
        path = tmp_path / "drops" / name
        path.parent.mkdir(exist_ok=True, parents=True)
        lines = (each if isinstance(each, str) else json.dumps(each) for each in records)
        path.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
        return path

    return write


@pytest.fixture(scope="session")
def abstract():
    """An invented abstract about a subject, long enough to identify its paper."""
    return lambda subject: (
        f"We study {subject} in small harbours, where the tide changes by the hour."
        f" Our measurements show that {subject} can be predicted from the wind alone."
    )


@pytest.fixture(scope="session")
def published_rows():
    """Every view's rows, but for the history of runs and what rests on when topics were fitted."""
    depends_on_runs = ("run_id", "topic_id", "topic")

    def rows(home):
        with paperhouse.connect(home) as db:
            return {
                view.name: sorted(map(repr, db.table(view.name).fetchall()))
                for view in view_entries(db)
                if not any(column.name in depends_on_runs for column in view.columns)
            }

    return rows


class Workbench:
    """A real lake and draft, in which a test gives some assets' rows and runs the others."""

    def __init__(self, draft, folders):
        self.draft, self._folders, self.run = draft, folders, None
        self._instance = dg.DagsterInstance.ephemeral()

    def clear(self, *, keep_home=False):
        home = self.run.home if keep_home else Home(self._folders.mktemp("workbench"))
        if self.run:
            self.run.close()
        self.run = HomeRun(home, "test", None)
        self.run.checks, self._given = [], {}
        self.run.lake.delete()
        self.draft.db.execute("".join(f"truncate core.{t.name};" for t in published_tables()))
        self.draft.provenance = {}
        add_word_lists(self.draft)

    def give(self, asset, units, **rows):
        """All of an asset's rows, as lists of dicts, and the units of work that they stand for."""
        given = [units.rows(), *(rows.get(name, []) for name in RECIPES[asset].tables)]
        if repr(given) == self._given.get(asset):
            return
        self._given[asset] = repr(given)
        frames = {
            name: pl.DataFrame(rows.get(name, []), all_tables()[name].schema)
            for name in RECIPES[asset].tables
        }
        step = Step(self.run, asset, {})

        def work(some):
            key = units.columns[0]
            yield {name: frame.join(some, on=key, how="semi") for name, frame in frames.items()}

        if units.width:
            step.perform(lambda: step.catch_up(units.lazy(), work))
        else:
            step.perform(lambda: step.replace(lambda: frames))

    def materialise(self, *names):
        """Run these assets, and bring the draft into line with the lake."""
        by_name = {asset.op.name.removeprefix("paperhouse__"): asset for asset in ASSETS}
        for asset in map(by_name.get, names):
            inputs = {name: self.run.lake.table(name) for name in asset.keys_by_input_name}
            with dg.build_asset_context({RUN: self.run}, instance=self._instance) as context:
                list(asset(context, **inputs))
        take_in(self.draft, self.run.lake, threads=1)
        self.draft.provenance = {"lake": str(self.run.lake.manifest.clock)}


@pytest.fixture(scope="session")
def shared_workbench(tmp_path_factory):
    """Shared, because creating the views takes longer than most tests that use it."""
    home = Home(tmp_path_factory.mktemp("draft"))
    home.scratch.mkdir(parents=True)
    with Draft(home, Settings(), from_scratch=True) as draft:
        yield (workbench := Workbench(draft, tmp_path_factory))
    workbench.run.close()


@pytest.fixture
def workbench(shared_workbench):
    shared_workbench.clear()
    return shared_workbench
