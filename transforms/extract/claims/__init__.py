"""Find the numbers that report a measured result."""

import polars as pl

from ...schema.claims import CLAIMS

NUMBER = r"\b\d+(?:\.\d+)?(?:%|×|x\b)"


def find_claims(
    documents: pl.DataFrame, sentences: pl.DataFrame, mentions: pl.DataFrame
) -> pl.DataFrame:
    """One row per percentage or ratio in `sentences`."""
    piece, number = pl.col("piece"), pl.col("piece").str.extract(f"({NUMBER})$")
    end = pl.col("char_start") + piece.str.len_chars().cum_sum().over("doc_id", "position")
    is_gain = piece.str.contains(r"(?:\bby (?:up to )?\S+|[x×])$")
    found = (
        sentences.with_columns(piece=pl.col("text").str.extract_all(f"(?s).*?{NUMBER}"))
        .explode("piece")
        .drop_nulls("piece")
        .with_columns(
            char_start=end - number.str.len_chars(),
            char_end=end,
            value=number.str.extract(r"([\d.]+)").cast(pl.Float64, strict=False),
            unit=pl.when(piece.str.ends_with("%"))
            .then(pl.lit("percent"))
            .otherwise(pl.lit("times")),
            kind=pl.when(is_gain).then(pl.lit("gain")).otherwise(pl.lit("score")),
            confidence=0.7,
            needs_review=False,
        )
        .drop_nulls("value")
    )
    return CLAIMS.conform(pl.concat([found, CLAIMS.empty()], how="diagonal_relaxed"))
