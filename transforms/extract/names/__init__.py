"""Find the methods and data sets that an abstract names."""

import polars as pl

from ...schema.names import MENTIONS
from .tokens import Shape, tokenise


def find_mentions(
    documents: pl.DataFrame, sentences: pl.DataFrame, acronyms: pl.DataFrame
) -> pl.DataFrame:
    """One row per paper and named thing, as `MENTIONS` declares it."""
    papers = documents.filter(pl.col("abstract").str.contains(r"\S")).with_row_index("paper")
    if papers.is_empty():
        return MENTIONS.empty()
    tokens = tokenise(papers, sentences, pl.DataFrame({"lower": [""], "is_opener": [False]}))
    words = tokens.words[tokens.word].with_columns(
        doc_id=papers["doc_id"].gather(tokens.paper),
        sentence=tokens.sentence,
        char_start=tokens.start - tokens.origin[tokens.paper],
    )
    lower, name = pl.col("lower"), pl.col("name")
    coined = lower.shift(1).is_in(["propose", "introduce", "present", "called", "named"])
    data = lower.str.contains("^(benchmark|dataset)").any().over("sentence")
    return MENTIONS.conform(
        words.with_columns(
            name="stem",
            role=pl.when(coined).then(pl.lit("introduced")).otherwise(pl.lit("existing")),
            type=pl.when(data & ~coined).then(pl.lit("dataset")).otherwise(pl.lit("method")),
        )
        .filter(pl.col("shape") == Shape.COINED, name.str.len_chars().is_between(4, 200))
        .unique(["doc_id", "name"], keep="first", maintain_order=True)
        .with_columns(
            long_form=None,
            char_end=pl.col("char_start") + name.str.len_chars(),
            confidence=0.5,
            needs_review=False,
        )
    )
