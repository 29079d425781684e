"""Tasks that the taxonomy lacks: key phrases such as "crater detection"."""

import polars as pl

from ..wordlists import one_of, read_wordlists
from .occurrences import find_wordings
from .taxonomy import DATA, named_tasks, searchable, task_id

# Later key phrases are seldom what a paper is about.
LAST_RANK = 6


def find_phrases(papers: pl.DataFrame, key_phrases: pl.DataFrame) -> pl.DataFrame:
    """doc_id, task_id, task, phrase_rank, in_title, times, and its first place in the abstract."""
    words, phrase = read_wordlists(DATA, "tasks"), pl.col("phrase")
    phrases = key_phrases.filter(
        pl.col("rank") <= LAST_RANK,
        phrase.str.contains(f" {one_of(words['heads'])}$"),
        ~phrase.str.contains(f"^{one_of(words['not_tasks'])}$"),
    )
    known = named_tasks(phrases["phrase"]).select(phrase="name")
    texts = papers.join(phrases, on="doc_id", how="semi").select(
        "doc_id", searchable(pl.col("title", "abstract")).name.keep()
    )
    spelling = searchable(phrase)
    start = pl.col("abstract").str.find(spelling, literal=True).cast(pl.Int32)
    return (
        phrases.join(known, on="phrase", how="anti")
        .join(texts, on="doc_id")
        .select(
            "doc_id",
            task_id=task_id(phrase),
            task=phrase,
            phrase_rank="rank",
            in_title=pl.col("title").str.contains(spelling, literal=True),
            times=pl.col("abstract").str.count_matches(spelling, literal=True),
            char_start=start,
            char_end=start + phrase.str.len_chars().cast(pl.Int32),
        )
        .sort("doc_id", "phrase_rank")
        .unique(["doc_id", "task_id"], keep="first", maintain_order=True)
    )


def broader_tasks(phrases: pl.Series) -> pl.DataFrame:
    """`task` and `broader`: the shipped task whose wording ends it, as in "UAV path planning"."""
    texts = phrases.drop_nulls().unique().to_frame("text").with_row_index("doc_id")
    return (
        find_wordings(texts)
        .join(texts, on="doc_id")
        .filter(~pl.col("is_inside"), pl.col("char_end") == pl.col("text").str.len_chars())
        .select(task="text", broader="task_id")
    )
