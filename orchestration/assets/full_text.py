"""What is read from the bodies of PDFs."""

from collections.abc import Iterator
from functools import partial
from itertools import islice

import polars as pl

from ...home import archive
from ...home.layout import Home
from ...home.stored import Stored
from ..shards import Rows
from ..step import Step
from .declaring import table_asset

PDFS_PER_SHARD, PDFS_PER_PART = 200, 100


@table_asset
def full_texts(step: Step, files: Stored, records: Stored) -> None:
    """Open each new PDF of a paper once, for its passages, their links and its tables."""
    papers = records.scan().filter(pl.col("pdf_member").is_not_null(), status="loaded")
    wanted = (
        papers.group_by("file_id")
        .agg(pdfs=pl.len(), positions=pl.col("position").sum())
        .join(files.scan().select("file_id", "arrival"), on="file_id")
    )
    work = partial(_read, step.run.home, files, records)
    step.catch_up(wanted, work, size=PDFS_PER_SHARD, weight="pdfs", order=["arrival"])


def _read(home: Home, files: Stored, records: Stored, wanted: pl.DataFrame) -> Iterator[Rows]:
    from ...transforms.full_text import Body, read_bodies, tabulate

    ids = wanted.select("file_id")
    papers = records.select("file_id", "position", "status", "pdf_member").lookup(ids)
    papers = papers.filter(status="loaded").drop_nulls("pdf_member")

    def bodies() -> Iterator[Body]:
        for file_id, sha256 in files.select("file_id", "sha256").lookup(ids).iter_rows():
            with archive.path_of(home, sha256).open("rb") as stream:
                yield from read_bodies(stream, file_id, papers.filter(file_id=file_id))

    remaining = bodies()
    while part := list(islice(remaining, PDFS_PER_PART)):
        yield tabulate(part)
