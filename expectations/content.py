"""The checks on what a record says, beyond the structure of its table."""

from functools import partial
from pathlib import Path

from ..schema.intake import UNREAD
from ..transforms.wordlists import one_of
from .check import WHOLE_VALUE, Check

# A full stop or the like, a link or a formula may end an abstract. An ellipsis may not.
PROPER_END = (
    r"""(?:(?:[^.]\.|[!?。！？؟।])["'”’)\]]*|[)\]$]|(?:https?://|www\.|github\.com/)\S*[^\s.…]"""
    r"|(?:©|\([Cc]\)|Copyright ).{0,120})$"
)
# UTF-8 that was read as Windows-1252, and the mark that a failed decoding leaves.
MOJIBAKE = "\ufffd|â€|[ÃÂ][\u0080-\u00bf€‚ƒ„…†‡ˆ‰Š‹ŒŽ‘’“”•–—˜™š›œžŸ]|ï»¿|ï¬|Î[±²³¼]"
FORMULAS = r"\$[^$]*\$|\\\(.*?\\\)|\\\[.*?\\\]"
MARKUP = r"\\[A-Za-z]{2,}|\*\*\w|</[A-Za-z][\w:]*>|&[a-z]{2,8};"
ENGLISH_WORDS = (Path(__file__).parent / "english_words.txt").read_text(encoding="utf-8").split()
TEXTS = ("title", "abstract")

error = partial(Check, table="records")
warning = partial(Check, table="records", severity="warning")

CONTENT_CHECKS = (
    error(
        name="record_parses",
        expects="The record can be parsed.",
        fault="The record cannot be parsed.",
        expectation="ExpectColumnValuesToBeNull",
        arguments={"column": "error"},
        quotes=WHOLE_VALUE,
        is_adjustable=False,
    ),
    error(
        name="record_has_text",
        expects="The record has a title or an abstract.",
        fault="The record has neither a title nor an abstract.",
        expectation="ExpectAnyColumnToHaveLetters",
        arguments={"column_list": list(TEXTS), "ignore_row_if": "never"},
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
        expectation="ExpectColumnValuesToMatchRegex",
        # Anchored at both ends, the search starts from the end, and is thirty times as fast.
        arguments={"column": "abstract", "regex": f"^(?s:.*){PROPER_END}"},
    ),
    warning(
        name="text_free_of_markup",
        expects="No mark-up is left outside formulas.",
        fault="Mark-up is left in the text.",
        expectation="ExpectColumnValuesToNotMatchRegexOutside",
        arguments={"regex": MARKUP, "outside": FORMULAS},
        each_of=TEXTS,
        quotes=MARKUP,
    ),
    warning(
        name="text_encoding_intact",
        expects="The text shows no encoding damage.",
        fault="The text shows encoding damage.",
        expectation="ExpectColumnValuesToNotMatchRegex",
        arguments={"regex": MOJIBAKE},
        # The record as it was written shows damage in its other fields.
        each_of=(*TEXTS, "raw_text"),
        quotes=MOJIBAKE,
    ),
    warning(
        name="abstract_in_english",
        expects="Common English words make up at least {threshold} of the abstract's opening.",
        fault="The abstract does not seem to be in English.",
        expectation="ExpectColumnOpeningsToUseWords",
        arguments={"column": "abstract", "regex": one_of(ENGLISH_WORDS), "min_value": 0.05},
        threshold_argument="min_value",
    ),
    warning(
        name="records_published_on_well_formed",
        expects="published_on is a date.",
        fault="published_on is not a date.",
        expectation="ExpectColumnValuesToBeNull",
        arguments={"column": UNREAD["published_on"]},
        quotes=WHOLE_VALUE,
    ),
)

FITS_FEED = warning(
    name="paper_fits_feed",
    table="feed_distances",
    expects="The paper's words lie within {threshold} standard deviations of its feed's.",
    fault="The paper is far from everything else in its feed: it may be from another field.",
    expectation="ExpectColumnValuesToBeBetween",
    arguments={"column": "distance", "min_value": None, "max_value": 3.4},
    threshold_argument="max_value",
)
