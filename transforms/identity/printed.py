"""Find the record that a PDF's record is a copy of, though their abstracts differ a little.

A printed abstract has lost its formulas, or was revised for the final version.
"""

from collections.abc import Iterator

import polars as pl

from ..records import SHORTEST_IDENTIFYING_TEXT, letters_and_digits
from .keys import BYLINE, PLACE, Fetch
from .works import Description, is_same_work

# Without a title, two copies of an abstract are found by so many letters at either end.
END_LETTERS = 40
MOST_CANDIDATES = 20
RECORDS_READ_AT_ONCE = 50_000


def resembling_pdfs(some: pl.DataFrame, records: pl.DataFrame, fetch: Fetch) -> pl.DataFrame:
    """Those of `some` that share a hint with a PDF among the records, as a PDF itself does."""
    pdfs = records.filter("is_from_pdf")
    if pdfs.is_empty():
        return some.clear()
    return some.join(_shared_hints(some, pdfs, fetch), on=PLACE, how="semi")


def with_keys_of_originals(records: pl.DataFrame, fetch: Fetch) -> pl.DataFrame:
    """Give each such record the `text_key` of the one that it copies. `records` are in order."""
    pdfs = records.filter("is_from_pdf")
    if pdfs.is_empty():
        return records
    numbered = records.with_row_index("row").with_columns(pl.col("is_from_pdf").fill_null(False))
    hinted = numbered.join(_shared_hints(records, pdfs, fetch), on=PLACE).sort("row")
    texts = fetch(hinted.select(PLACE), [*BYLINE, "abstract"]).join(numbered, on=PLACE)
    described = {each["row"]: Description(each) for each in texts.iter_rows(named=True)}
    keys = records["text_key"].to_list()
    lengths = records["text_length"].to_list()
    for row, others in _candidates(hinted):
        fitting = (each for each in others if is_same_work(described[row], described[each]))
        if (original := next(fitting, None)) is not None:
            keys[row] = keys[original]
            # The original's key now identifies, even if a short title is all its text.
            lengths[row] = lengths[original] = SHORTEST_IDENTIFYING_TEXT
    return records.with_columns(
        text_key=pl.Series(keys, dtype=pl.UInt64), text_length=pl.Series(lengths, dtype=pl.Int32)
    )


def _shared_hints(records: pl.DataFrame, pdfs: pl.DataFrame, fetch: Fetch) -> pl.DataFrame:
    wanted = _hints(pdfs, fetch)
    parts = (_hints(part, fetch) for part in records.sort(PLACE).iter_slices(RECORDS_READ_AT_ONCE))
    return pl.concat([wanted.clear(), *(each.join(wanted, "hint", "semi") for each in parts)])


def _hints(records: pl.DataFrame, fetch: Fetch) -> pl.DataFrame:
    """A row for each record's title, and for either end of its abstract."""
    texts = fetch(records.select(PLACE), ["title", "abstract"])
    abstracts = texts["abstract"]
    hints = (
        letters_and_digits(texts["title"]),
        letters_and_digits(abstracts.str.head(2 * END_LETTERS)).str.head(END_LETTERS),
        letters_and_digits(abstracts.str.tail(2 * END_LETTERS)).str.tail(END_LETTERS),
    )
    return pl.concat(texts.select(*PLACE, hint=hint) for hint in hints).filter(pl.col("hint") != "")


def _candidates(hinted: pl.DataFrame) -> Iterator[tuple[int, list[int]]]:
    """For each PDF's record, those that share a hint with it, the best first."""
    others = hinted.group_by("hint").head(MOST_CANDIDATES)
    pairs = (
        hinted.filter("is_from_pdf")
        .join(others, on="hint", suffix="_other")
        .filter(~pl.col("is_from_pdf_other") | (pl.col("row_other") < pl.col("row")))
        .sort(
            "row", pl.col("text_key") != pl.col("text_key_other"), "is_from_pdf_other", "row_other"
        )
    )
    grouped = pairs.group_by("row", maintain_order=True)
    return grouped.agg(pl.col("row_other").unique(maintain_order=True)).iter_rows()
