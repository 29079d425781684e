"""The labelled sets and the corpus, as the extractor's `documents`."""

import gzip
import hashlib
import json
import tarfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import polars as pl

from paperhouse.transforms.text import clean

ROOT = Path(__file__).resolve().parent.parent
SHARED = ROOT.parent / "shared"
CACHE = ROOT / "training" / ".cache"
SHARD_ROWS = 4_000


@dataclass(frozen=True)
class Labelled:
    """Untitled documents and their labels: `gold[doc_id]` is a line of the labels file."""

    documents: pl.DataFrame
    gold: list[dict[str, Any]]


def labelled(name: str) -> Labelled:
    """Load `train`, `dev` or `seeds`."""
    gold = read_jsonl(SHARED / "labels" / f"{name}.jsonl")
    return Labelled(as_documents([paper["abstract"] for paper in gold]), gold)


def as_documents(abstracts: list[str]) -> pl.DataFrame:
    """Clean bare abstracts and number them from 0."""
    return pl.DataFrame({"abstract": clean(pl.Series(abstracts, dtype=pl.String))}).select(
        doc_id=pl.int_range(pl.len(), dtype=pl.Int32),
        title=pl.lit(None, pl.String),
        abstract="abstract",
        comment=pl.lit(None, pl.String),
    )


def corpus() -> pl.DataFrame:
    """The corpus's distinct papers, without those of `dev` and `seeds`.

    Columns: doc_id, title, abstract, comment, id (as in the labels, "arxiv:2510.21049"),
    categories, and is_train for the papers that `train` labels.
    """
    cached = CACHE / f"corpus-{_cleaning_version()}.parquet"
    if not cached.exists():
        CACHE.mkdir(exist_ok=True)
        partial = cached.with_suffix(".partial")
        _without_evaluated(_read_corpus()).write_parquet(partial)
        partial.replace(cached)
    return pl.read_parquet(cached)


def shards(documents: pl.DataFrame) -> Iterator[pl.DataFrame]:
    """Slices of the size that the pipeline hands to the extractor."""
    return documents.iter_slices(SHARD_ROWS)


def read_jsonl(path: Path) -> list[dict[str, Any]]:
    content = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
    return [json.loads(line) for line in content.splitlines() if line.strip()]


def _cleaning_version() -> str:
    transforms = ROOT / "transforms"
    sources = [transforms / "text.py", *sorted(transforms.glob("markup/*.py"))]
    return hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()[:12]


def _read_corpus() -> pl.DataFrame:
    schema = dict.fromkeys(["id", "title", "summary", "comment"], pl.String)
    days = {}
    with tarfile.open(SHARED / "corpus" / "arxiv-daily.tar.xz", "r|xz") as archive:
        for member in archive:
            if member.isfile() and member.size:
                days[member.name] = pl.read_ndjson(
                    archive.extractfile(member).read(),
                    schema=schema | {"categories": pl.List(pl.String)},
                )
    papers = (
        pl.concat(days[name] for name in sorted(days))
        .drop_nulls(["id", "summary"])
        .with_columns(id="arxiv:" + pl.col("id").str.replace(r"v\d+$", ""))
        .unique("id", keep="last")
        .sort("id")
    )
    return papers.with_columns(
        title=clean(papers["title"]),
        abstract=clean(papers["summary"]),
        comment=clean(papers["comment"]),
    ).drop_nulls("abstract")


def _without_evaluated(papers: pl.DataFrame) -> pl.DataFrame:
    evaluated = [labelled("dev"), labelled("seeds")]
    ids = [paper["id"] for part in evaluated for paper in part.gold]
    # The seeds have no arXiv ids, so a paper is also recognised by how it begins or ends.
    letters = pl.col("abstract").str.to_lowercase().str.replace_all("[^a-z]", "")
    edges = {"opening": letters.str.head(80), "closing": letters.str.tail(160)}
    known = pl.concat(part.documents for part in evaluated).select(**edges)
    return (
        papers.with_columns(**edges)
        .filter(
            ~pl.col("id").is_in(ids),
            *(~pl.col(edge).is_in(known[edge].to_list()) for edge in edges),
        )
        .select(
            pl.int_range(pl.len(), dtype=pl.Int32).alias("doc_id"),
            *["title", "abstract", "comment", "id", "categories"],
            is_train=pl.col("id").is_in([paper["id"] for paper in labelled("train").gold]),
        )
    )
