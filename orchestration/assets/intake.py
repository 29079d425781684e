"""Files, and the records in them."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import dagster as dg
import polars as pl

from ...feeds.declared import fetch_declared
from ...home import archive
from ...home.admission import Admission
from ...home.journal import Journal
from ...home.layout import Home
from ...home.sources import watched_sources
from ...home.stored import WRITTEN, Stored
from ...schema.intake import FILES, READINGS
from ...transforms.batching import gather
from ...transforms.options import RefusedFileError
from ...transforms.readers import read
from ...transforms.records import normalise
from ..home_run import HomeRun
from ..shards import Rows
from ..step import Step
from .declaring import table_asset

# A run with the first tag fetches the declared feeds. One with the second, which nobody started by
# hand, leaves a file in the inbox for as long as it may still be growing.
FETCH_TAG, SETTLED_TAG = "paperhouse/fetch", "paperhouse/settled_only"
SHARD_BYTES = 64_000_000
MEGABYTES_NORMALISED, MEGABYTES_VALIDATED = 16, 64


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
    wanted = files.scan().select("file_id", "arrival", "size_bytes", stamp=WRITTEN)
    work = partial(_read_files, step.run.home)
    step.catch_up(wanted, work, size=SHARD_BYTES, weight="size_bytes", order=["arrival"])
    # A file that was refused part way keeps none of its records.
    refused = step.own("readings").read().filter(status="refused")
    step.delete(refused.select("file_id"), "records", "findings")


def _read_files(home: Home, files: pl.DataFrame) -> Iterator[Rows]:
    journal = Journal(home)
    readings: list[dict[str, Any]] = []

    def batches() -> Iterator[pl.DataFrame]:
        for file_id in files["file_id"]:
            readings.append(reading := {"file_id": file_id, "records_read": 0})
            try:
                yield from _read_file(home, journal, file_id, reading)
            except RefusedFileError as error:
                message = str(error)[:1].upper() + str(error)[1:]
                reading |= {"status": "refused", "message": message, "records_read": 0}

    normalised = map(normalise, gather(batches(), MEGABYTES_NORMALISED))
    yield from ({"records": batch} for batch in gather(normalised, MEGABYTES_VALIDATED))
    yield {"readings": pl.DataFrame(readings, READINGS.schema)}


def _read_file(
    home: Home, journal: Journal, file_id: str, reading: dict[str, Any]
) -> Iterator[pl.DataFrame]:
    arrival = journal.arrivals.get(file_id)
    if arrival is None or arrival.sha256 is None:
        raise RefusedFileError(arrival.problem if arrival else "It has been forgotten.")
    # A lost archive file fails the run, which keeps the papers, where a refusal would not.
    with archive.open_file(home, arrival.sha256, arrival.file_name) as stream:
        file = read(stream, journal.read_options(arrival))
        for batch in file.batches:
            reading["records_read"] += len(batch)
            yield batch.with_columns(
                file_id=pl.lit(arrival.file_id), file_name=pl.lit(arrival.file_name), arrival=pl.lit(arrival.arrival, pl.Int32)
            )
    reading |= {
        "status": "loaded",
        "format": file.format,
        "encoding": file.encoding,
        "fields": list(file.fields),
        "message": " ".join(file.notes) or None,
    }
