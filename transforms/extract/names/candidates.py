"""Gather a paper's candidate spans into things: one for all spellings, short and long."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from .lists import is_listed, name_key, word_list
from .spans import propose_spans
from .tokens import Indices, Shape, Tokens, tokenise

# Tokens from a long form to its short form, as in `Long Form, or "LF"`.
MAX_GAP = 4
PLAIN_WORD = r"\b\pL\p{Ll}{3,}\b.* | .*\b\pL\p{Ll}{3,}\b|^\pL\p{Ll}+-"


@dataclass(frozen=True)
class Candidates:
    """`things` has a row per paper and possible name, `spans` a row per place where one stands.

    A span's `thing` is a row number of `things`. Its `first` and `last` tokens hold the name, and
    `left` and `right` also the long form beside it. Spans in one enumeration share a `series`.
    """

    tokens: Tokens
    spans: pl.DataFrame
    things: pl.DataFrame


def find_candidates(
    documents: pl.DataFrame,
    sentences: pl.DataFrame,
    acronyms: pl.DataFrame,
    vocabulary: pl.DataFrame,
) -> Candidates:
    """Every document must have some text in its abstract."""
    papers = documents.select(
        "doc_id", "abstract", pl.col("title").cast(pl.String), paper=pl.int_range(pl.len())
    )
    tokens = tokenise(papers, sentences, vocabulary)
    definitions = _place_definitions(papers, tokens, acronyms)
    spans = propose_spans(papers, tokens, definitions["first", "last"].to_numpy().T)
    spans = _without_plain_openings(_fold_long_forms(spans, tokens, definitions), tokens)
    spans = _place_in_series(spans, tokens).with_columns(
        thing=pl.struct("paper", "key").rank("dense").cast(pl.Int64) - 1
    )
    long_forms = definitions.unique(["paper", "key"], keep="first")["paper", "key", "long_form"]
    things = (
        spans.with_row_index("span")
        .sort("thing", "is_long_form", pl.col("name").str.ends_with("s"), "span")
        .group_by("thing", maintain_order=True)
        .agg(
            pl.col("paper", "key", "name", "first", "last").first(),
            first_span=pl.col("span").min(),
            uses=pl.len(),
        )
        .join(long_forms, on=["paper", "key"], how="left", maintain_order="left")
        .join(_clues(papers), on="paper", maintain_order="left")
        .with_columns(
            is_title=pl.col("title_key").eq_missing(pl.col("key")),
            is_linked=pl.col("links").str.contains(pl.col("key"), literal=True),
        )
        .drop("title_key", "links")
    )
    return Candidates(tokens, spans, things)


def _place_definitions(
    papers: pl.DataFrame, tokens: Tokens, acronyms: pl.DataFrame
) -> pl.DataFrame:
    """The tokens of each short form, and of the long form nearest to it."""
    near = (pl.col("char_start") - pl.col("long_form").str.len_chars() - 24).clip(0)
    ahead = pl.col("abstract").str.slice(near).str.split(pl.col("long_form"))
    found = (
        acronyms.join(papers, on="doc_id", maintain_order="left")
        # In "RoBERTa, mBERT" the letters fit, but a long form has plain words.
        .filter(ahead.list.len() > 1, pl.col("long_form").str.contains(PLAIN_WORD))
        .with_columns(long_start=near + ahead.list.first().str.len_chars())
    )
    paper = found["paper"].to_numpy()
    long_end = found["long_start"] + found["long_form"].str.len_chars()
    return found.select(
        "paper",
        "long_form",
        key=name_key(pl.col("short_form")),
        long_key=name_key(pl.col("long_form")),
    ).with_columns(
        first=tokens.at(paper, found["char_start"].to_numpy()),
        last=tokens.at(paper, found["char_end"].to_numpy() - 1),
        long_first=tokens.at(paper, found["long_start"].to_numpy()),
        long_last=tokens.at(paper, long_end.to_numpy() - 1),
    )


def _fold_long_forms(
    spans: pl.DataFrame, tokens: Tokens, definitions: pl.DataFrame
) -> pl.DataFrame:
    """Count a long form as its short form, and read the words round the pair as its context."""
    first, last = spans["first"].to_numpy(), spans["last"].to_numpy()
    long_first, long_last = definitions["long_first", "long_last"].to_numpy().T
    covered = _covered(len(tokens), long_first, long_last)
    is_whole = (
        spans.select(pl.struct("first", "last"))
        .to_series()
        .is_in(
            definitions.select(pl.struct(first="long_first", last="long_last"))
            .to_series()
            .implode()
        )
    )
    is_coined = (first == last) & (tokens.shape[first] == Shape.COINED)

    left = pl.min_horizontal("first", "long_first")
    right = pl.max_horizontal("last", "long_last")
    gap = pl.max_horizontal("first", "long_first") - pl.min_horizontal("last", "long_last")
    pairs = definitions.filter(gap <= MAX_GAP).select("first", "last", left=left, right=right)
    short_keys = definitions.unique(["paper", "long_key"], keep="first").select(
        "paper", key="long_key", short_key="key"
    )
    folded = (
        spans.with_columns(in_long_form=covered[first] | covered[last], may_stay=is_coined)
        .filter(
            ~is_whole,
            ~pl.col("in_long_form")
            | pl.col("may_stay")
            | is_listed(pl.col("key"), "datasets", "methods"),
        )
        .drop("may_stay")
        .join(
            pairs.unique(["first", "last"], keep="first"),
            on=["first", "last"],
            how="left",
            maintain_order="left",
        )
        .join(short_keys, on=["paper", "key"], how="left", maintain_order="left")
        .with_columns(
            key=pl.coalesce("short_key", "key"),
            is_long_form=pl.col("short_key").is_not_null(),
            is_defined=pl.col("left").is_not_null(),
            left=pl.coalesce("left", "first"),
            right=pl.coalesce("right", "last"),
        )
    )
    closes = np.append(tokens.is_one_of(")"), False)[folded["right"].to_numpy() + 1]
    return folded.with_columns(pl.col("right") + (pl.col("is_defined") & pl.Series(closes))).drop(
        "short_key"
    )


def _covered(length: int, first: Indices, last: Indices) -> np.ndarray:
    steps = np.bincount(first, minlength=length + 1) - np.bincount(last + 1, minlength=length + 1)
    return np.cumsum(steps) > 0


def _without_plain_openings(spans: pl.DataFrame, tokens: Tokens) -> pl.DataFrame:
    """Drop an ordinary word that has a capital only where it opens a sentence."""
    first = spans["first"].to_numpy()
    plain = tokens.opens_sentence & tokens.where(
        (pl.col("shape") == Shape.CAPITALISED) & (pl.col("plain_uses") > 0)
    )
    is_plain = pl.col("is_plain") & (pl.col("first") == pl.col("last"))
    return (
        spans.with_columns(is_plain=plain[first])
        .filter(~is_plain.all().over("paper", "key") | is_listed(pl.col("key"), "methods"))
        .drop("is_plain")
    )


def _place_in_series(spans: pl.DataFrame, tokens: Tokens) -> pl.DataFrame:
    """Find the words on either side of the whole of "A, B (+3%) and C"."""
    is_class = tokens.where(pl.col("text").str.contains(r"\p{Lu}s$"))
    is_opener = tokens.opens_sentence & (tokens.shape == Shape.CAPITALISED)
    inside = (tokens.shape >= Shape.NUMBER) & ~is_class & ~is_opener
    inside |= tokens.is_one_of(*word_list("separators"))
    inside |= _covered(len(tokens), *spans.filter("is_defined")["left", "right"].to_numpy().T)[
        : len(tokens)
    ]
    breaks = np.concatenate([[-1], np.flatnonzero(~inside), [len(tokens)]])
    before = breaks[np.searchsorted(breaks, spans["left"].to_numpy()) - 1]
    after = breaks[np.searchsorted(breaks, spans["right"].to_numpy(), side="right")]
    sentence = tokens.sentence[spans["first"].to_numpy()]
    opening = np.flatnonzero(tokens.opens_sentence)[sentence]
    return spans.with_columns(
        series=np.maximum(before + 1, opening), series_end=after - 1, sentence=sentence
    )


def _clues(papers: pl.DataFrame) -> pl.DataFrame:
    """Where a paper shows its own name: before a title's colon, and in a link."""
    links = pl.col("abstract").str.extract_all(r"(?:https?://|github\.com/)\S+").list.join("")
    return papers.select(
        "paper",
        "doc_id",
        title_key=name_key(pl.col("title").str.extract(r"^(.{2,60}?)(?::| [-–—] )")),
        links=links.str.to_lowercase().str.replace_all(r"[^\pL\pN]", ""),
    )
