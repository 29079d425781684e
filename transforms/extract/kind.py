"""Classify a paper by its main contribution, from its abstract and any telling title."""

import numpy as np
import polars as pl

from ..arrays import distinct, pack
from ..hashing import combine
from .linear import load_model
from .phrases import key_of, tagged
from .wordlists import DATA, any_of, wordlists

KINDS = ["method", "resource", "theory", "analysis", "position", "survey"]
MODEL = DATA / "kind.parquet"
KEY_BITS = 40
OFFER_VALUE = 0.12
# In log odds. A telling title agrees with the label about 19 times in 20.
TITLE_BONUS = 3.0


def find_kinds(
    documents: pl.DataFrame, sentences: pl.DataFrame, words: pl.DataFrame
) -> pl.DataFrame:
    """One row per document that has a sentence: doc_id, kind."""
    papers = sentences.select(pl.col("doc_id").unique(maintain_order=True)).join(
        documents.select("doc_id", hint=kind_by_title()), on="doc_id", maintain_order="left"
    )
    scores = load_model(MODEL).scores(kind_features(sentences, words), papers.height)
    scores += TITLE_BONUS * (papers["hint"].to_numpy()[:, None] == np.array(KINDS))
    return papers.select("doc_id", kind=pl.Series(KINDS).gather(scores.argmax(axis=1)))


def kind_by_title() -> pl.Expr:
    """The kind that a title such as "Orchard Robots: A Survey" announces, else null."""
    return pl.coalesce(
        pl.when(pl.col("title").str.contains(pattern)).then(pl.lit(kind))
        for kind, pattern in wordlists("kind")["titles"].items()
    )


def kind_features(sentences: pl.DataFrame, words: pl.DataFrame) -> pl.DataFrame:
    """Each paper's words and pairs, those of its first sentence about itself, and its offers."""
    lower = sentences.select(row=pl.col("doc_id").rle_id(), text=pl.col("text").str.to_lowercase())
    is_own = pl.col("text").str.contains(rf"(?-u:\b){any_of('kind', 'self_references')}(?-u:\b)")
    papers = lower.with_columns(is_own=is_own).select(
        "row", is_thesis=pl.col("is_own") & (pl.col("is_own").cum_sum().over("row") == 1)
    )
    placed = words.drop("row").hstack(papers[words["row"]])
    uses = [
        placed.select("row", feature="word"),
        placed.select("row", feature="pair"),
        placed.filter("is_thesis").select("row", feature=tagged("thesis", pl.col("word"))),
    ]
    return pl.concat([_once_each(pl.concat(uses)), _offers(lower)])


def _once_each(uses: pl.DataFrame) -> pl.DataFrame:
    """Count each feature once in a paper, by a shortened key, and scale each to unit length."""
    keys = uses["feature"].to_numpy() >> (64 - KEY_BITS)
    packed = distinct(pack(uses["row"].to_numpy(), keys, KEY_BITS))
    rows = (packed >> KEY_BITS).astype(np.uint32)
    values = np.bincount(rows).clip(1) ** -0.5
    packed &= 2**KEY_BITS - 1
    return pl.DataFrame({"row": rows, "feature": packed, "value": values.take(rows)})


def _offers(sentences: pl.DataFrame) -> pl.DataFrame:
    """The words of "we introduce X, a new benchmark". The first offer is told from later ones."""
    offer = rf"(?-u:\b)(?:we|this [a-z]+) (?:[a-z]+ )?{any_of('kind', 'offering_verbs')}[a-z]* .*"
    description = rf" {any_of('kind', 'description_starts')} .*"
    phrase = pl.col("text").str.extract(offer, 0).str.head(130).str.replace(description, "")
    rank = (
        pl.when(pl.col("row").is_first_distinct())
        .then(pl.lit("#first offer"))
        .otherwise(pl.lit("#offer"))
    )
    return (
        sentences.select("row", word=phrase.str.extract_all("[a-z]+"))
        .drop_nulls()
        .with_columns(rank=key_of(rank))
        .explode("word")
        .select("row", feature=combine(pl.col("rank"), key_of(pl.col("word"))), value=OFFER_VALUE)
        .unique(maintain_order=True)
    )
