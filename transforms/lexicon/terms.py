"""The search index: which stemmed terms each document has, and how often."""

from functools import cache

import numpy as np
import polars as pl
import polars_hash as plh

from ..arrays import pack
from ..splitting import number_distinct
from .wordlists import endings, word_list
from .words import Words, spread

TITLE_WEIGHT = 2
LONGEST_COUNT = 255


def postings(words: Words) -> pl.DataFrame:
    """Sorted by term, which lets DuckDB store a term once for all of a shard's documents."""
    terms = terms_of_words(words.vocabulary).with_columns(rank=pl.col("term_id").rank("dense") - 1)
    in_titles = [words.tokens.filter("is_title")] * (TITLE_WEIGHT - 1)
    uses = spread(pl.concat([words.tokens, *in_titles]).drop("is_title"), terms.drop("term_id"))
    packed = pack(uses["rank"].to_numpy(), uses["doc_id"].to_numpy())
    pairs, counts = np.unique(packed, return_counts=True)
    return pl.DataFrame(
        {
            "term_id": terms["term_id"].unique().sort().gather(pairs >> 32),
            "doc_id": pairs.astype(np.int32),
            "frequency": counts.clip(max=LONGEST_COUNT),
        }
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
    numbers, distinct = number_distinct(kept["part"])
    # MD5 is the one hash that every DuckDB client computes alike.
    term_id = plh.col("term").nchash.md5().str.head(15).str.to_integer(base=16)
    term_ids = stem(distinct).to_frame("term").select(term_id).to_series()
    return kept.select("word_id", term_id=term_ids.gather(numbers))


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
