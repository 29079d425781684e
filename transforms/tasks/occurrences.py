"""Where a text names a task, and what the words round each place say of it."""

import polars as pl

from ..extract.spans import text_before
from ..wordlists import one_of, read_wordlists
from .taxonomy import DATA, searchable, spellings

CONTEXT = 40


def find_wordings(texts: pl.DataFrame) -> pl.DataFrame:
    """A row for each wording in each `text`, with its offsets and the columns of `spellings`.

    `is_inside` marks one that is part of another task's, as in "3D object detection".
    """
    known = spellings()
    text, patterns = pl.col("text").str, known["spelling"].implode()
    start, end = pl.col("char_start"), pl.col("char_end")
    # Later documents reach further, so one running maximum serves all.
    reach = pl.col("doc_id").cast(pl.Int64) * 2**32 + end
    return (
        texts.select("doc_id", text=searchable(pl.col("text")))
        .select(
            "doc_id",
            char_start=text.find_many(patterns, overlapping=True),
            spelling=text.extract_many(patterns, overlapping=True),
        )
        .explode("char_start", "spelling")
        .with_columns(start.cast(pl.Int32))
        .join(known, on="spelling")
        .with_columns(char_end=start + pl.col("spelling").str.len_bytes().cast(pl.Int32) - 2)
        .sort("doc_id", start, -end)
        .with_columns(is_inside=(reach <= reach.cum_max().shift()).fill_null(False))
        .drop("spelling")
    )


def in_context(places: pl.DataFrame, papers: pl.DataFrame, sentences: pl.DataFrame) -> pl.DataFrame:
    """Add each place's sentence (`position`, `role`), and a Boolean for each cue of tasks.toml."""
    cues = read_wordlists(DATA, "tasks")
    before, after = pl.col("before").str, pl.col("after").str
    return (
        places.sort("doc_id", "char_start")
        .join_asof(
            sentences.select("doc_id", "char_start", "position", "role").sort("doc_id", "position"),
            on="char_start",
            by="doc_id",
            check_sortedness=False,
        )
        .join(papers.select("doc_id", "abstract"), on="doc_id", maintain_order="left")
        .with_columns(
            before=text_before(pl.col("char_start"), CONTEXT).str.to_lowercase(),
            after=pl.col("abstract").str.slice(pl.col("char_end"), CONTEXT),
        )
        .with_columns(
            **{name: before.contains(f"{one_of(cue)}$") for name, cue in cues["before"].items()},
            **{name: after.contains(f"^{one_of(cue)}") for name, cue in cues["after"].items()},
        )
        .drop("abstract", "before", "after")
    )


def cue_names() -> list[str]:
    cues = read_wordlists(DATA, "tasks")
    return [*cues["before"], *cues["after"]]
