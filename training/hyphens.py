"""List the corpus's spellings, which tell a hyphen at a line's end from one in a compound."""

import polars as pl

from paperhouse.transforms.markup.hyphens import SPELLINGS

from .data import corpus

FEWEST_PAPERS = 4
# Shorter runs of letters are syllables and abbreviations, unless they are very common.
SHORT_WORD, FEWEST_PAPERS_IF_SHORT = 4, 60
# A compound keeps its hyphen if it has one in this share of the papers that use it.
HYPHENATED_SHARE = 0.03


def main() -> None:
    tokens = corpus().select("doc_id", token=pl.col("abstract").str.extract_all(r"[\pL-]+"))
    tokens = tokens.explode("token").unique()
    parts = tokens.with_columns(part=pl.col("token").str.split("-")).with_row_index()
    parts = parts.explode("part").filter(pl.col("part").str.contains(r"^[A-Za-z][a-z]+$"))
    parts = parts.with_columns(pl.col("part").str.to_lowercase())
    papers = pl.col("doc_id").n_unique().alias("papers")
    is_short = pl.col("part").str.len_chars() <= SHORT_WORD
    fewest = pl.when(is_short).then(FEWEST_PAPERS_IF_SHORT).otherwise(FEWEST_PAPERS)
    words = parts.group_by("part").agg(papers).filter(pl.col("papers") >= fewest)
    is_same_token = pl.col("index") == pl.col("index").shift(-1)
    compounds = (
        parts.with_columns(compound=pl.col("part") + "-" + pl.col("part").shift(-1))
        .filter(is_same_token)
        .group_by("compound")
        .agg(papers)
        .with_columns(part=pl.col("compound").str.replace("-", ""))
        .join(words, "part", suffix="_closed")
        .filter(pl.col("papers") >= (HYPHENATED_SHARE * pl.col("papers_closed")).clip(2))
    )
    spellings = sorted([*words["part"], *compounds["compound"]])
    SPELLINGS.write_text("".join(f"{spelling}\n" for spelling in spellings), encoding="utf-8")
    print(f"{words.height:,} words and {compounds.height:,} compounds")
