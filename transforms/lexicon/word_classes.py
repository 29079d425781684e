"""What part each word can play in a key phrase, told from lists and endings."""

import polars as pl

from ..wordlists import one_of
from .wordlists import phrase_breakers, plurals, word_list
from .words import IDEOGRAPHS

LONGEST_WORD = 40
QUANTITY = r"^[0-9.]+(?:[bkmx]|ms|st|nd|rd|th|-[a-z]+)$"
# "Fine-Tuning" in a title has two capitals, and is no name.
TITLE_CASE = r"^\p{Lu}\p{Ll}+(?:-\p{Lu}?\p{Ll}+)+$"


def classify(vocabulary: pl.DataFrame) -> pl.DataFrame:
    written, lower, singular = pl.col("written"), pl.col("lower"), pl.col("singular")
    is_noun = singular.is_in(word_list("noun_exceptions"))
    is_name = written.str.contains(r"^.+\p{Lu}") & ~written.str.contains(TITLE_CASE)
    is_acronym = ~written.str.contains(r"\p{Ll}") & (written.str.len_chars() <= 5)
    is_adjective = lower.str.contains(rf"..{one_of(word_list('adjective_endings'))}$")
    return (
        vocabulary.with_columns(lower=written.str.to_lowercase())
        .with_columns(
            # The S of "RAGAS" is no plural, and that of "WSIs" is.
            singular=pl.when(is_acronym)
            .then(lower)
            .when(written.str.contains(r"\p{Lu}{2}s$"))
            .then(lower.str.strip_suffix("s"))
            .otherwise(_singular(lower))
        )
        .with_columns(
            is_content=pl.col("is_word")
            & lower.str.contains(r"\p{L}")
            & lower.str.len_chars().is_between(2, LONGEST_WORD)
            & ~lower.str.contains(rf"[{IDEOGRAPHS}]|{QUANTITY}")
            & ~lower.is_in(phrase_breakers())
            & (is_noun | ~lower.str.ends_with("ly")),
            is_specific=~singular.is_in(word_list("vague_words")),
            is_name=is_name,
            can_end=is_noun | is_acronym | ~is_adjective,
        )
    )


def _singular(word: pl.Expr) -> pl.Expr:
    # The leftmost match is the longest ending.
    ending = word.str.extract(f"({'|'.join(plurals())})$")
    is_plural = (word.str.len_chars() > 3) & ~word.str.extract("([^-]*)$").is_in(
        word_list("not_plurals")
    )
    singular = word.str.strip_suffix(ending) + ending.replace_strict(plurals(), default=None)
    return pl.coalesce(pl.when(is_plural).then(singular), word)
