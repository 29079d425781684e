"""Turn what a reader yields into normalised records."""

import polars as pl
import polars_hash as plh

from .copyright_lines import HINT, without_copyright_lines
from .markup.rewriting import once_each
from .text import clean

SHORTEST_IDENTIFYING_TEXT = 100
SIGNS = bytes(byte for byte in range(128) if not chr(byte).isalnum())
LIST_FIELDS = ("authors", "categories", "keywords", "review_scores")


def stable_hash(text: pl.Expr) -> pl.Expr:
    """A 64-bit hash that may be stored: unlike Polars' own, it is the same in every release."""
    return plh.concat_str(text).nchash.xxh3_64()


def normalise(batch: pl.DataFrame) -> pl.DataFrame:
    """Clean the text fields, and add the keys by which texts are stored and compared."""
    cleaned = batch.with_columns(
        once_each(batch[name], clean) for name in ("title", "abstract", "comment", "venue")
    )
    text = cleaned["abstract"].fill_null(cleaned["title"])
    return cleaned.with_columns(
        *(pl.when(pl.col(name).list.len() > 0).then(name) for name in LIST_FIELDS),
        abstract_hash=stable_hash(pl.col("abstract")),
        text_key=stable_hash(pl.lit(once_each(text, letters_and_digits))),
        body_key=_body_keys(cleaned["abstract"]),
        text_length=text.str.len_chars().cast(pl.Int32),
    )


def _body_keys(abstracts: pl.Series) -> pl.Series:
    keys = pl.repeat(None, len(abstracts), dtype=pl.UInt64, eager=True)
    rows = abstracts.str.contains(HINT).arg_true()
    if rows.is_empty():
        return keys
    bodies = without_copyright_lines(abstracts[rows])
    is_body = (bodies != abstracts[rows]) & (bodies.str.len_chars() >= SHORTEST_IDENTIFYING_TEXT)
    hashes = pl.select(stable_hash(pl.lit(letters_and_digits(bodies.filter(is_body)))))
    return keys.scatter(rows.filter(is_body), hashes.to_series())


def letters_and_digits(texts: pl.Series) -> pl.Series:
    """What is left of a text without its case, spacing and mark-up."""
    is_ascii = texts.str.len_bytes() == texts.str.len_chars()
    others = (~is_ascii).arg_true()
    # Deleting bytes is three times as fast as a pattern, and most texts are ASCII.
    plain = [each and each.translate(None, SIGNS) for each in texts.cast(pl.Binary).to_list()]
    standard = texts[others].str.replace_all(" ", "", literal=True).str.normalize("NFKC")
    return (
        pl.Series(texts.name, plain, pl.Binary)
        .cast(pl.String)
        .str.to_lowercase()
        .scatter(others, standard.str.to_lowercase().str.replace_all(r"[^\pL\pN]+", ""))
    )
