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


def with_keys_of_originals(records: pl.DataFrame, fetch: Fetch) -> pl.DataFrame:
    """Give each such record the `text_key` of the one that it copies. `records` are in order."""
    if not records["is_from_pdf"].any():
        return records
    texts = fetch(records.select(PLACE), [*BYLINE, "abstract"])
    rows = records.with_row_index("row").join(texts, on=PLACE, maintain_order="left")
    keys = records["text_key"].to_list()
    lengths = records["text_length"].to_list()
    for row, others in _candidates(rows):
        copy, *originals = (Description(rows.row(at, named=True)) for at in (row, *others))
        fitting = (each.row["row"] for each in originals if is_same_work(copy, each))
        if (original := next(fitting, None)) is not None:
            keys[row] = keys[original]
            # The original's key now identifies, even if a short title is all its text.
            lengths[row] = lengths[original] = SHORTEST_IDENTIFYING_TEXT
    return records.with_columns(
        text_key=pl.Series(keys, dtype=pl.UInt64), text_length=pl.Series(lengths, dtype=pl.Int32)
    )


def _candidates(rows: pl.DataFrame) -> Iterator[tuple[int, list[int]]]:
    """For each PDF's record, those with its title or an end of its abstract, the best first."""
    abstracts = rows["abstract"]
    hints = (
        letters_and_digits(rows["title"]),
        letters_and_digits(abstracts.str.head(2 * END_LETTERS)).str.head(END_LETTERS),
        letters_and_digits(abstracts.str.tail(2 * END_LETTERS)).str.tail(END_LETTERS),
    )
    hinted = pl.concat(
        rows.select("row", "is_from_pdf", "text_key", hint=hint).filter(pl.col("hint") != "")
        for hint in hints
    )
    hinted = hinted.with_columns(pl.col("is_from_pdf").fill_null(False))
    copies = hinted.filter("is_from_pdf")
    others = hinted.join(copies, on="hint", how="semi").group_by("hint").head(MOST_CANDIDATES)
    pairs = (
        copies.join(others, on="hint", suffix="_other")
        .filter(~pl.col("is_from_pdf_other") | (pl.col("row_other") < pl.col("row")))
        .sort(
            "row", pl.col("text_key") != pl.col("text_key_other"), "is_from_pdf_other", "row_other"
        )
    )
    grouped = pairs.group_by("row", maintain_order=True)
    return grouped.agg(pl.col("row_other").unique(maintain_order=True)).iter_rows()
