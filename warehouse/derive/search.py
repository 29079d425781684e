"""Give the SQL macros the word lists that the index was made with."""

import polars as pl

from ...schema.lexicon import ENDINGS, STOP_WORDS
from ...transforms.lexicon.wordlists import endings, word_list
from ..draft import Draft


def update(draft: Draft) -> None:
    stop_words = pl.DataFrame({"word": word_list("stop_words")})
    for table, rows in ((STOP_WORDS, stop_words), (ENDINGS, endings())):
        if not draft.read(table).equals(rows):
            draft.replace(table, rows)
