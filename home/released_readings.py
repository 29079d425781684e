"""Journal what format 1 left to its readers: each file's encoding, and each paper's id.

Today's readers could decode a file otherwise, and an id follows from a text or DOI that they clean
better. Only the old warehouse knows what these were, so a home without one is read afresh.
"""

import shutil
from contextlib import suppress
from dataclasses import replace
from uuid import uuid4

import duckdb
import polars as pl

from ..transforms.decoding import MIXTURES
from ..transforms.identity.naming import OWN_ID
from ..transforms.options import RefusedFileError
from ..transforms.readers import read
from ..transforms.records import normalise
from . import archive
from .journal import Arrival, Journal
from .layout import Home

# These read format 1's tables, so they never change.
ENCODINGS = """
    select sha256, encoding, coalesce(contains(message, 'Some bytes are not valid'), false)
    from main.files
    where encoding is not null
"""
# An arXiv id of the present kind is read as it always was.
FIRST_RECORDS = """
    select files.file_id, files.records_read, records.position, records.paper_id
    from main.records join main.files using (file_id)
    where records.paper_id is not null
    qualify
        row_number() over (partition by paper_id order by files.arrival, records.position) = 1
        and coalesce(contains(records.arxiv_id, '/'), true)
"""


def journal_readings(home: Home) -> None:
    home.scratch.mkdir(parents=True, exist_ok=True)
    # A copy opens even while an analyst's shell holds the file.
    copy = shutil.copyfile(home.warehouse, home.scratch / f"{uuid4().hex}.duckdb")
    try:
        with duckdb.connect(copy, True, {"autoinstall_known_extensions": False}) as db:
            files, firsts = db.execute(ENCODINGS).fetchall(), db.sql(FIRST_RECORDS).pl()
    except duckdb.Error:
        return  # A damaged warehouse is as good as none.
    journal = Journal(home)
    encodings = {sha256: name for sha256, *used in files if (name := _encoding_to_keep(*used))}
    kept_ids: dict[tuple[int, int], str] = {}
    for (file_id,), papers in firsts.group_by("file_id", maintain_order=True):
        if arrival := journal.arrivals.get(file_id):
            options = replace(arrival.options, encoding=encodings.get(arrival.sha256))
            # The run reports a file that is lost or no longer readable.
            with suppress(FileNotFoundError, RefusedFileError):
                kept_ids |= _ids_to_keep(home, replace(arrival, options=options), papers)
    if encodings or kept_ids:
        journal.record_migration(encodings, kept_ids)


def _encoding_to_keep(encoding: str, has_stray_bytes: bool) -> str | None:
    """Format 1 read a file in UTF-8 or Windows-1252 as a mixture of both."""
    # An archive lists the encodings of its members.
    names = encoding.split(", ")
    if names == ["utf-8"] and not has_stray_bytes:
        return None
    if set(names) <= MIXTURES.keys():
        return MIXTURES[names[0]]
    return encoding if len(names) == 1 else None


def _ids_to_keep(home: Home, arrival: Arrival, papers: pl.DataFrame) -> dict[tuple[int, int], str]:
    assert arrival.sha256
    number = pl.lit(arrival.arrival).alias("arrival")
    with archive.path_of(home, arrival.sha256).open("rb") as stream:
        ids = [
            normalise(batch).with_columns(number).select("position", own_id=OWN_ID)
            for batch in read(stream, arrival.options).batches
        ]
    if sum(map(len, ids)) != papers["records_read"][0]:
        # It was misread, and its old records are not today's.
        return {}
    renamed = papers.join(pl.concat(ids), "position").filter(pl.col("paper_id") != pl.col("own_id"))
    return {(arrival.arrival, at): id_ for at, id_ in renamed.select("position", "paper_id").rows()}
