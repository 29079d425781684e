"""Write the shipped glossary: the corpus's frequent acronyms, with the labels' categories.

It also prints how well the rule by which a home learns its own entries agrees with the labels.
"""

import tomllib
from pathlib import Path

import polars as pl

from paperhouse.transforms.extract.acronyms import find_acronyms
from paperhouse.transforms.extract.names.lists import is_listed, name_key
from paperhouse.transforms.techniques.glossary import DATA
from paperhouse.transforms.techniques.learning import (
    count_definitions,
    looks_like_technique,
    with_usual_senses,
)
from paperhouse.transforms.techniques.spelling import long_key

from .data import shards
from .names.other_fields import training_papers

# The labels cover the pairs that this many papers define.
FEWEST_PAPERS = 4
# A short form that is defined less often may well have a meaning that nobody spells out.
FEWEST_FOR_USUAL = 8


def main() -> None:
    write_glossary(pl.concat(map(find_acronyms, shards(training_papers()))))


def write_glossary(acronyms: pl.DataFrame) -> None:
    counts = count_definitions(acronyms)
    frequent = (
        counts.unique("long_key", keep="first", maintain_order=True)
        .join(labels(), on="long_key", how="left", maintain_order="left")
        .filter((pl.col("papers") >= FEWEST_PAPERS) | pl.col("category").is_not_null())
        .with_columns(wording="long_form", entry=pl.coalesce("entry", "long_key"))
        .with_columns(pl.col("short_form", "short_key", "long_form").first().over("entry"))
    )
    print_agreement(frequent)
    is_usual = pl.col("is_usual") & (pl.col("agreeing") >= FEWEST_FOR_USUAL)
    is_usual &= ~is_listed(name_key(pl.col("short_form")), "datasets")
    (
        with_usual_senses(frequent, counts)
        .select("short_form", "long_form", "wording", "category", is_usual=is_usual)
        .sort(pl.col("short_form").str.to_lowercase(), "wording")
        .write_csv(DATA / "definitions.tsv", separator="\t", quote_style="never")
    )


def labels() -> pl.DataFrame:
    lists = tomllib.loads((Path(__file__).parent / "technique_labels.toml").read_text("utf-8"))
    rows = [
        (category, entry, wording)
        for category, entries in lists.items()
        for entry in entries
        for wording in entry.split("|")
    ]
    return pl.DataFrame(rows, ["category", "entry", "wording"], orient="row").select(
        "category", "entry", long_key=long_key(pl.col("wording"))
    )


def print_agreement(frequent: pl.DataFrame) -> None:
    labelled, chosen = frequent.drop_nulls("category"), frequent.filter(looks_like_technique())
    right = chosen.drop_nulls("category").height
    print(
        f"{frequent.height} long forms, {labelled.height} labelled as techniques or methods;"
        f" the rule picks {chosen.height}: P={right / chosen.height:.3f}"
        f" R={right / labelled.height:.3f}"
    )
