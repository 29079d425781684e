"""The Dagster instance that a home keeps its runs in."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cache
from pathlib import Path
from typing import Any

import dagster as dg
import sqlalchemy
from filelock import FileLock

from ..home.durable import write_atomically
from ..home.layout import Home

OURS = "# paperhouse keeps this file up to date. Delete this line to keep changes of your own.\n"
CONFIG = """\
telemetry:
  enabled: false
compute_logs:
  module: dagster._core.storage.noop_compute_log_manager
  class: NoOpComputeLogManager
# No queue: the home's lock orders the runs, and a killed run would hold a place in one for ever.
run_coordinator:
  module: dagster.core.run_coordinator
  class: DefaultRunCoordinator
retention:
  sensor:
    purge_after_days:
      skipped: 1
"""
BUSY_SECONDS = 30
# Runs from before this tag, whose logs are small, are kept.
EXPIRES = {"paperhouse/expires": "true"}


def open_instance(home: Home) -> dg.DagsterInstance:
    home.dagster.mkdir(parents=True, exist_ok=True)
    # Two first runs at once would both create Dagster's tables.
    with FileLock(home.dagster / ".lock"):
        config = home.dagster / "dagster.yaml"
        held = config.read_text(encoding="utf-8") if config.exists() else CONFIG
        if held != OURS + CONFIG and (held == CONFIG or held.startswith(OURS)):
            write_atomically(config, OURS + CONFIG)
        instance = dg.DagsterInstance.from_config(str(home.dagster))
        instance.get_runs_count()
        return instance


def delete_old_runs(instance: dg.DagsterInstance, home: Home, kept: int) -> None:
    """Dagster logs 2 MB for each run. In a deployment's own instance, that is its own affair."""
    if instance.is_ephemeral or Path(instance.root_directory) != home.dagster:
        return
    succeeded = dg.RunsFilter(statuses=[dg.DagsterRunStatus.SUCCESS], tags=EXPIRES)
    for run_id in instance.get_run_ids(succeeded)[kept - 1 :]:
        instance.delete_run(run_id)
        # Dagster empties the run's file, and leaves it at its size.
        for file in (home.dagster / "history" / "runs").glob(f"{run_id}.db*"):
            file.unlink()


@contextmanager
def keeping_connections(instance: dg.DagsterInstance) -> Iterator[None]:
    """Dagster opens, inspects and checkpoints its SQLite files for every event of a run.

    With the connections kept, an event costs a quarter of the time. The files are the same.
    """
    storage: Any = instance.event_log_storage
    create_tables_of = storage.run_connection

    @cache
    def engine(shard: str) -> sqlalchemy.Engine:
        with create_tables_of(shard):
            address = storage.conn_string_for_shard(shard)
        pooled = sqlalchemy.create_engine(address, connect_args={"timeout": BUSY_SECONDS})
        # In WAL mode, a power cut can then cost the last events, but not the file.
        sqlalchemy.event.listen(
            pooled, "connect", lambda db, _: db.execute("pragma synchronous = normal")
        )
        engines.callback(pooled.dispose)
        return pooled

    with ExitStack() as engines:
        if hasattr(storage, "conn_string_for_shard"):
            storage.run_connection = lambda run_id: engine(run_id).begin()
            storage.index_connection = lambda: engine("index").begin()
            for question in ("has_table", "has_asset_key_col", "has_secondary_index"):
                setattr(storage, question, cache(getattr(storage, question)))
        yield
