"""Which papers a query matches, how well, and why."""

import logging
import re
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ...home.errors import PaperhouseError
from ...transforms.arrays import Flags, Floats
from ...warehouse.encoded_queries import encode_query
from ..excerpts import QueryWords
from ..snapshots import Row, Snapshot
from .index import best, blend, has_encoder, query_vector
from .selections import by_author, called, selected

# As in `core.search`.
EXACT_BONUS, LEAST_CLOSENESS = 10, 0.3
MOST_TERMS_OF_A_SHORT_QUERY, MOST_WORDS_OF_A_NAME = 3, 5
NEARLY_THE_BEST, BEST_OF_A_LONG_QUERY = 0.8, 200
MAY_BE_AN_ID = re.compile(r"(?:(?:arxiv|doi): )?(?=\S*\d)\S+|p[a-f]+", re.IGNORECASE)
IDENTIFIER = re.compile(r"\b\d{4}\.\d{4,5}(?!\d)|\b10\.\d{4,9}/")
# The first that holds is a paper's reason.
REASONS = ("name", "author", "words", "full text", "meaning", "some words")


@dataclass(frozen=True)
class Matches:
    """`is_close` are the matches worth counting, sorting by date and exporting.

    `passages` has the best one of each document whose PDF matches.
    """

    score: NDArray[np.float32]
    reason: NDArray[np.int8]
    is_close: Flags
    passages: dict[int, Row]

    @property
    def is_match(self) -> Flags:
        return self.reason >= 0

    def explain(self, doc: int) -> Row:
        passage = self.passages.get(doc)
        return {
            "score": round(float(self.score[doc]), 4),
            "reason": REASONS[self.reason[doc]],
            "passage": passage and {name: passage[name] for name in ("page", "section", "text")},
        }


def match(data: Snapshot, query: str, in_full_text: bool) -> Matches:
    [asked] = data.rows("query", q=query)
    terms = dict(asked["terms"])
    encoded = _encoded(data, query)
    vector = np.array(encoded, np.float32) if encoded else query_vector(data, terms)
    scores = blend(data, terms, vector, encoded is not None)

    is_named, is_allowed = called(data, asked["name"]), scores.is_scored
    if MAY_BE_AN_ID.fullmatch(query):
        is_named = is_named | selected(data, "reference", reference=query)
        # Papers about arXiv are no answer to a link.
        is_allowed = is_allowed & (not IDENTIFIER.search(query))
    if asked["has_phrase"]:
        is_allowed = is_allowed & selected(data, "phrases", phrases=query)
    has_all_words = is_allowed & (scores.terms_found == len(terms))
    has_all_words &= bool(terms) or asked["has_phrase"]
    is_authors = _by_named_author(data, query, has_all_words)
    rows = data.rows("best_passages", q=query) if in_full_text else []
    passages, bonus = {row["doc_id"]: row for row in rows}, np.zeros_like(scores.score)
    bonus[list(passages)] = [row["bonus"] for row in rows]
    holds = [
        is_named,
        is_authors,
        has_all_words,
        bonus > 0,
        is_allowed & (scores.closeness >= LEAST_CLOSENESS),
        is_allowed & (scores.terms_found > 0),
    ]
    reason = np.select(holds, list(range(len(REASONS))), -1).astype(np.int8)
    score = scores.score + bonus + EXACT_BONUS * (is_named | is_authors)

    is_close, words = is_named | is_authors | has_all_words, QueryWords.of(query)
    is_close[[row["doc_id"] for row in rows if not words.missing(row["text"])]] = True
    is_close |= _near_enough(score, reason >= 0, is_close, len(terms))
    return Matches(score.astype(np.float32), reason, is_close, passages)


def _near_enough(score: Floats, is_match: Flags, is_sure: Flags, terms: int) -> Flags:
    """A few words name a subject, and the papers with them all set the bar. More describe one."""
    if terms <= MOST_TERMS_OF_A_SHORT_QUERY and is_sure.any():
        is_high: Flags = score >= NEARLY_THE_BEST * score[is_sure].max()
        return is_match & is_high
    is_best = np.zeros_like(is_match)
    is_best[best(BEST_OF_A_LONG_QUERY, is_match, score)] = True
    return is_best


def _by_named_author(data: Snapshot, query: str, has_all_words: Flags) -> Flags:
    """Many surnames are words too, so one alone is an author only where no text has it."""
    words = len(query.split())
    if words > MOST_WORDS_OF_A_NAME or (words == 1 and has_all_words.any()):
        return np.zeros_like(has_all_words)
    return by_author(data, query)


def _encoded(data: Snapshot, query: str) -> list[float] | None:
    if not has_encoder(data):
        return None
    try:
        with data.cursor() as db:
            return encode_query(db, data.home, query)
    except PaperhouseError as error:
        logging.getLogger(__name__).warning("%s Searching with the word vectors instead.", error)
        return None
