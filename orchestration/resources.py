"""The Dagster resources: the home, a run's hold on it, and the IO manager of its lake."""

from collections.abc import Iterator
from typing import Any

import dagster as dg
import polars as pl

from ..home.lake import Lake
from ..home.layout import Home
from ..home.stored import WRITTEN, Stored
from .home_run import HomeRun

RUN, LAKE = "paperhouse_run", "paperhouse_lake"


class PaperhouseHome(dg.ConfigurableResource):  # type: ignore[type-arg]
    """The home to work on, and the Dask scheduler to use in place of the one in its settings."""

    path: str | None = None
    cluster: str | None = None

    @property
    def home(self) -> Home:
        return Home.locate(self.path)


@dg.resource(required_resource_keys={"paperhouse"})
def home_run(context: dg.InitResourceContext) -> Iterator[HomeRun]:
    paperhouse: PaperhouseHome = context.resources.paperhouse
    run = HomeRun(paperhouse.home, context.run.run_id if context.run else "", paperhouse.cluster)
    try:
        yield run
    finally:
        run.close()


class LakeIOManager(dg.IOManager):
    """Gives an asset of yours a table as a Polars frame, and ours a handle on its batches."""

    def __init__(self, run: HomeRun) -> None:
        self._run = run

    def handle_output(self, context: dg.OutputContext, obj: Stored) -> None:
        """The step has committed its batches one by one, so that a kill costs only the last."""
        path = dg.MetadataValue.path(obj.root / obj.files.folder)
        context.add_output_metadata({"dagster/row_count": len(obj), "path": path})

    def load_input(self, context: dg.InputContext) -> Stored | pl.DataFrame | pl.LazyFrame:
        name, wanted = context.asset_key.path[-1], context.dagster_type.typing_type
        if wanted is Stored:
            return self._run.lake.table(name)
        lake = Lake(self._run.home)
        rows = lake.table(name).scan().drop(WRITTEN)
        if "doc_id" in (schema := lake.table(name).table.schema) and "paper_id" not in schema:
            papers = lake.table("papers").scan().select("doc_id", "paper_id")
            rows = rows.join(papers, on="doc_id", maintain_order="left")
        return rows if wanted is pl.LazyFrame else rows.collect()


@dg.io_manager(required_resource_keys={RUN})
def lake_io_manager(context: dg.InitResourceContext) -> LakeIOManager:
    return LakeIOManager(getattr(context.resources, RUN))


def resources_for(home: Home, cluster: str | None = None) -> dict[str, Any]:
    paperhouse = PaperhouseHome(path=str(home.root), cluster=cluster)
    return {"paperhouse": paperhouse, RUN: home_run, LAKE: lake_io_manager}
