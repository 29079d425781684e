"""Files, and the records in them."""

from functools import partial

import dagster as dg
import polars as pl

from ...feeds.declared import fetch_declared
from ...home.admission import Admission
from ...home.digests import digest
from ...home.holds import read_holds
from ...home.journal import Journal
from ...home.sources import watched_sources
from ...home.stored import WRITTEN, Stored
from ...schema.intake import FILES
from ...warehouse.provenance import first_unpublished_entry, last_published
from ..guarding import hold_overwriting_files
from ..home_run import HomeRun
from ..reading import read_files
from ..step import Step
from .declaring import table_asset

# A run with the first tag fetches the declared feeds. One with the second, which nobody started by
# hand, leaves a file in the inbox for as long as it may still be growing.
FETCH_TAG, SETTLED_TAG = "paperhouse/fetch", "paperhouse/settled_only"
SHARD_BYTES = 64_000_000


def _take_in_the_inbox(run: HomeRun, dagster_run: dg.DagsterRun) -> None:
    if FETCH_TAG in dagster_run.tags:
        fetch_declared(run.home, dg.get_dagster_logger().warning)
    run.lake  # noqa: B018  Admitting needs the lock, which a slow fetch must not hold.
    sources = watched_sources(run.home, run.settings, settled_only=SETTLED_TAG in dagster_run.tags)
    Admission(run.home).admit_watched(sources)


@partial(table_asset, before=_take_in_the_inbox)
def files(step: Step) -> None:
    """Archive what waits in the inbox, and list every file that the journal holds."""
    arrivals = Journal(step.run.home).arrivals.values()
    rows = pl.DataFrame([vars(each) | {"file_id": each.file_id} for each in arrivals], FILES.schema)
    step.replace(partial(dict, files=rows))


@table_asset
def records(step: Step, files: Stored) -> None:
    """Read each file, normalise its records, and quarantine those that fail a check."""
    home = step.run.home
    first_entry = first_unpublished_entry(home, last_published(home))

    def catch_up() -> None:
        reasons = {reading: digest(reason) for reading, reason in read_holds(home).items()}
        hold = pl.col("reading").replace_strict(reasons, default=None, return_dtype=pl.String)
        wanted = files.scan().select("file_id", "arrival", "size_bytes", stamp=WRITTEN, hold=hold)
        work = partial(read_files, home, first_entry)
        step.catch_up(wanted, work, size=SHARD_BYTES, weight="size_bytes", order=["arrival"])
        # A file that was refused part way keeps none of its records.
        refused = step.own("readings").read().filter(status="refused")
        step.delete(refused.select("file_id"), "records", "findings")

    catch_up()
    guard = step.run.settings.guard
    if hold_overwriting_files(home, files.read(), step.own("records"), first_entry, guard):
        catch_up()
