"""The assets as Dagster's own users meet them."""

import shutil
from pathlib import Path

import dagster as dg
import polars as pl
import pytest

import paperhouse
from paperhouse.orchestration.assets import ASSETS
from paperhouse.orchestration.definitions import build_definitions
from paperhouse.orchestration.recipes import RECIPES

EXAMPLES = Path(__file__).parents[2] / "examples"
JOB = "refresh_paperhouse"
IN_ORDER = [*RECIPES, "warehouse"]


def key(name):
    return dg.AssetKey(["paperhouse", name])


def keys_of(step):
    return next(each.keys for each in ASSETS if each.op.name == f"paperhouse__{step}")


def job_of(home, *more, checks=()):
    ours = build_definitions(home)
    both = dg.Definitions.merge(ours, dg.Definitions(more, asset_checks=checks))
    return both.resolve_implicit_global_asset_job_def() if more else both.resolve_job_def(JOB)


def run_alone(home, step):
    return job_of(home).execute_in_process(asset_selection=list(keys_of(step)))


@pytest.fixture
def inbox(home):
    return shutil.copytree(EXAMPLES, home / "inbox", ignore=shutil.ignore_patterns("*.md"))


def test_each_stage_is_a_step_with_a_version_a_schema_and_its_lineage(home):
    graph = job_of(home).asset_layer.asset_graph
    named = ("files", "records", "papers", "sentences", "mentions", "claims", "entities")
    stages = [graph.get(key(name)) for name in (*named, "duplicates", "topics", "warehouse")]
    assert len({stage.assets_def.op.name for stage in stages}) == len(stages)
    assert all(stage.code_version for stage in stages)
    assert all(stage.metadata["dagster/column_schema"].columns for stage in stages)
    assert graph.get(key("claims")).parent_keys == {*map(key, ("papers", "sentences", "mentions"))}


@pytest.mark.slow
def test_each_asset_runs_alone_and_catches_up(inbox, home, example_home, published_rows):
    assert run_alone(home, "claims").success
    for step in IN_ORDER:
        events = run_alone(home, step).get_asset_materialization_events()
        assert {event.asset_key for event in events} == keys_of(step)
        assert all("dagster/row_count" in event.materialization.metadata for event in events)
    assert published_rows(home) == published_rows(example_home)


@pytest.mark.slow
def test_the_warehouse_refuses_tables_that_have_not_caught_up(
    example_home, home, drop, abstract, select
):
    shutil.copytree(example_home, home)
    shutil.copy(drop("new.jsonl", {"abstract": abstract("fog")}), home / "inbox")
    run_alone(home, "files")
    with pytest.raises(dg.Failure, match="have not caught up: records"):
        run_alone(home, "warehouse")
    assert select("from papers where abstract like '%fog can%'") == []
    assert job_of(home).execute_in_process().success
    assert len(select("from papers where abstract like '%fog can%'")) == 1


@pytest.mark.slow
def test_assets_run_under_the_multiprocess_executor(
    example_home, home, published_rows, monkeypatch, tmp_path
):
    """Two stand for all, since a process costs each step seconds."""
    shutil.copytree(example_home, home)
    shutil.rmtree(home / "lake" / "named_after")
    monkeypatch.setenv("PAPERHOUSE_HOME", str(home))
    (script := tmp_path / "location.py").write_text(
        "from paperhouse.orchestration.definitions import build_definitions\n"
        f"def job(): return build_definitions().resolve_job_def({JOB!r})\n"
    )
    monkeypatch.syspath_prepend(script.parent)
    with dg.instance_for_test({"telemetry": {"enabled": False}}) as instance:
        result = dg.execute_job(
            dg.build_reconstructable_job("location", "job", None, None, str(tmp_path)),
            instance,
            run_config={"execution": {"config": {"multiprocess": {}}}},
            asset_selection=[*keys_of("named_after"), key("warehouse")],
            raise_on_error=True,
        )
    assert len({event.pid for event in result.get_step_success_events()}) == 2
    assert published_rows(home) == published_rows(example_home)
    assert paperhouse.run(home=home).run is None


def test_a_users_blocking_check_stops_the_publish(example_home, home, drop, abstract, select):
    @dg.asset_check(asset=key("papers"), blocking=True)
    def no_fog(papers: pl.DataFrame):
        return dg.AssetCheckResult(passed=not papers["abstract"].str.contains("fog can").any())

    shutil.copytree(example_home, home)
    before = select("select count(*) from papers")
    shutil.copy(drop("new.jsonl", {"abstract": abstract("fog")}), home / "inbox")
    assert not job_of(home, checks=[no_fog]).execute_in_process(raise_on_error=False).success
    assert select("select count(*) from papers") == before
    ((status, message),) = select(
        "select status, message from runs order by started_at desc limit 1"
    )
    assert status == "failed"
    assert "no_fog" in message


def test_a_users_asset_takes_any_table_as_a_frame(example_home, home, select):
    taken = {}
    names = [each.path[-1] for asset in ASSETS for each in asset.keys if each != key("warehouse")]

    @dg.asset(ins={name: dg.AssetIn(key(name), dagster_type=pl.DataFrame) for name in names})
    def mine(**frames) -> None:
        taken.update(frames)

    shutil.copytree(example_home, home)
    job_of(home, mine).execute_in_process(asset_selection=[mine.key])
    assert all(isinstance(taken[name], pl.DataFrame) for name in names)
    claims = taken["claims"].filter(needs_review=False).select("paper_id", "value").rows()
    assert sorted(claims) == select("select paper_id, value from claims order by all")


def test_the_docs_show_the_real_graph():
    steps = {each.op.name.removeprefix("paperhouse__"): each for each in ASSETS}
    parents = {
        name: {other for other in steps if steps[other].keys & steps[name].dependency_keys} - {name}
        for name in IN_ORDER
    }
    ancestors = {}
    for name in IN_ORDER:
        ancestors[name] = parents[name].union(*map(ancestors.get, parents[name]))
    arrows = "".join(
        f"  {parent} --> {name}\n"
        for name in IN_ORDER
        for parent in sorted(parents[name].difference(*map(ancestors.get, parents[name])))
    )
    shown = (EXAMPLES.parent / "docs" / "pipeline.md").read_text()
    assert f"flowchart LR\n{arrows}```" in shown, f"It should show:\n{arrows}"
