"""Classify a paper by its main contribution, from the words of its abstract."""

import polars as pl

from .linear import load_model
from .wordlists import DATA

KINDS = ["method", "resource", "theory", "analysis", "position", "survey"]
MODEL = DATA / "kind.parquet"
SPEAKS_OF_ITSELF = (
    r"(?i-u)\b(?:we|our|i)\b|\bthis (?:\w+ )?(?:paper|work|study|article|survey|review|report|thesis"
    r"|research|chapter|note|essay|tutorial)\b"
)


def find_kinds(sentences: pl.DataFrame, words: pl.DataFrame) -> pl.DataFrame:
    """One row per document that has a sentence: doc_id, kind."""
    papers = sentences.select(pl.col("doc_id").unique(maintain_order=True))
    scores = load_model(MODEL).scores(kind_features(sentences, words), papers.height)
    return papers.with_columns(kind=pl.Series(KINDS).gather(scores.argmax(axis=1)))


def kind_features(sentences: pl.DataFrame, words: pl.DataFrame) -> pl.DataFrame:
    """Which words and pairs a paper has, and which of them say what it does."""
    is_own = pl.col("text").str.contains(SPEAKS_OF_ITSELF)
    papers = sentences.select(
        paper=pl.col("doc_id").rle_id(),
        is_thesis=is_own & (is_own.cum_sum().over("doc_id") == 1),
    )
    placed = words.hstack(papers[words["row"]]).with_columns(row="paper")
    thesis = placed.filter("is_thesis")
    features = pl.concat(
        [
            placed.select("row", feature="word"),
            placed.select("row", feature="pair"),
            thesis.select("row", feature="*" + pl.col("word")),
        ]
    ).unique(maintain_order=True)
    return features.with_columns(value=1 / pl.len().over("row").sqrt())
