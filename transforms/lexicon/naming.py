"""Name a topic by the key phrases that are both common in it and rare outside it."""

import re
from collections.abc import Sequence

import polars as pl

from .clustering import Weights
from .terms import postings
from .words import Words

PHRASES_PER_TOPIC = 8
CANDIDATES_PER_TOPIC = 40
# "Video generation" names a topic better than "video" does.
SINGLE_WORD_WEIGHT = 0.5


def topic_phrases(
    labels: pl.DataFrame, phrases: pl.DataFrame, centres: Sequence[Weights]
) -> dict[int, list[str]]:
    """Each label's phrases, the best first, from (doc_id, label) and (doc_id, phrase).

    A label is the place of its centre. Papers with any other label only serve as contrast.
    """
    papers = pl.col("papers")
    worth = pl.when(pl.col("phrase").str.contains("[ -]")).then(1).otherwise(SINGLE_WORD_WEIGHT)
    candidates = (
        phrases.join(labels, on="doc_id")
        .group_by("label", "phrase")
        .agg(papers=pl.len())
        .with_columns(score=papers * (papers / papers.sum().over("phrase")) * worth)
        .filter(pl.col("score").rank("min", descending=True).over("label") <= CANDIDATES_PER_TOPIC)
    )
    ranked = (
        # In a small corpus few phrases recur, and centrality settles the ties.
        _with_centrality(candidates, centres)
        .sort(-pl.col("score"), -pl.col("centrality"), "phrase")
        .group_by("label")
        .agg(pl.col("phrase").head(CANDIDATES_PER_TOPIC))
    )
    return {label: _without_repeats(best) for label, best in ranked.rows()}


def _with_centrality(candidates: pl.DataFrame, centres: Sequence[Weights]) -> pl.DataFrame:
    """Add the cosine of each phrase's terms and its topic's centre."""
    weights = pl.DataFrame(
        [(label, *each) for label, centre in enumerate(centres) for each in centre.items()],
        {"label": pl.Int64, "term_id": pl.Int64, "weight": pl.Float64},
        orient="row",
    )
    as_documents = candidates.with_row_index("doc_id").with_columns(title=None, abstract="phrase")
    return (
        postings(Words.of(as_documents))
        .join(as_documents, on="doc_id")
        .join(weights, on=["label", "term_id"], how="left")
        .group_by("label", "phrase", "score")
        .agg(centrality=(pl.col("weight").sum() / pl.len().sqrt()).round(6))
    )


def _without_repeats(candidates: list[str]) -> list[str]:
    kept: list[str] = []
    for candidate in candidates:
        long_forms = (each for each in candidates if _abbreviates(candidate, each))
        phrase = next(long_forms, candidate)
        words = _words(phrase)
        if not any(words <= _words(other) or _words(other) <= words for other in kept):
            kept.append(phrase)
        if len(kept) == PHRASES_PER_TOPIC:
            break
    return kept


def _words(phrase: str) -> set[str]:
    return set(re.split("[ -]", phrase))


def _abbreviates(short: str, long: str) -> bool:
    """Whether the long phrase gives the short one its letters, among them all of its initials."""
    words = re.findall("[^ -]+", long)
    if len(words) < 2 or len(short) > len(words) + 2 or short in words or short[0] != long[0]:
        return False
    pieces = (re.escape(word[0]) + "".join(f"{re.escape(c)}?" for c in word[1:]) for word in words)
    return bool(re.fullmatch("".join(pieces), short))
