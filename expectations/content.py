"""The checks on what a record says, beyond the structure of its table."""

from functools import cache, partial
from pathlib import Path

import polars as pl

from ..transforms.wordlists import one_of
from .check import Check

# A full stop or the like, a link or a formula may end an abstract. An ellipsis may not.
PROPER_END = (
    r"""(?:(?:[^.]\.|[!?。！？؟।])["'”’)\]]*|[)\]$]|(?:https?://|www\.|github\.com/)\S*[^\s.…]"""
    r"|(?:©|\([Cc]\)|Copyright ).{0,120})$"
)
# UTF-8 that was read as Windows-1252, and the mark that a failed decoding leaves.
MOJIBAKE = "\ufffd|â€|[ÃÂ][\u0080-\u00bf€‚ƒ„…†‡ˆ‰Š‹ŒŽ‘’“”•–—˜™š›œžŸ]|ï»¿|ï¬|Î[±²³¼]"
FORMULAS = r"\$[^$]*\$|\\\(.*?\\\)|\\\[.*?\\\]"
MARKUP = r"\\[A-Za-z]{2,}|\*\*\w|</[A-Za-z][\w:]*>|&[a-z]{2,8};"
# The opening decides the language, and a shorter text gives too little to go by.
OPENING_CHARACTERS, SHORTEST_JUDGED = 500, 100

error = partial(Check, table="records")
warning = partial(Check, table="records", severity="warning")

CONTENT_CHECKS = (
    error(
        name="record_parses",
        expects="The record can be parsed.",
        fault="The record cannot be parsed.",
        expectation="ExpectColumnValuesToBeNull",
        arguments={"column": "error"},
        is_adjustable=False,
    ),
    error(
        name="record_has_text",
        expects="The record has a title or an abstract.",
        fault="The record has neither a title nor an abstract.",
        expectation="ExpectColumnValuesToBeInSet",
        arguments={"column": "has_text", "value_set": [True]},
    ),
    error(
        name="abstract_max_length",
        expects="The abstract has at most {threshold} characters.",
        fault="The abstract has more than {threshold} characters: it may be a full text.",
        expectation="ExpectColumnValueLengthsToBeBetween",
        arguments={"column": "abstract", "max_value": 30_000},
        threshold_argument="max_value",
    ),
    warning(
        name="abstract_present",
        expects="The record has an abstract.",
        fault="The record has no abstract.",
        expectation="ExpectColumnValuesToNotBeNull",
        arguments={"column": "abstract"},
    ),
    warning(
        name="abstract_min_length",
        expects="The abstract has at least {threshold} characters.",
        fault="The abstract has fewer than {threshold} characters.",
        expectation="ExpectColumnValueLengthsToBeBetween",
        arguments={"column": "abstract", "min_value": 100},
        threshold_argument="min_value",
    ),
    warning(
        name="abstract_complete",
        expects="The abstract ends as a sentence does.",
        fault="The abstract seems cut off.",
        expectation="ExpectColumnValuesToBeInSet",
        arguments={"column": "ends_properly", "value_set": [True]},
    ),
    warning(
        name="text_free_of_markup",
        expects="No mark-up is left outside formulas.",
        fault="Mark-up is left in the text.",
        expectation="ExpectColumnValuesToBeNull",
        arguments={"column": "markup"},
    ),
    warning(
        name="text_encoding_intact",
        expects="The text shows no encoding damage.",
        fault="The text shows encoding damage.",
        expectation="ExpectColumnValuesToBeNull",
        arguments={"column": "mojibake"},
    ),
    warning(
        name="abstract_in_english",
        expects="Common English words make up at least {threshold} of the abstract's opening.",
        fault="The abstract does not seem to be in English.",
        expectation="ExpectColumnValuesToBeBetween",
        arguments={"column": "english_share", "min_value": 0.05},
        threshold_argument="min_value",
    ),
)
# The checks whose column holds the evidence, which the reason then quotes.
QUOTED_COLUMNS = ("error", "markup", "mojibake", "year", "doi", "arxiv_id", "openreview_id", "url")


def with_measures(records: pl.DataFrame) -> pl.DataFrame:
    """Add the columns that the content checks look at."""
    abstract = pl.col("abstract")
    text = pl.concat_str("title", "abstract", separator=" ", ignore_nulls=True)
    opening = abstract.str.head(OPENING_CHARACTERS)
    english_words = opening.str.to_lowercase().str.count_matches(_english_word())
    return records.with_columns(
        has_text=text.str.contains(r"\pL").fill_null(False),
        ends_properly=abstract.str.tail(250).str.contains(PROPER_END),
        markup=text.str.replace_all(FORMULAS, "").str.extract(MARKUP, 0),
        mojibake=pl.coalesce(
            text.str.extract(MOJIBAKE, 0), pl.col("raw_text").str.extract("\ufffd", 0)
        ),
        english_share=pl.when(abstract.str.len_chars() >= SHORTEST_JUDGED).then(
            english_words / (opening.str.count_matches(" ", literal=True) + 1)
        ),
    )


@cache
def _english_word() -> str:
    words = (Path(__file__).parent / "english_words.txt").read_text(encoding="utf-8").split()
    return rf"(?:^| ){one_of(words)}(?-u:\b)"
