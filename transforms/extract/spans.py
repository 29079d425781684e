"""Find a pattern's matches with offsets in code points. Polars' own `find` counts bytes."""

import numpy as np
import polars as pl

from ..arrays import count_before, expand_ranges

CUT = "\x1f"


def find_spans(documents: pl.DataFrame, pattern: str, column: str = "abstract") -> pl.DataFrame:
    """One row per match: doc_id, text, char_start, char_end."""
    unmarked = pl.col(column).cast(pl.String).str.replace_all(CUT, " ", literal=True)
    pieces = unmarked.str.replace_all(pattern, f"{CUT}${{0}}{CUT}").str.split(CUT)
    texts = documents.select(pieces.fill_null([""])).to_series()
    counts, texts = texts.list.len().to_numpy().astype(np.int64), texts.explode()
    first_piece, ends = count_before(counts), count_before(texts.str.len_chars().to_numpy())
    # Every second piece of a text is a match.
    row, number = expand_ranges(np.zeros_like(counts), counts // 2)
    piece, origin = first_piece[row] + 2 * number + 1, ends[first_piece[row]]
    return pl.DataFrame(
        {
            "doc_id": documents["doc_id"].gather(row),
            "text": texts.gather(piece),
            "char_start": (ends[piece] - origin).astype(np.int32),
            "char_end": (ends[piece + 1] - origin).astype(np.int32),
        }
    )


def text_before(offset: pl.Expr, width: int, column: str = "abstract") -> pl.Expr:
    """Up to `width` characters that end at an offset."""
    start = (offset - width).clip(0)
    return pl.col(column).str.slice(start, offset - start)
