"""Tasks that the taxonomy lacks: phrases such as "crater detection"."""

import polars as pl

from ..lexicon.wordlists import phrase_breakers
from ..wordlists import one_of, read_wordlists
from .occurrences import find_wordings
from .taxonomy import DATA, named_tasks, task_id

KEY = ["doc_id", "phrase"]
MOST_MODIFIERS = 3
# As in "2D- and 3D- object detection", which would get the id of a shipped task.
STRAY_HYPHEN = r"^-| -|- |--"


def find_phrases(texts: pl.DataFrame, key_phrases: pl.DataFrame) -> pl.DataFrame:
    """doc_id, phrase, task_id, in_title, times, and the first offsets in the abstract.

    The `texts` are in lower case.
    """
    words, phrase = read_wordlists(DATA, "tasks"), pl.col("phrase")
    ranked = key_phrases.filter(phrase.str.contains(rf" \S*{one_of(words['endings'])}$"))
    phrases = pl.concat([ranked.select(KEY), _before_heads(texts, words["heads"])])
    names = phrases.select(phrase.unique()).filter(
        ~phrase.str.contains(f"^{one_of(words['not_tasks'])}$"), ~phrase.str.contains(STRAY_HYPHEN)
    )
    names = names.join(named_tasks(names["phrase"]).select(phrase="name"), on="phrase", how="anti")
    start = pl.col("abstract").str.find(phrase, literal=True).cast(pl.Int32)
    # Counting is far slower than finding, and most phrases stand once.
    rest = pl.col("rest")
    recurs = rest.str.contains(phrase, literal=True)
    repeats = pl.when(recurs).then(rest).str.count_matches(phrase, literal=True)
    return (
        phrases.join(
            names.with_columns(task_id=task_id(phrase)), on="phrase", maintain_order="left"
        )
        .unique(["doc_id", "task_id"], keep="first", maintain_order=True)
        .join(texts, on="doc_id", maintain_order="left")
        .with_columns(char_start=start, in_title=pl.col("title").str.contains(phrase, literal=True))
        .with_columns(char_end=pl.col("char_start") + phrase.str.len_chars().cast(pl.Int32))
        .with_columns(rest=pl.col("abstract").str.slice(pl.col("char_end")))
        .with_columns(times=rest.is_not_null() + repeats.fill_null(0))
        .drop("title", "abstract", "rest")
    )


def _before_heads(texts: pl.DataFrame, heads: list[str]) -> pl.DataFrame:
    """From "for sparse crater detection" come "crater detection" and "sparse crater detection"."""
    run = rf"(?:[a-z0-9-]+ ){{1,{MOST_MODIFIERS}}}?{one_of(heads)}(?-u:\b)"
    runs = texts.select("doc_id", words=pl.col("abstract").str.extract_all(run)).explode("words")
    runs = runs.with_columns(
        pl.col("words").str.split(" "), phrase=pl.col("words").str.extract(r"\S+$", 0)
    )
    phrases = []
    for back in range(2, MOST_MODIFIERS + 2):
        word = pl.col("words").list.get(-back, null_on_oob=True)
        runs = runs.filter(~word.is_in(phrase_breakers()), word.str.contains("[a-z]"))
        runs = runs.with_columns(phrase=word + " " + pl.col("phrase"))
        phrases.append(runs.select(KEY))
    return pl.concat(phrases)


def broader_tasks(phrases: pl.Series) -> pl.DataFrame:
    """`name` and `broader`: the shipped task whose wording ends it, as in "UAV path planning"."""
    texts = phrases.drop_nulls().unique().to_frame("text").with_row_index("doc_id")
    return (
        find_wordings(texts)
        .join(texts, on="doc_id")
        .filter(~pl.col("is_inside"), pl.col("char_end") == pl.col("text").str.len_chars())
        .select(name="text", broader="task_id")
    )
