"""The usual name of a metric, so that `Acc.` meets `accuracy` and Pass@2 does not."""

import polars as pl

from .vocabulary import any_of, vocabulary


def name_metrics(wordings: pl.Series) -> pl.DataFrame:
    """Each distinct `wording`, with its `metric` and `is_lower_better`."""
    words = vocabulary("metrics")
    lower = pl.col("wording").str.normalize("NFKC").str.to_lowercase()
    whole = (
        pl.when(lower.str.contains(rf"^{wording}(?: \(\w+\))?(?: scores?)?$")).then(pl.lit(name))
        for wording, name in words["whole"].items()
    )
    plain = (
        lower.str.replace_all(r" \([a-z]+\)|\.$|-scores?\b", "")
        .str.replace_all(" ", "  ", literal=True)
        .str.replace_all(rf"(?:^| ){any_of(words['qualifiers'])}(?: |$)", " ")
        .str.replace_all(r"\s+", " ")
        .str.strip_chars()
        .str.replace(r" ?@ ?([\w.]+)(?: accuracy| rate)?$", "@$1")
    )
    listed = (
        pl.when(pl.col("plain").str.contains(f"^(?:{pattern})$")).then(pl.lit(name))
        for name, pattern in words["names"].items()
    )

    def holds(kind: str) -> pl.Expr:
        return pl.col("metric").str.contains(rf"(?i)\b{any_of(words[kind])}\b")

    return (
        wordings.drop_nulls()
        .unique()
        .to_frame("wording")
        .with_columns(plain=plain)
        .with_columns(metric=pl.coalesce(*whole, *listed, pl.col("plain").replace("", None)))
        .with_columns(
            is_lower_better=(holds("lower_is_better") & ~holds("higher_is_better")).fill_null(False)
        )
    )
