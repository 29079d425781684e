"""Name a topic by the key phrases that are both common in it and rare outside it."""

import re

import polars as pl

PHRASES_PER_TOPIC = 8
CANDIDATES_PER_TOPIC = 40
# "Video generation" names a topic better than "video" does.
SINGLE_WORD_WEIGHT = 0.5


def topic_phrases(labels: pl.DataFrame, phrases: pl.DataFrame) -> dict[int, list[str]]:
    """Each label's phrases, the best first, from (doc_id, label) and (doc_id, rank, phrase)."""
    papers = pl.col("papers")
    worth = pl.when(pl.col("phrase").str.contains("[ -]")).then(1).otherwise(SINGLE_WORD_WEIGHT)
    score = papers * (papers / papers.sum().over("phrase")) * worth
    ranked = (
        phrases.join(labels, on="doc_id")
        .group_by("label", "phrase")
        .agg(pl.col("rank").sum(), papers=pl.len())
        .sort(-score, "rank", "phrase")
        .group_by("label")
        .agg(pl.col("phrase").head(CANDIDATES_PER_TOPIC))
    )
    return {label: _without_repeats(candidates) for label, candidates in ranked.rows()}


def _without_repeats(candidates: list[str]) -> list[str]:
    kept: list[str] = []
    for candidate in candidates:
        long_forms = (each for each in candidates if _abbreviates(candidate, each))
        phrase = next(long_forms, candidate)
        words = _words(phrase)
        if not any(words <= _words(other) or _words(other) <= words for other in kept):
            kept.append(phrase)
    return kept[:PHRASES_PER_TOPIC]


def _words(phrase: str) -> set[str]:
    return set(re.split("[ -]", phrase))


def _abbreviates(short: str, long: str) -> bool:
    """Whether the long phrase gives the short one its letters, among them all of its initials."""
    words = re.findall("[^ -]+", long)
    if len(words) < 2 or len(short) > len(words) + 2 or short in words:
        return False
    pieces = (re.escape(word[0]) + "".join(f"{re.escape(c)}?" for c in word[1:]) for word in words)
    return bool(re.fullmatch("".join(pieces), short))
