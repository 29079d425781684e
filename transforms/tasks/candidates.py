"""The tasks that a paper may work on, each with the evidence that the model weighs."""

import polars as pl

from .billing import billing_odds
from .places import find_places, lower_case
from .subjects import LEAST_CHANCE, likely_tasks, papers_learnt_from
from .taxonomy import name_terms, taxonomy

PAIR = ["doc_id", "task_id"]
MANY_PAPERS = 40
# A task that the text does not name must be this likely, and a phrase have these log-odds.
UNNAMED_CHANCE, PHRASE_BILLING = 0.04, -3


def find_candidates(
    papers: pl.DataFrame, postings: pl.DataFrame, vectors: pl.DataFrame, key_phrases: pl.DataFrame
) -> pl.DataFrame:
    """A row for each document and task, from its wordings, its vector and its phrases."""
    texts = lower_case(papers)
    places = find_places(texts, key_phrases)
    named = _summed_up(places.with_columns(billing_odds(places, texts)))
    likely = likely_tasks(vectors)
    guesses = likely.filter(pl.col("chance") > UNNAMED_CHANCE).select(PAIR)
    found, shipped = named.filter("is_found"), named.filter(~pl.col("is_found"))
    shipped = (
        shipped.join(guesses, on=PAIR, how="full", coalesce=True)
        .join(likely, on=PAIR, how="left")
        .join(taxonomy().select("task_id", "parent_id", "name"), on="task_id")
        .join(papers_learnt_from(), on="task_id", how="left")
    )
    # In a far field the nearest task is a rare one, and wrong: peptide design for a trial of GLP-1.
    shipped = shipped.join(
        _scattered_words(shipped.select(PAIR), postings), on=PAIR, how="left"
    ).filter(
        pl.col("phrase").is_not_null()
        | (pl.col("word_share") == 1)
        | (pl.col("papers") >= MANY_PAPERS)
    )
    return (
        pl.concat([shipped, _best_phrases(found).with_columns(name="phrase")], how="diagonal")
        .join(texts.select("doc_id", has_title=pl.col("title") != ""), on="doc_id")
        .with_columns(pl.col("is_found").fill_null(False))
        .sort(PAIR)
    )


def _summed_up(places: pl.DataFrame) -> pl.DataFrame:
    """The first free place of each task, and what all of its places have."""
    is_free = ~pl.col("is_inside")
    return (
        places.sort("is_inside", "char_start", nulls_last=True, maintain_order=True)
        .with_columns(pl.when(is_free).then(pl.col("times", "billing", "in_title", "is_name")))
        .group_by(PAIR)
        .agg(
            pl.col("char_start", "char_end", "phrase", "phrase_rank", "is_found").first(),
            pl.col("is_name", "in_title").any(),
            pl.sum("times"),
            pl.max("billing"),
        )
    )


def _best_phrases(found: pl.DataFrame) -> pl.DataFrame:
    """One of the phrases that end alike, as "crater detection" and "lunar crater detection" do.

    A phrase that recurs only as the end of a longer one is a fragment.
    """
    length = pl.col("phrase").str.len_bytes()
    alike = ["doc_id", "ending"]
    return (
        found.filter((pl.col("billing") > PHRASE_BILLING) | pl.col("in_title"))
        .with_columns(ending=pl.col("phrase").str.extract(r"\S+ \S+$", 0))
        .filter((pl.col("times") < 2) | (length == length.max().over(*alike, "times")))
        .sort("in_title", "billing", "phrase", descending=True, nulls_last=True)
        .unique(alike, keep="first")
    )


def _scattered_words(pairs: pl.DataFrame, postings: pl.DataFrame) -> pl.DataFrame:
    """How much of a task's name the text has in any order, as in "segments medical scans"."""
    # A term_id is a hash of 60 bits, so the sum is a key too, and quicker to look up than the pair.
    use = (pl.col("term_id") + pl.col("doc_id")).alias("use")
    wanted = pairs.join(name_terms(), on="task_id").with_columns(use)
    used = postings.select(use, "frequency").filter(pl.col("use").is_in(wanted["use"].implode()))
    return (
        wanted.join(used, on="use", how="left")
        .with_columns(count=pl.col("frequency").fill_null(0).log1p())
        .with_columns(is_used=pl.col("count") > 0)
        .group_by(PAIR)
        .agg(
            word_share=pl.mean("is_used"),
            rarest_word=pl.min("count"),
            mean_word=pl.mean("count"),
            name_length=pl.len(),
        )
    )


def features(candidates: pl.DataFrame) -> pl.DataFrame:
    """A number for each piece of evidence, and 0 where it is absent."""
    times, chance = pl.col("times").fill_null(0), pl.col("chance").fill_null(0)
    is_found, billing = pl.col("is_found"), pl.col("billing") - PHRASE_BILLING
    is_named = (times > 0) & ~is_found
    is_unnamed, fame = pl.col("phrase").is_null(), pl.col("papers").log1p() / 3
    log_chance = (chance / LEAST_CHANCE).log1p()
    best = chance.max().over("doc_id")
    heads = taxonomy()["name"].str.extract(r"\S+$", 0).value_counts()
    return candidates.select(
        *("is_name", "in_title", "chance", "word_share", "rarest_word", "mean_word", "is_found"),
        is_named=is_named,
        is_one_word=pl.col("name_length") == 1,
        unnamed_rarest_word=pl.col("rarest_word") * ~is_named,
        is_only_inside=(times == 0) & pl.col("char_start").is_not_null(),
        is_not_in_title=pl.col("has_title") & ~pl.col("in_title").fill_null(False),
        times=times.log1p(),
        lateness=(pl.col("char_start") / 200).log1p(),
        billing=billing * ~is_found,
        billing_share=billing.exp() / (1 + billing.exp().sum().over("doc_id")),
        log_chance=log_chance,
        named_log_chance=log_chance * is_named,
        share_of_best=chance / best,
        is_unnamed=is_unnamed,
        fame=fame,
        unnamed_fame=fame * is_unnamed,
        is_broad=pl.col("task_id").is_in(taxonomy()["parent_id"].implode()),
        found_length=pl.col("name").str.count_matches("[ -]") * is_found,
        main_votes=3 * pl.col("main_votes").sqrt(),
        side_votes=3 * pl.col("side_votes").sqrt(),
        shipped_beside_best=best * ~is_found,
        unnamed_beside_billed=is_unnamed * billing.max().over("doc_id") / 4,
        words_used=pl.col("name_length") * pl.col("word_share"),
        unnamed_with_all_words=is_unnamed & (pl.col("word_share") == 1),
        is_narrow=pl.col("parent_id").is_not_null(),
        rivals_named=is_named.sum().over("doc_id").log1p(),
        share_of_times=times / times.sum().over("doc_id"),
        found_billing=billing * is_found,
        found_rank=pl.col("phrase_rank").fill_null(12).log() * is_found,
        found_head=pl.col("name").str.extract(r"\S+$", 0).replace_strict(*heads, default=0).log1p()
        * is_found,
        found_beside_best=best * is_found,
        found_in_title=pl.col("in_title") & is_found,
    ).select(pl.all().cast(pl.Float32).fill_nan(0).fill_null(0))
