"""Find a pattern's matches with offsets in code points. Polars' own `find` counts bytes."""

import polars as pl

CUT = "\x1f"


def find_spans(documents: pl.DataFrame, pattern: str, column: str = "abstract") -> pl.DataFrame:
    """One row per match: doc_id, text, char_start, char_end."""
    unmarked = pl.col(column).cast(pl.String).str.replace_all(CUT, " ", literal=True)
    pieces = unmarked.str.replace_all(pattern, f"{CUT}${{0}}{CUT}").str.split(CUT)
    length = pl.col("text").str.len_chars().cast(pl.Int32)
    return (
        documents.select("doc_id", text=pieces)
        .explode("text")
        .with_columns(
            char_end=length.cum_sum().over("doc_id"),
            is_match=pl.int_range(pl.len()).over("doc_id") % 2 == 1,
        )
        .filter("is_match")
        .select("doc_id", "text", char_start=pl.col("char_end") - length, char_end="char_end")
    )


def text_before(offset: pl.Expr, width: int, column: str = "abstract") -> pl.Expr:
    """Up to `width` characters that end at an offset."""
    start = (offset - width).clip(0)
    return pl.col(column).str.slice(start, offset - start)
