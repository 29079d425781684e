"""The Dagster instance that a home keeps its runs in."""

import dagster as dg
from filelock import FileLock

from ..home.durable import write_atomically
from ..home.layout import Home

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


def open_instance(home: Home) -> dg.DagsterInstance:
    home.dagster.mkdir(parents=True, exist_ok=True)
    # Two first runs at once would both create Dagster's tables.
    with FileLock(home.dagster / ".lock"):
        config = home.dagster / "dagster.yaml"
        if not config.exists():
            write_atomically(config, CONFIG)
        instance = dg.DagsterInstance.from_config(str(home.dagster))
        instance.get_runs_count()
        return instance
