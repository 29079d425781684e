"""Find the sentences in which one method is said to beat another."""

import polars as pl

from ...schema.comparisons import STATED_WINS
from ..wordlists import one_of
from .marking import Marked
from .reading import CUE_KINDS, read_wins, wording

# Reading takes time by the square of a sentence's length, and a longer one is a pasted table.
LONGEST_SENTENCE = 5_000


def cued_sentences(sentences: pl.DataFrame) -> pl.DataFrame:
    """The few worth reading closely, from rows of doc_id, position, role, text and name."""
    cue = one_of([wording(kind) for kind in CUE_KINDS])
    return (
        sentences.unique(["doc_id", "position"])
        .filter(pl.col("text").str.len_chars() <= LONGEST_SENTENCE)
        .filter(pl.col("text").str.to_lowercase().str.contains(rf"(?-u:\b){cue}(?-u:\b)"))
        .drop("name")
    )


def find_wins(sentences: pl.DataFrame) -> pl.DataFrame:
    """The rows of `STATED_WINS`, from those of sql/derive/comparing_sentences.sql."""
    rows = [
        (row["doc_id"], row["position"], *win)
        for row in sentences.iter_rows(named=True)
        for win in read_wins(
            Marked.of(row["text"], [(each["name"], each["kind"]) for each in row["names"]]),
            row["own_method"],
            row["baselines"],
        )
    ]
    wins = pl.DataFrame(rows, STATED_WINS.schema, orient="row")
    return wins.sort("doc_id", "is_about_cost", "position", maintain_order=True).unique(
        ["doc_id", "winner", "loser", "dataset"], keep="first", maintain_order=True
    )
