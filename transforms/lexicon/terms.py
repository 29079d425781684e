"""The search index: which stemmed terms each document has, and how often."""

from functools import cache

import polars as pl
import polars_hash as plh

from .wordlists import endings, word_list
from .words import Words

TITLE_WEIGHT = 2
LONGEST_COUNT = 255


def postings(words: Words) -> pl.DataFrame:
    """Sorted by term, which lets DuckDB store a term once for all of a shard's documents."""
    weight = pl.when("is_title").then(TITLE_WEIGHT).otherwise(1)
    return (
        words.tokens.select("doc_id", "word_id", weight=weight)
        .join(terms_of_words(words.vocabulary), on="word_id")
        .group_by("term_id", "doc_id")
        .agg(frequency=pl.col("weight").sum().clip(upper_bound=LONGEST_COUNT))
        .sort("term_id", "doc_id")
    )


def terms_of_words(vocabulary: pl.DataFrame) -> pl.DataFrame:
    """Each word's terms. "Fine-tuning" has three, so that any of its spellings finds it."""
    plain = pl.col("plain")
    words = vocabulary.filter("is_word")
    parts = words.select("word_id", part=plain.str.extract_all("[^-+#]+")).explode("part")
    joined = words.filter(plain.str.contains("[-+#]")).select(
        "word_id", part=plain.str.replace_all("-", "", literal=True)
    )
    kept = pl.concat([parts, joined]).filter(~pl.col("part").is_in(word_list("stop_words")))
    distinct = kept["part"].unique()
    stems = pl.DataFrame({"part": distinct, "term": stem(distinct)})
    # MD5 is the one hash that every DuckDB client computes alike.
    term_id = plh.col("term").nchash.md5().str.head(15).str.to_integer(base=16)
    return kept.join(stems.select("part", term_id=term_id), on="part").drop("part")


def stem(words: pl.Series) -> pl.Series:
    """Replace the longest listed ending that leaves a long enough stem."""
    frame = words.to_frame("word")
    word = pl.col("word")
    stem_length = word.str.len_chars().cast(pl.Int32) - pl.col("length")
    candidates = pl.concat(
        frame.select(word, ending=word.str.tail(length), length=pl.lit(length)).join(
            rules, on="ending"
        )
        for length, rules in _rules_by_length()
    )
    stems = (
        candidates.filter(stem_length >= pl.col("shortest_stem"))
        .unique("word", keep="last")
        .select(word, stem=word.str.head(stem_length) + pl.col("replacement"))
    )
    stemmed = frame.join(stems, on="word", how="left", maintain_order="left")
    return stemmed["stem"].fill_null(words)


@cache
def _rules_by_length() -> list[tuple[int, pl.DataFrame]]:
    lengths = endings()["ending"].str.len_chars()
    return [(length, endings().filter(lengths == length)) for length in lengths.unique().sort()]
