"""The published DuckDB file."""

from collections.abc import Iterator

import dagster as dg

from ...schema.papers import PAPERS
from ...warehouse.audits import standing_audits
from ..extensions import installed_extensions
from ..home_run import HomeRun
from ..instance import delete_old_runs
from ..pending import pending_work
from ..publication import publish, refuse_tables_that_disagree
from ..recipes import ASSET_TABLES
from ..resources import RUN
from .declaring import GROUP, check_result, column_schema, key_of, reporting_failure

AUDITS = dg.AssetCheckSpec(
    "audits",
    asset=key_of("warehouse"),
    description="The SQL audits, and your checks of whole tables.",
)


@dg.asset(
    key=key_of("warehouse"),
    deps=map(key_of, [*ASSET_TABLES, *installed_extensions().offered]),
    check_specs=[AUDITS],
    group_name=GROUP,
    kinds={"duckdb"},
    code_version="1",
    # The file's schema and row count are those of its main table.
    metadata=column_schema(PAPERS.published_columns),
    required_resource_keys={RUN},
    output_required=False,
    pool=GROUP,
)
def warehouse(
    context: dg.AssetExecutionContext,
) -> Iterator[dg.MaterializeResult[None] | dg.AssetCheckResult]:
    """The DuckDB file: the last one with the lake's changes, audited, and published by a rename."""
    run: HomeRun = getattr(context.resources, RUN)
    try:
        with reporting_failure(run):
            refuse_tables_that_disagree(run)
            if is_due := bool(run.record or pending_work(run.home, run.settings)):
                publish(run)
            run.has_ended = True
            delete_old_runs(context.instance, run.home, run.settings.dagster_runs_kept)
    except dg.Failure:
        if run.audits:
            yield check_result(AUDITS.key, run.audits)
        raise
    if is_due:
        path, papers = dg.MetadataValue.path(run.home.warehouse), len(run.lake.table("papers"))
        yield dg.MaterializeResult(metadata={"path": path, "dagster/row_count": papers})
    yield check_result(AUDITS.key, run.audits or standing_audits(run.home))
