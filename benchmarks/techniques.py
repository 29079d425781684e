"""How many of the abstracts that name a technique a home counts, by a plain search of their text.

    python benchmarks/techniques.py HOME

An abstract names one if it has the long form, or the short form and defines it as nothing else.
So an undefined "MAE" that means an error counts as missed, and each share is a lower bound.
"""

import re
import sys
from pathlib import Path

import duckdb
import polars as pl

from paperhouse.transforms.techniques.glossary import shipped_definitions
from paperhouse.transforms.techniques.spelling import agrees_with, long_key

FEWEST_ABSTRACTS = 30
TARGET = 0.9


def measure(home: Path) -> pl.DataFrame:
    with duckdb.connect(home / "warehouse.duckdb", read_only=True) as db:
        papers = db.sql("select paper_id, abstract from papers").pl()
        acronyms = db.sql("select paper_id, short_form, long_form from acronyms").pl()
        counted = db.sql(
            "select paper_id, coalesce(entities.long_form, entities.name) as long_form"
            " from mentions join entities using (entity_id) where category = 'technique'"
        ).pl()
    counted = counted.with_columns(key=long_key(pl.col("long_form")))
    techniques = shipped_definitions().filter(category="technique")
    rows = []
    for short, long, key in (
        techniques.select("short_form", "long_form", key=long_key(pl.col("long_form")))
        .unique()
        .rows()
    ):
        naming = _naming(papers, acronyms, short, long)
        found = naming.join(counted.filter(key=key), on="paper_id", how="semi")
        rows.append((short, long, naming.height, found.height / max(naming.height, 1)))
    shares = pl.DataFrame(rows, ["short_form", "long_form", "abstracts", "counted"], orient="row")
    return shares.filter(pl.col("abstracts") >= FEWEST_ABSTRACTS).sort("abstracts", descending=True)


def _naming(papers: pl.DataFrame, acronyms: pl.DataFrame, short: str, long: str) -> pl.DataFrame:
    otherwise = acronyms.filter(
        pl.col("short_form").is_in([short, f"{short}s"]),
        ~agrees_with(pl.col("long_form"), pl.lit(long)),
    )
    text, edge = pl.col("abstract").str, r"(?-u:\b)"
    spelt_out = "[- ]?".join(re.findall(r"\w+", long.removesuffix("s")))
    is_redefined = pl.col("paper_id").is_in(otherwise["paper_id"].implode())
    return papers.filter(
        text.contains(f"(?i-u){edge}{spelt_out}s?{edge}")
        | (text.contains(f"{edge}{short}s?{edge}") & ~is_redefined)
    )


if __name__ == "__main__":
    shares = measure(Path(sys.argv[1]))
    for short, long, abstracts, counted in shares.rows():
        print(f"{short:8} {abstracts:5} {counted:.3f}  {long}")
    pooled = (shares["abstracts"] * shares["counted"]).sum() / shares["abstracts"].sum()
    reaching = (shares["counted"] >= TARGET).sum()
    print(f"{reaching} of {shares.height} reach {TARGET}; of all their abstracts, {pooled:.3f}")
