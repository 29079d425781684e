"""Split documents into words, once for the index, the key phrases and the fingerprints."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import polars as pl

from ..arrays import count_before, expand_ranges
from ..markup.rewriting import where
from ..splitting import split_within_words
from ..text import NOT_ASCII

# sql/macros/query_terms.sql splits a query by the same pattern. Chinese and Japanese have no
# spaces, so each of their characters is a word.
IDEOGRAPHS = r"\p{Han}\p{Hiragana}\p{Katakana}"
LETTER = rf"[^\p{{P}}\p{{S}}\p{{Z}}\p{{C}}{IDEOGRAPHS}]"
URL = r"https?://\S+"
WORD = rf"{URL}|{LETTER}+(?:-{LETTER}+|\.[0-9]{LETTER}*)*(?:\+\+|#)?|[{IDEOGRAPHS}]"
TOKEN = rf"{WORD}|[\p{{P}}\p{{S}}]"


@dataclass(frozen=True)
class Words:
    """Text as numbers, so that string work is done once for each distinct word.

    `tokens` has doc_id, is_title and word_id, in reading order. `vocabulary` has word_id, which
    is also the row number, `written`, `is_word` (not punctuation or a URL) and `plain`.
    """

    tokens: pl.DataFrame
    vocabulary: pl.DataFrame

    @classmethod
    def of(cls, documents: pl.DataFrame) -> Self:
        fields = pl.concat(
            documents.select("doc_id", is_title=pl.lit(name == "title"), text=pl.col(name))
            .cast({"text": pl.String})
            .drop_nulls("text")
            for name in ("title", "abstract")
        ).sort("doc_id", maintain_order=True)
        # The closing stop keeps a phrase from running on into the next field.
        split = split_within_words(fields["text"] + " .", TOKEN)
        vocabulary = split.spellings.to_frame("written")
        return cls(
            fields.drop("text")[split.row].with_columns(
                word_id=pl.Series(split.word, dtype=pl.UInt32)
            ),
            vocabulary.with_row_index("word_id").with_columns(
                is_word=~pl.col("written").str.contains(rf"^(?:{URL}|[\p{{P}}\p{{S}}])"),
                plain=where(split.spellings, NOT_ASCII, _without_accents)
                .str.to_lowercase()
                .str.replace_all("ς", "σ", literal=True),
            ),
        )


def spread(tokens: pl.DataFrame, of_words: pl.DataFrame) -> pl.DataFrame:
    """Join tokens to rows by word_id, in the order of both, with no hashing."""
    of_words = of_words.sort("word_id", maintain_order=True)
    word_ids = tokens["word_id"].to_numpy()
    counts = np.bincount(of_words["word_id"].to_numpy(), minlength=word_ids.max(initial=0) + 1)
    bounds = count_before(counts)
    token, row = expand_ranges(bounds.take(word_ids), bounds[1:].take(word_ids))
    return pl.DataFrame(
        {
            name: frame[name].to_numpy().take(places)
            for frame, places in ((tokens, token), (of_words, row))
            for name in frame.drop("word_id").columns
        }
    )


def _without_accents(words: pl.Series) -> pl.Series:
    return words.str.normalize("NFD").str.replace_all(r"\p{M}", "").str.normalize("NFC")
