"""Turn a function of tables into a Dagster asset, with its GX suites as its checks."""

import inspect
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

import dagster as dg
import polars as pl

from ...home.errors import PaperhouseError
from ...home.stored import Stored
from ...schema import all_tables
from ...schema.declare import Column, Table
from ...warehouse.ddl import sql_type
from ..home_run import HomeRun
from ..recipes import RECIPES, SHARED_TABLES
from ..resources import LAKE, RUN
from ..step import Step

GROUP = "paperhouse"
STORED = dg.PythonObjectDagsterType(Stored, name="PaperhouseTable")


def key_of(name: str) -> dg.AssetKey:
    # The prefix keeps clear of the assets in a deployment that these join.
    return dg.AssetKey([GROUP, name])


def table_asset(
    body: Callable[..., None], before: Callable[[HomeRun, dg.DagsterRun], None] | None = None
) -> dg.AssetsDefinition:
    """`body` is named after its recipe, and takes a `Step` and then its input tables, by name."""
    name, (_, *inputs) = body.__name__, inspect.signature(body).parameters
    recipe = RECIPES[name]
    tables = [all_tables()[each] for each in recipe.tables if each not in SHARED_TABLES]

    @dg.multi_asset(
        name=key_of(name).to_python_identifier(),
        description=inspect.getdoc(body),
        ins={each: dg.AssetIn(key_of(each), dagster_type=STORED) for each in inputs},
        outs={table.name: _output(table, recipe.code_version) for table in tables},
        check_specs=[
            dg.AssetCheckSpec(
                "expectations",
                asset=key_of(table.name),
                description="Its Great Expectations suite.",
            )
            for table in tables
        ],
        required_resource_keys={RUN},
        can_subset=True,
        pool=GROUP,
    )
    def compute(context: dg.AssetExecutionContext, **stored: Stored) -> Iterator[Any]:
        run: HomeRun = getattr(context.resources, RUN)
        try:
            with reporting_failure(run):
                if context.selected_asset_keys:
                    if before:
                        before(run, context.run)
                    if (step := Step(run, name, stored)).is_due:
                        step.perform(partial(body, step, **stored))
        except dg.Failure:
            yield from (each for each in _suite_results(context, run, name) if not each.passed)
            raise
        for key in sorted(context.selected_asset_keys):
            table = run.lake.table(key.path[-1])
            yield dg.Output(table, output_name=key.path[-1])
        yield from _suite_results(context, run, name)

    return compute


def _output(table: Table, code_version: str) -> dg.AssetOut:
    return dg.AssetOut(
        key=key_of(table.name),
        description=table.grain,
        group_name=GROUP,
        kinds={"polars", "parquet"},
        code_version=code_version,
        dagster_type=STORED,
        io_manager_key=LAKE,
        is_required=False,
        metadata=column_schema(table.columns),
    )


def column_schema(columns: Iterable[Column]) -> dict[str, dg.TableSchema]:
    listed = [dg.TableColumn(each.name, sql_type(each.dtype), each.description) for each in columns]
    return {"dagster/column_schema": dg.TableSchema(listed)}


@contextmanager
def reporting_failure(run: HomeRun) -> Iterator[None]:
    """Record a fault in the home's history, and fail this step and every later one with it."""
    try:
        if run.failure:
            raise PaperhouseError(run.failure)
        yield
    except (Exception, pl.exceptions.PanicException) as error:
        raise dg.Failure(run.fail(error), allow_retries=False) from error
    except BaseException:
        run.is_interrupted = True
        raise


def _suite_results(
    context: dg.AssetExecutionContext, run: HomeRun, asset: str
) -> Iterator[dg.AssetCheckResult]:
    """A step that had nothing to do repeats the verdict on its last work."""
    if run.failure and "checks" not in vars(run):
        return
    state = run.lake.manifest.assets.get(asset)
    tally = state.work.tally if state else {}
    for key in sorted(context.selected_asset_check_keys):
        suite = (check for check in run.checks if check.table == key.asset_key.path[-1])
        yield check_result(key, [each.result(*tally.get(each.name, (0, 0))) for each in suite])


def check_result(key: dg.AssetCheckKey, results: list[dict[str, Any]]) -> dg.AssetCheckResult:
    failed = [result for result in results if not result["passed"]]
    has_error = any(result["severity"] == "error" for result in failed)
    shown = ("check_name", "severity", "rows_checked", "rows_failed")
    records = [dg.TableRecord({name: result[name] for name in shown}) for result in results]
    return dg.AssetCheckResult(
        asset_key=key.asset_key,
        check_name=key.name,
        passed=not failed,
        severity=dg.AssetCheckSeverity.ERROR if has_error else dg.AssetCheckSeverity.WARN,
        description=", ".join(f"{each['check_name']}: {each['rows_failed']:,}" for each in failed)
        or None,
        metadata={"checks": dg.MetadataValue.table(records)} if records else {},
    )
