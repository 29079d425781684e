"""Rules for what a sentence makes plain, but too few labelled papers show for a model to learn."""

import numpy as np
import polars as pl

from ...arrays import Indices, latest
from .candidates import NumberCandidates
from .metrics import LONGEST_PHRASE
from .tokens import code, is_tagged


def complete(candidates: NumberCandidates, claims: pl.DataFrame) -> pl.DataFrame:
    """Fill in the `metric` and `dataset` of the candidates' rows from the words round them."""
    claims = claims.with_columns(metric=_metrics_in_order(candidates, claims))
    claims = claims.with_columns(metric=_shared_metrics(candidates, claims))
    datasets = _dataset_before(candidates), "dataset", _dataset_in_metric(candidates, claims)
    return claims.with_columns(dataset=pl.coalesce(datasets))


def _metrics_in_order(candidates: NumberCandidates, claims: pl.DataFrame) -> pl.Series:
    """In "an AUC of 91 and an F1 of 80, ahead by 2 and 3", the gains repeat the scores' metrics."""
    skeleton, token = candidates.skeleton, candidates.token
    rows = claims.select("metric", "kind").with_columns(
        sentence=candidates.tokens.sentence[token],
        size=skeleton.list_size[token],
        place=skeleton.place[token],
        chunk=skeleton.chunk[token],
        has_own=candidates.attributes["own_metric"],
    )
    metric, size = pl.col("metric"), pl.col("size")
    is_score = pl.col("kind") == "score"
    scores = (
        rows.filter(is_score)
        .group_by("sentence")
        .agg(metrics=metric, last_chunk=pl.col("chunk").max())
        .filter(pl.col("metrics").list.drop_nulls().list.n_unique() == pl.col("metrics").list.len())
    )
    repeats = (
        ~is_score
        & ~pl.col("has_own")
        & (size > 1)
        & (size == pl.col("metrics").list.len())
        & (pl.col("chunk") > pl.col("last_chunk"))
        & (metric.is_null() | pl.col("metrics").list.contains(metric))
    )
    repeated = pl.col("metrics").list.get("place", null_on_oob=True)
    rows = rows.join(scores, on="sentence", how="left", maintain_order="left")
    return rows.select(pl.when(repeats).then(repeated).otherwise(metric)).to_series()


def _shared_metrics(candidates: NumberCandidates, claims: pl.DataFrame) -> pl.Series:
    """A metric that is written once for two numbers."""
    tokens, skeleton, about = candidates.tokens, candidates.skeleton, candidates.attributes
    chunk = skeleton.chunk[candidates.token]
    next_one, third, fourth = skeleton.near(chunk, [1, 3, 4]).T

    def phrase(at: Indices) -> pl.Series:
        return tokens.text(skeleton.first[at], skeleton.last[at])

    def is_followed_by(*tags: str) -> pl.Series:
        codes = [code(tag) for tag in tags]
        return pl.Series((about["chunks+"][:, : len(tags)] == codes).all(axis=1))

    # "0.9 vs. 0.6 AUC"
    is_contrasted = is_followed_by("versus", "number", "metric")
    # "71% image and 64% text accuracy"
    head = phrase(fourth).str.extract(r"^\S+ (.+)$")
    is_elided = is_followed_by("word", "and", "number", "metric") & head.is_not_null()
    metric = (
        pl.when(is_contrasted)
        .then(phrase(third))
        .when(is_elided)
        .then(phrase(next_one) + " " + head)
        .otherwise("metric")
    )
    # "5% in accuracy on A and 2% on B", or "accuracy on A (91%) and B (88%)"
    numbers, sentence = skeleton.count("number")[chunk], tokens.sentence[candidates.token]
    is_next = (numbers == np.roll(numbers, 1) + 1) & (sentence == np.roll(sentence, 1))
    is_in_series = about["follows"] & is_tagged(about["chunk-1"], "and", "comma")
    is_labelled = about["before_bracket"] == code("dataset")
    is_next &= ~about["own_metric"] & (is_in_series | (is_labelled & np.roll(is_labelled, 1)))
    is_alike = pl.Series(is_next) & (pl.col("kind") == pl.col("kind").shift()).fill_null(False)
    rows = claims.select(metric=metric, run=(~is_alike).cum_sum())
    return rows.select(pl.col("metric").forward_fill().over("run")).to_series()


def _dataset_before(candidates: NumberCandidates) -> pl.Series:
    """The A of "leads on A with 79%", whatever later clauses name."""
    skeleton, about = candidates.skeleton, candidates.attributes
    name = skeleton.first[skeleton.near(skeleton.chunk[candidates.token], [-2])[:, 0]]
    is_tied = (about["chunk-3"] == code("on")) & is_tagged(about["chunk-1"], "with", "at")
    is_tied &= candidates.tokens.has_tag("dataset")[name] & (skeleton.list_size[name] == 1)
    return _names(candidates, name).set(pl.Series(~is_tied), None)


def _dataset_in_metric(candidates: NumberCandidates, claims: pl.DataFrame) -> pl.Series:
    """The data set that opens a number's metric, as in "raises SumBench accuracy to 81"."""
    tokens, skeleton, token = candidates.tokens, candidates.skeleton, candidates.token
    name = latest(tokens.has_tag("dataset", "edge"))[token]
    is_single = tokens.has_tag("dataset")[name] & (skeleton.list_size[name] == 1)
    numbers = skeleton.count("number")
    # "From 70 to 81" is one chunk, so any other number in between has the name for itself.
    is_nearest = numbers[skeleton.chunk[token]] - numbers[skeleton.chunk[name]] == 1
    rows = claims.select("metric").with_columns(
        rest=tokens.text(name + 1, np.minimum(name + LONGEST_PHRASE, token))
    )
    opens = pl.col("rest").str.starts_with(pl.col("metric")) & pl.Series(is_single & is_nearest)
    return rows.select(pl.when(opens).then(_names(candidates, name))).to_series()


def _names(candidates: NumberCandidates, token: Indices) -> pl.Series:
    use = pl.Series(candidates.tokens.use[token])
    return candidates.tokens.uses["name"].gather(use.set(use < 0, None))
