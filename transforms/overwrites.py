"""Find the records that would replace a known paper's text with unrelated text."""

import polars as pl

from .identity.grouping import ID_COLUMNS
from .identity.keys import PLACE
from .lexicon.wordlists import word_list
from .papers import oldest_first

EARLIER_PLACE = ["earlier_arrival", "earlier_position"]
RANKED_COLUMNS = [*PLACE, *ID_COLUMNS, "version", "text_key", "is_from_pdf"]
EXAMPLES, CHARACTERS_SHOWN = 3, 90


def find_replacements(records: pl.DataFrame) -> pl.DataFrame:
    """Each record that outranks all earlier files' records of its id, beside the best of those.

    `records` has `RANKED_COLUMNS` and `arrived_on`.
    """
    ranked = oldest_first(records)
    arrival = pl.col("arrival")
    found = (
        ranked.filter(pl.col(name).is_not_null() & pl.col(name).is_duplicated())
        .select(
            *PLACE,
            earlier_arrival=arrival.shift().over(name),
            earlier_position=pl.col("position").shift().over(name),
            is_revised=pl.col("text_key") != pl.col("text_key").shift().over(name),
            wins=arrival == arrival.cum_min(reverse=True).over(name),
        )
        .filter("wins", pl.col("earlier_arrival") < arrival)
        for name in ID_COLUMNS
    )
    return pl.concat(found).unique(PLACE, keep="first").drop("wins").sort(PLACE)


def keep_unrelated(pairs: pl.DataFrame, texts: pl.DataFrame, min_overlap: float) -> pl.DataFrame:
    """The pairs whose abstracts, or else titles, share few words, as `before` and `after`."""
    both = pairs.join(texts, on=PLACE).join(
        texts, left_on=EARLIER_PLACE, right_on=PLACE, suffix="_before"
    )
    has_abstracts = pl.col("abstract").is_not_null() & pl.col("abstract_before").is_not_null()
    compared = both.select(
        *PLACE,
        before=pl.when(has_abstracts).then("abstract_before").otherwise("title_before"),
        after=pl.when(has_abstracts).then("abstract").otherwise("title"),
    ).drop_nulls()
    before, after = _words("before"), _words("after")
    shorter = pl.min_horizontal(before.list.len(), after.list.len()).clip(1)
    overlap = before.list.set_intersection(after).list.len() / shorter
    return compared.filter(overlap < min_overlap).sort(PLACE)


def describe_overwrites(unrelated: pl.DataFrame) -> str:
    """The reason for a hold: one line, and then examples."""
    text = pl.col("before", "after")
    shown = unrelated.head(EXAMPLES).with_columns(
        pl.when(text.str.len_chars() > CHARACTERS_SHOWN)
        .then(text.str.head(CHARACTERS_SHOWN) + "…")
        .otherwise(text)
    )
    examples = (
        f'\n  Record {each["position"]}: "{each["before"]}" would become "{each["after"]}"'
        for each in shown.iter_rows(named=True)
    )
    return (
        f"It would replace the text of {len(unrelated):,} known papers with unrelated text."
        f" If that is meant, `paperhouse run --accept` loads it.{''.join(examples)}"
    )


def _words(name: str) -> pl.Expr:
    words = pl.col(name).str.to_lowercase().str.extract_all(r"[\pL\pN]{3,}")
    return words.list.unique().list.filter(~pl.element().is_in(word_list("stop_words")))
