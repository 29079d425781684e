"""The warehouse's tables as Dagster assets, with their GX suites and the audits as asset checks."""

from collections.abc import Iterator
from typing import Any

import dagster as dg

from ..alerts.sending import send_alerts
from ..alerts.status import standing_checks
from ..expectations.suites import CHECKED_TABLES
from ..feeds.declared import fetch_declared
from ..home.errors import PaperhouseError
from ..home.layout import Home
from ..schema.declare import Table
from ..warehouse.ddl import sql_type
from .progress import current_progress
from .refresh import refresh

GROUP = "paperhouse"
# A run with this tag fetches the declared feeds first.
FETCH_TAG = "paperhouse/fetch"
UPSTREAM = {"files": [], "records": ["files"], "papers": ["records"], "claims": ["mentions"]}


class PaperhouseHome(dg.ConfigurableResource):  # type: ignore[type-arg]
    """The home to work on, and the Dask scheduler to use in place of the one in its settings."""

    path: str | None = None
    cluster: str | None = None

    @property
    def home(self) -> Home:
        return Home.locate(self.path)


def key_of(name: str) -> dg.AssetKey:
    # The prefix keeps clear of the assets in a deployment that these join.
    return dg.AssetKey([GROUP, name])


def _spec(table: Table) -> dg.AssetSpec:
    columns = [
        dg.TableColumn(each.name, sql_type(each.dtype), each.description) for each in table.columns
    ]
    return dg.AssetSpec(
        key_of(table.name),
        deps=map(key_of, UPSTREAM.get(table.name, ["papers"])),
        description=table.grain,
        group_name=GROUP,
        kinds={"polars", "duckdb"},
        skippable=True,
        metadata={"dagster/column_schema": dg.TableSchema(columns)},
    )


WAREHOUSE = dg.AssetSpec(
    key_of("warehouse"),
    deps=[key_of(table.name) for table in CHECKED_TABLES],
    description="The published DuckDB file, with its views.",
    group_name=GROUP,
    kinds={"duckdb"},
    skippable=True,
)
# By the `table_name` of the checks that each one sums up.
CHECK_SPECS = {
    table.name: dg.AssetCheckSpec(
        "expectations", asset=key_of(table.name), description="Its Great Expectations suite."
    )
    for table in CHECKED_TABLES
} | {"audit": dg.AssetCheckSpec("audits", asset=WAREHOUSE.key, description="The SQL audits.")}


# One step that cannot be subset, so that the home's lock spans all of it under any executor.
@dg.multi_asset(
    name="refresh_warehouse",
    specs=[*map(_spec, CHECKED_TABLES), WAREHOUSE],
    check_specs=list(CHECK_SPECS.values()),
    pool=GROUP,
)
def warehouse_assets(
    context: dg.AssetExecutionContext, paperhouse: PaperhouseHome
) -> Iterator[dg.MaterializeResult[None] | dg.AssetCheckResult]:
    try:
        if FETCH_TAG in context.run.tags:
            fetch_declared(paperhouse.home, context.log.warning)
        report = refresh(paperhouse.home, context.run.run_id, paperhouse.cluster)
    except PaperhouseError as error:
        raise dg.Failure(str(error), allow_retries=False) from error
    finally:
        if fault := send_alerts(paperhouse.home):
            context.log.warning(fault)
            current_progress.get().say(fault)
    if not report:
        # Dagster wants a result for every check, and the data has not changed since these.
        context.log.info("Nothing is pending, so the last run's check results stand.")
        standing = standing_checks(paperhouse.home)
        for name, spec in CHECK_SPECS.items():
            yield _check_result(spec, [each for each in standing if each["table_name"] == name])
        return
    if report.run.status == "succeeded":
        for name, rows in report.rows_by_table.items():
            yield dg.MaterializeResult(asset_key=key_of(name), metadata={"dagster/row_count": rows})
        path = dg.MetadataValue.path(paperhouse.home.warehouse)
        yield dg.MaterializeResult(asset_key=WAREHOUSE.key, metadata={"path": path})
    for name, spec in CHECK_SPECS.items():
        if results := [result for result in report.checks if result["table_name"] == name]:
            yield _check_result(spec, results)
    if report.run.status != "succeeded":
        raise dg.Failure(report.run.message)


def _check_result(spec: dg.AssetCheckSpec, results: list[dict[str, Any]]) -> dg.AssetCheckResult:
    failed = [result for result in results if not result["passed"]]
    has_error = any(result["severity"] == "error" for result in failed)
    shown = ("check_name", "severity", "rows_checked", "rows_failed")
    records = [dg.TableRecord({name: result[name] for name in shown}) for result in results]
    return dg.AssetCheckResult(
        asset_key=spec.asset_key,
        check_name=spec.name,
        passed=not failed,
        severity=dg.AssetCheckSeverity.ERROR if has_error else dg.AssetCheckSeverity.WARN,
        description=", ".join(f"{each['check_name']}: {each['rows_failed']:,}" for each in failed)
        or None,
        metadata={"checks": dg.MetadataValue.table(records)},
    )
