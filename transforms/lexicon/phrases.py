"""A document's key phrases, from its own text alone.

As in RAKE (Rose et al., 2010), candidates are the runs of words between punctuation and filler.
A piece of a longer phrase counts only where it also occurs outside it, as in the C-value
(Frantzi et al., 2000).
"""

import polars as pl

from .word_classes import classify
from .words import Words

PHRASES_PER_DOCUMENT = 15
TITLE_WEIGHT = 2
# By number of words. One word says less than two, and four are often an accident.
LENGTH_WEIGHTS = {1: 0.35, 2: 1.0, 3: 1.1, 4: 0.9}
NAME_WEIGHT = 0.9


def key_phrases(words: Words) -> pl.DataFrame:
    """doc_id, rank and phrase: in lower case, with the last word in the singular."""
    vocabulary = classify(words.vocabulary)
    tokens = _content_words(words.tokens, vocabulary)
    candidates = []
    for length in sorted(LENGTH_WEIGHTS, reverse=True):
        found = _occurrences(tokens, length)
        candidates.append(found.unique(["doc_id", "key"], keep="first"))
        tokens = _cover(tokens, found, length)
    best = (
        pl.concat(candidates)
        .sort("doc_id", -pl.col("score"), "start", "length")
        .with_columns(rank=pl.int_range(1, pl.len() + 1).over("doc_id"))
        .filter(pl.col("rank") <= PHRASES_PER_DOCUMENT)
    )
    return best.select("doc_id", "rank", phrase=_spell(best, tokens["word_id"], vocabulary))


def _content_words(tokens: pl.DataFrame, vocabulary: pl.DataFrame) -> pl.DataFrame:
    """The words that a phrase may have, each with the number of its run."""
    classes = vocabulary.select("is_content", "is_specific", "is_name", "can_end", "spelling_id")
    is_content = pl.col("is_content")
    return (
        tokens.hstack(classes[tokens["word_id"]])
        .with_columns(run=(~is_content).cum_sum())
        .filter(is_content)
        .with_row_index("start")
        .with_columns(
            # Where the run's last possible ending is: "tree search guided" ends at "search".
            run_end=pl.when("can_end").then("start").max().over("run"),
            opens_run=pl.col("run").is_first_distinct(),
            covered_to=pl.lit(-1, pl.Int64),
        )
    )


def _occurrences(tokens: pl.DataFrame, length: int) -> pl.DataFrame:
    """Where the phrases of this many words stand, each with its phrase's score."""
    places = range(length)
    end = pl.col("start") + (length - 1)
    # The hash lives for this call only, and is never stored.
    key = pl.struct(pl.col("spelling_id").shift(-at).alias(str(at)) for at in places).hash()
    spans = tokens.select(
        "doc_id",
        "start",
        "is_name",
        key=key,
        weight=pl.when("is_title").then(TITLE_WEIGHT).otherwise(1),
        is_whole_run=pl.col("opens_run") & (end == pl.col("run_end")),
        is_free=end > pl.col("covered_to"),
        is_possible=(end <= pl.col("run_end"))
        & pl.col("can_end").shift(1 - length)
        & pl.any_horizontal(pl.col("is_specific").shift(-at) for at in places),
    ).filter("is_possible")
    phrase = ["doc_id", "key"]
    counted = spans.with_columns(
        free_count=pl.col("is_free").sum().over(phrase),
        free_weight=(pl.col("weight") * pl.col("is_free")).sum().over(phrase),
    )
    recurs = pl.col("free_count") > 1
    worth = pl.lit(LENGTH_WEIGHTS[length])
    if length == 1:
        is_phrase = recurs | (pl.col("is_name") & (pl.col("free_count") > 0))
        worth = pl.when("is_name").then(NAME_WEIGHT).otherwise(worth)
    else:
        is_phrase = recurs | pl.col("is_whole_run")
    return counted.filter(is_phrase).select(
        *phrase, "start", "free_count", length=pl.lit(length), score=worth * pl.col("free_weight")
    )


def _cover(tokens: pl.DataFrame, found: pl.DataFrame, length: int) -> pl.DataFrame:
    """Mark the words of recurring phrases, so that their pieces earn nothing from them."""
    starts = found.filter(pl.col("free_count") > 1)["start"]
    ends = pl.repeat(-1, len(tokens), dtype=pl.Int64, eager=True).scatter(
        starts, starts + length - 1
    )
    return tokens.with_columns(covered_to=pl.max_horizontal("covered_to", ends).cum_max())


def _spell(phrases: pl.DataFrame, word_ids: pl.Series, vocabulary: pl.DataFrame) -> pl.Expr:
    def word_at(offset: pl.Expr, form: str) -> pl.Series:
        places = phrases.select(pl.col("start") + offset).to_series()
        return vocabulary[form].gather(word_ids.gather(places))

    last = pl.col("length") - 1
    inner = [
        pl.when(last > at).then(word_at(last.clip(upper_bound=at), "lower"))
        for at in range(max(LENGTH_WEIGHTS) - 1)
    ]
    return pl.concat_str(*inner, word_at(last, "singular"), separator=" ", ignore_nulls=True)
