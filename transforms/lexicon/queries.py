"""A saved search: a paper matches if it has every word, and every "quoted phrase" as written."""

import re
from collections.abc import Mapping

import polars as pl

from .terms import stem, terms_of_words
from .words import Words


def match_searches(
    searches: Mapping[str, list[str]], papers: pl.DataFrame, postings: pl.DataFrame
) -> dict[str, pl.DataFrame]:
    """The papers that match one of the queries of each saved topic."""
    members = [
        _matching(query, papers, postings).with_columns(topic_id=pl.lit(f"saved:{name}"))
        for name, queries in searches.items()
        for query in queries
    ]
    return {"saved_topic_members": pl.concat(members).unique().sort("doc_id")}


def _matching(query: str, papers: pl.DataFrame, postings: pl.DataFrame) -> pl.DataFrame:
    terms, phrases = required_terms(query), quoted_phrases(query)
    found = postings.join(terms, on="term_id", how="semi").group_by("doc_id").len()
    candidates = papers.join(found.filter(len=len(terms)), on="doc_id", how="semi")
    if phrases and not candidates.is_empty():
        return with_phrases(candidates, phrases)
    return candidates.select("doc_id")


def required_terms(query: str) -> pl.DataFrame:
    """The term_id of each word. A hyphen counts as a space."""
    vocabulary = _words_of(query.replace("-", " ")).vocabulary
    return terms_of_words(vocabulary).select("term_id").unique()


def quoted_phrases(query: str) -> list[str]:
    return re.findall(r'["“]([^"“”]*\w[^"“”]*)["”]', query)


def with_phrases(documents: pl.DataFrame, phrases: list[str]) -> pl.DataFrame:
    """The doc_id of the documents that have all of these phrases, in any inflection."""
    # Without the full stop that closes every field.
    wanted = [_stemmed(_words_of(phrase))["text"].item().removesuffix(". ") for phrase in phrases]
    has_each = [pl.col("text").str.contains(each, literal=True) for each in wanted]
    return _stemmed(Words.of(documents)).filter(has_each).select("doc_id")


def _words_of(text: str) -> Words:
    return Words.of(pl.DataFrame({"doc_id": 0, "title": None, "abstract": text}))


def _stemmed(words: Words) -> pl.DataFrame:
    """doc_id and its text as stems and punctuation, each between two spaces."""
    parts = words.vocabulary.select("word_id", part=pl.col("plain").str.extract_all("[^-]+"))
    parts = parts.explode("part").drop_nulls()
    stems = parts.with_columns(part=stem(parts["part"]))
    return (
        words.tokens.join(stems, on="word_id", maintain_order="left_right")
        .group_by("doc_id")
        .agg(text=" " + pl.col("part").str.join(" ") + " ")
    )
