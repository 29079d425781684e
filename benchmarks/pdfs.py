"""What reading a paper's PDF costs, against pypdfium2's plain text extraction.

    python benchmarks/pdfs.py FOLDER [--copies N]

It measures the CPU time of this process and of the worker for the record, the passages, the links
and the tables. With `--copies`, it reads the folder so often, and prints the memory on the way.
"""

import argparse
import time
from collections.abc import Sequence
from itertools import chain, islice, repeat
from pathlib import Path

import polars as pl
import psutil
import pypdfium2 as pdfium

from paperhouse.orchestration.assets.full_text import PDFS_PER_PART
from paperhouse.schema.names import MENTIONS
from paperhouse.transforms.full_text import read_bodies, tabulate
from paperhouse.transforms.pdf.tables.reading import read_results
from paperhouse.transforms.readers import read
from paperhouse.transforms.records import normalise


def plain_text(paths: Sequence[Path]) -> None:
    for path in paths:
        document = pdfium.PdfDocument(path)
        for page in document:
            page.get_textpage().get_text_range()
        document.close()


def everything(paths: Sequence[Path]) -> None:
    records, bodies = [], []
    for file_id, path in ((str(at), each) for at, each in enumerate(paths)):
        with path.open("rb") as stream:
            records.append(pl.concat(read(stream).batches).with_columns(file_id=pl.lit(file_id)))
            bodies += read_bodies(stream, file_id, records[-1].drop_nulls("pdf_member"))
    papers = normalise(pl.concat(records).drop_nulls("pdf_member")).with_row_index("doc_id")
    numbers = papers.select(pl.col("doc_id").cast(pl.Int32), "file_id")
    tables = tabulate(bodies)
    panels, passages = (
        tables[name].drop("doc_id", strict=False).join(numbers, on="file_id")
        for name in ("table_panels", "passages")
    )
    read_results(panels, papers, passages, MENTIONS.empty())


def cpu_seconds() -> float:
    workers = psutil.Process().children()
    return time.process_time() + sum(sum(each.cpu_times()[:2]) for each in workers)


def megabytes() -> str:
    processes = [psutil.Process(), *psutil.Process().children()]
    return " + ".join(f"{each.memory_info().rss / 2**20:.0f}" for each in processes)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--copies", type=int, default=1)
    arguments = parser.parse_args()
    paths = sorted(arguments.folder.glob("*.pdf"))
    start = cpu_seconds()
    plain_text(paths)
    plain = (cpu_seconds() - start) / len(paths)
    remaining, done = chain.from_iterable(repeat(paths, arguments.copies)), 0
    start = cpu_seconds()
    while part := list(islice(remaining, PDFS_PER_PART)):
        everything(part)
        done += len(part)
        print(f"{done:5,} PDFs: {megabytes()} MB, with the worker's", flush=True)
    ours = (cpu_seconds() - start) / done
    print(f"A paper {ours * 1000:.0f} ms, its text {plain * 1000:.0f} ms: {ours / plain:.1f} times")


if __name__ == "__main__":
    main()
