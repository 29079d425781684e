"""Split documents into words, once for the index, the key phrases and the fingerprints."""

from dataclasses import dataclass
from typing import Self

import polars as pl

from ..splitting import split_within_words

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
                plain=_without_case_and_accents(pl.col("written")),
            ),
        )


def _without_case_and_accents(word: pl.Expr) -> pl.Expr:
    bare = word.str.normalize("NFD").str.replace_all(r"\p{M}", "").str.normalize("NFC")
    return bare.str.to_lowercase().str.replace_all("ς", "σ")
