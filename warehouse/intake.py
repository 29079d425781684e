"""Bring the draft's files and records into line with the journal."""

import logging
from collections.abc import Iterator
from typing import Any

import polars as pl

from ..home import archive
from ..home.history import Run
from ..home.journal import Arrival, Journal
from ..schema.intake import FILES, FINDINGS, RECORDS
from ..transforms.options import RefusedFileError
from ..transforms.readers import read
from .draft import Draft

log = logging.getLogger(__name__)


class Intake:
    """The files that one run reads. Creating it removes what they, or forgotten ones, brought."""

    def __init__(self, draft: Draft, journal: Journal, *, read_all: bool) -> None:
        self._draft = draft
        self._files: list[dict[str, Any]] = []
        held = draft.read(FILES)
        current = set() if read_all else set(held.select("file_id", "reading").iter_rows())
        self.arrivals = sorted(
            (
                each
                for each in journal.arrivals.values()
                if (each.file_id, each.reading) not in current
            ),
            key=lambda each: each.arrival,
        )
        staying = journal.arrivals.keys() - {each.file_id for each in self.arrivals}
        self._remove(held.filter(~pl.col("file_id").is_in(list(staying))).select("file_id"))

    def batches(self) -> Iterator[pl.DataFrame]:
        """The records of every file, in journal order."""
        for arrival in self.arrivals:
            file = vars(arrival) | {"file_id": arrival.file_id, "records_read": 0}
            try:
                yield from self._read(arrival, file)
            except RefusedFileError as error:
                cause = str(error)
                message = cause[:1].upper() + cause[1:]
                file |= {"status": "refused", "message": message, "records_read": 0}
            self._files.append(file)

    @property
    def files_done(self) -> int:
        return len(self._files)

    def store(self, records: pl.DataFrame, findings: pl.DataFrame) -> None:
        abstracts = records.select("abstract_hash", "abstract").drop_nulls()
        self._draft.execute(
            "merges/abstracts", batch=abstracts.unique("abstract_hash", maintain_order=True)
        )
        self._draft.append(RECORDS, records)
        self._draft.append(FINDINGS, findings)

    def files(self) -> pl.DataFrame:
        return pl.DataFrame(self._files, FILES.schema)

    def finish(self, run: Run) -> None:
        """Store the files and count them. One refused part way keeps none of its records."""
        files = self.files()
        refused = files.filter(status="refused")
        self._remove(refused.select("file_id"))
        self._draft.append(FILES, files)
        run.files_read, run.files_refused = len(files), len(refused)
        counts = self._draft.query("merges/record_counts", counted=files.select("file_id"))
        run.records_read, run.records_loaded, run.records_quarantined = counts.row(0)

    def _read(self, arrival: Arrival, file: dict[str, Any]) -> Iterator[pl.DataFrame]:
        if arrival.sha256 is None:
            raise RefusedFileError(arrival.problem)
        # A lost archive file fails the run, which keeps the papers, where a refusal would not.
        with archive.open_file(self._draft.home, arrival.sha256, arrival.file_name) as stream:
            try:
                reading = read(stream, arrival.options)
                for batch in reading.batches:
                    file["records_read"] += len(batch)
                    yield batch.with_columns(
                        file_id=pl.lit(arrival.file_id), arrival=pl.lit(arrival.arrival, pl.Int32)
                    )
            except (RefusedFileError, OSError, MemoryError):
                raise
            except (Exception, pl.exceptions.PanicException) as error:
                # Otherwise one odd file would fail every later run.
                log.exception("The reader failed on %s", arrival.file_name)
                raise RefusedFileError(f"The reader failed on it: {error!r}.") from error
        file |= {
            "status": "loaded",
            "format": reading.format,
            "encoding": reading.encoding,
            "fields": list(reading.fields),
            "message": " ".join(reading.notes) or None,
        }

    def _remove(self, file_ids: pl.DataFrame) -> None:
        if not file_ids.is_empty():
            self._draft.execute("merges/remove_files", removed=file_ids)
