"""Run an installed asset on the papers that it has not done, and keep its rows in the lake."""

import logging
import threading
from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any

import dagster as dg
import polars as pl

from ...home.stored import WRITTEN, Stored
from ..cluster import Workers
from ..extensions import Extension, describe, installed_extensions
from ..home_run import HomeRun
from ..resources import RUN
from ..shards import Rows
from ..step import Step
from .declaring import GROUP, key_of, reporting_failure

log = logging.getLogger(__name__)


def _as_asset(extension: Extension) -> dg.AssetsDefinition:
    key, tables = key_of(extension.name), sorted({"papers", *extension.inputs.values()})

    @dg.asset(
        key=key,
        deps=map(key_of, tables),
        description=extension.description,
        code_version=extension.recipe.code_version,
        check_specs=[dg.AssetCheckSpec("ran", asset=key, description="It raised no error.")],
        group_name=GROUP,
        kinds={"polars", "parquet"},
        required_resource_keys={RUN},
        pool=GROUP,
    )
    def compute(context: dg.AssetExecutionContext) -> Iterator[Any]:
        run: HomeRun = getattr(context.resources, RUN)
        with reporting_failure(run):
            stored = {name: run.lake.table(name) for name in tables}
            # Its package may not be on a cluster's workers.
            step = Step(run, extension.name, stored, extension.recipe, Workers())
            if step.is_due:
                _perform(step, extension, stored)
        state = run.lake.manifest.assets.get(extension.name)
        fault = state.work.fault if state else None
        yield dg.MaterializeResult(
            metadata={"dagster/row_count": len(run.lake.table(key.path[-1]))}
        )
        # A failed step would keep the warehouse from being published.
        yield dg.AssetCheckResult(passed=not fault, description=fault)

    return compute


def _perform(step: Step, extension: Extension, stored: Mapping[str, Stored]) -> None:
    papers = stored["papers"].scan().select("paper_id", "doc_id")
    wanted = papers
    for name in sorted(set(extension.inputs.values())):
        wanted = _with_stamp(wanted, stored[name])

    def catch_up() -> None:
        own = step.own(extension.name)
        schema = own.scan().drop(WRITTEN).collect_schema() if own.files.batches else None
        step.catch_up(wanted, _Caller(extension, stored, schema).rows)

    try:
        step.perform(catch_up)
    except (Exception, SystemExit, pl.exceptions.PanicException) as error:
        log.exception("The installed asset %s failed", extension.name)
        step.give_up(wanted, f"It lacks the latest papers, since it failed. {describe(error)}")


def _key_in(stored: Stored) -> str | None:
    return next((name for name in ("paper_id", "doc_id") if name in stored.table.schema), None)


def _with_stamp(papers: pl.LazyFrame, stored: Stored) -> pl.LazyFrame:
    """Add columns that change with a paper's rows in this table, or with all of a shared one."""
    name = f"{stored.table.name}_stamp"
    if not (key := _key_in(stored)):
        return papers.with_columns(pl.lit(stored.files.changed).alias(name))
    stamps = (
        stored.scan().group_by(key).agg(pl.max(WRITTEN).alias(name), pl.len().alias(f"{name}s"))
    )
    return papers.join(stamps, on=key, how="left")


class _Caller:
    """Calls the asset for one shard at a time, and holds its results to the first one's types."""

    def __init__(
        self, extension: Extension, stored: Mapping[str, Stored], schema: pl.Schema | None
    ) -> None:
        self._extension, self._stored, self._schema = extension, stored, schema
        self._one_at_a_time = threading.Lock()

    def rows(self, papers: pl.DataFrame) -> Iterator[Rows]:
        frame_for = partial(self._frame, papers.select("paper_id", "doc_id"))
        frames = {argument: frame_for(argument) for argument in self._extension.inputs}
        with self._one_at_a_time, dg.build_asset_context() as context:
            result = self._extension.asset(context, **frames)
            if not isinstance(result, pl.DataFrame | pl.LazyFrame):
                raise TypeError(f"It must return a Polars frame, not {type(result).__name__}.")
            rows = result.lazy().collect()
            if rows.is_empty() and (self._schema or not rows.width or pl.Null in rows.dtypes):
                return
            rows = self._vetted(rows, papers["paper_id"])
        yield {self._extension.name: rows}

    def _frame(self, papers: pl.DataFrame, argument: str) -> pl.DataFrame | pl.LazyFrame:
        stored = self._stored[self._extension.inputs[argument]]
        key = _key_in(stored)
        rows = stored.lookup(papers.select(key)) if key else stored.read()
        if key == "doc_id":
            rows = rows.join(papers, on=key, maintain_order="left")
        wanted = self._extension.asset.op.input_dict[argument].dagster_type.typing_type
        return rows.lazy() if wanted is pl.LazyFrame else rows

    def _vetted(self, rows: pl.DataFrame, paper_ids: pl.Series) -> pl.DataFrame:
        if (
            "paper_id" not in rows
            or not rows["paper_id"].is_in(paper_ids.implode(), nulls_equal=True).all()
        ):
            raise ValueError("Each row needs the paper_id of one of the papers that it was given.")
        known = self._schema or rows.schema
        if rows.columns != known.names():
            raise ValueError("Its columns have changed. Give it a new code_version.")
        for name, dtype in known.items():
            if dtype == pl.Null or rows[name].dtype not in (dtype, pl.Null):
                raise TypeError(f"The column {name} has no steady type. Cast it to one.")
        self._schema = known
        return rows.cast(known)


EXTENSION_ASSETS = [_as_asset(each) for each in installed_extensions().offered.values()]
