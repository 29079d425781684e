"""The tasks that a paper may work on, each with the evidence that the model weighs."""

import polars as pl

from .billing import billing_odds
from .found import find_phrases
from .occurrences import find_wordings
from .subjects import LEAST_CHANCE, closeness, likely_tasks
from .taxonomy import in_ascii, name_terms, taxonomy

PAIR = ["doc_id", "task_id"]
LOWER_CASE = bytes(range(256)).lower()
# A task that the text does not name must be about this likely, and a phrase have these log-odds.
UNNAMED_CHANCE, PHRASE_BILLING = 0.01, -3


def find_candidates(
    papers: pl.DataFrame,
    sentences: pl.DataFrame,
    postings: pl.DataFrame,
    vectors: pl.DataFrame,
    key_phrases: pl.DataFrame,
) -> pl.DataFrame:
    """A row for each document and task, from its wordings, its vector and its phrases."""
    texts = lower_case(papers)
    phrases = find_phrases(texts, key_phrases)
    places = find_places(texts, phrases, key_phrases)
    firsts = first_places(places)
    billed = firsts.with_columns(billing_odds(firsts, texts)).group_by(PAIR).agg(pl.max("billing"))
    phrases = phrases.join(billed, on=PAIR, how="left").filter(
        (pl.col("billing") > PHRASE_BILLING) | pl.col("in_title")
    )
    places = pl.concat([places.drop_nulls("is_name"), places.join(phrases, on=PAIR, how="semi")])
    named = _summed_up(places, sentences)
    titled = (
        find_wordings(papers.select("doc_id", text="title"))
        .group_by(PAIR)
        .agg(in_title=~pl.col("is_inside").all())
    )
    likely = likely_tasks(vectors)
    sources = (named, titled, phrases, likely.filter(pl.col("chance") > UNNAMED_CHANCE))
    pairs = pl.concat(each.select(PAIR) for each in sources).unique()
    shipped = taxonomy().select("task_id", "parent_id", "name")
    candidates = (
        pairs.join(_scattered_words(pairs, postings), on=PAIR, how="left")
        .join(named, on=PAIR, how="left")
        .join(pl.concat([titled, phrases.select(titled.columns)]), on=PAIR, how="left")
        .join(likely, on=PAIR, how="left")
        .join(shipped, on="task_id", how="left")
        .join(billed, on=PAIR, how="left")
        .join(phrases.select(*PAIR, "times", "phrase_rank", "phrase"), on=PAIR, how="left")
        .join(texts.select("doc_id", has_title=pl.col("title") != ""), on="doc_id")
        .with_columns(name=pl.coalesce("name", "phrase"))
    )
    candidates = _with_kin(candidates).sort(PAIR)
    return candidates.with_columns(closeness=closeness(candidates.select("doc_id", "name"), vectors))


def lower_case(papers: pl.DataFrame) -> pl.DataFrame:
    """doc_id, title and abstract, in which an offset in bytes is one in characters."""
    return papers.select(
        "doc_id", **{name: in_ascii(pl.col(name), LOWER_CASE) for name in ("title", "abstract")}
    )


def find_places(texts: pl.DataFrame, phrases: pl.DataFrame, key_phrases: pl.DataFrame) -> pl.DataFrame:
    """Each place of a wording in an abstract, and the first of a phrase, which has no `is_name`."""
    key = ["doc_id", "phrase"]
    ranks = key_phrases.group_by(key).agg(phrase_rank=pl.min("rank"))
    wordings = (
        find_wordings(texts.select("doc_id", text="abstract"))
        .with_columns(phrase=pl.col("wording").str.to_lowercase())
        .join(ranks, on=key, how="left", maintain_order="left")
        .with_columns(times=pl.len().over(key))
    )
    spelt = phrases.drop_nulls("char_start").with_columns(is_inside=False)
    return pl.concat([wordings, spelt], how="diagonal_relaxed")


def first_places(places: pl.DataFrame) -> pl.DataFrame:
    free = places.filter(~pl.col("is_inside"))
    return free.unique(["doc_id", "phrase"], keep="first", maintain_order=True)


def _summed_up(places: pl.DataFrame, sentences: pl.DataFrame) -> pl.DataFrame:
    """The first place of each task, and what all of its places have."""
    starts = sentences.select("doc_id", "char_start", "position", "role").sort("doc_id", "position")
    return (
        places.sort("doc_id", "char_start")
        .join_asof(starts, on="char_start", by="doc_id", check_sortedness=False)
        .sort("is_inside", maintain_order=True)
        .group_by(PAIR)
        .agg(
            pl.col("char_start", "char_end", "position").first(),
            pl.col("is_name").any(),
            named_at=pl.col("char_start"),
            free_places=(~pl.col("is_inside")).sum(),
            in_objective=(pl.col("role") == "objective").any(),
            in_result=(pl.col("role") == "result").any(),
        )
    )


def _scattered_words(pairs: pl.DataFrame, postings: pl.DataFrame) -> pl.DataFrame:
    """How much of a task's name the text has in any order, as in "segments medical scans"."""
    terms, count = name_terms(), pl.col("frequency").fill_null(0).log1p()
    wanted, key = pairs.join(terms, on="task_id"), ["doc_id", "term_id"]
    return (
        wanted.join(postings.join(wanted, on=key, how="semi"), on=key, how="left")
        .with_columns(count=count)
        .group_by(PAIR)
        .agg(
            word_share=(pl.col("count") > 0).mean(),
            rarest_word=pl.min("count"),
            mean_word=pl.mean("count"),
            name_length=pl.len(),
        )
    )


def _with_kin(candidates: pl.DataFrame) -> pl.DataFrame:
    """Add what speaks for each task's parent, for its children and for its siblings."""
    own = candidates.select(*PAIR, "parent_id", "chance", places=pl.col("free_places").fill_null(0))
    above = own.select("doc_id", parent_id="task_id", chance_above="chance", places_above="places")
    sums = (
        own.drop_nulls("parent_id").group_by("doc_id", "parent_id").agg(pl.sum("chance", "places"))
    )
    below = sums.select("doc_id", task_id="parent_id", chance_below="chance", places_below="places")
    return (
        candidates.join(above, on=["doc_id", "parent_id"], how="left")
        .join(below, on=PAIR, how="left")
        .join(
            sums.select("doc_id", "parent_id", chance_beside="chance"),
            on=["doc_id", "parent_id"],
            how="left",
        )
    )


def features(candidates: pl.DataFrame) -> pl.DataFrame:
    """A number for each piece of evidence, and 0 where it is absent."""
    free, chance = pl.col("free_places").fill_null(0), pl.col("chance").fill_null(0)
    is_found = pl.col("phrase").is_not_null()
    is_named = (free > 0) & ~is_found
    log_chance = pl.when(~is_found).then((chance / LEAST_CHANCE).log1p())
    times = pl.coalesce("times", free)
    best = chance.max().over("doc_id")
    return candidates.select(
        *("is_name", "in_objective", "in_result", "in_title", "chance"),
        *("word_share", "rarest_word", "mean_word"),
        is_one_word=pl.col("name_length") == 1,
        unnamed_rarest_word=pl.col("rarest_word") * ~is_named,
        is_found=is_found,
        is_named=is_named,
        is_only_inside=pl.col("free_places") == 0,
        is_not_in_title=pl.col("has_title") & ~pl.col("in_title").fill_null(False),
        times=times.log1p(),
        in_first_sentence=pl.col("position") == 1,
        lateness=pl.col("position").log(),
        billing=(pl.col("billing") + 2) * ~is_found,
        found_billing=(pl.col("billing") + 2) * is_found,
        billing_share=pl.col("billing").exp() / (0.1 + pl.col("billing").exp().sum().over("doc_id")),
        log_chance=log_chance,
        named_log_chance=log_chance * is_named,
        share_of_best=chance / best,
        chance_below=pl.col("chance_below").sqrt(),
        chance_above=pl.col("chance_above").sqrt(),
        chance_beside=(pl.col("chance_beside") - chance).sqrt(),
        places_below=pl.col("places_below").log1p(),
        places_above=pl.col("places_above").log1p(),
        is_narrow=pl.col("parent_id").is_not_null(),
        rivals_named=is_named.sum().over("doc_id").log1p(),
        share_of_times=times / times.sum().over("doc_id"),
        found_rank=pl.col("phrase_rank").log() * is_found,
        closeness=pl.col("closeness") * ~is_found,
        found_closeness=pl.col("closeness") * is_found,
        found_beside_best=best * is_found,
        found_in_title=pl.col("in_title") & is_found,
    ).select(pl.all().cast(pl.Float32).fill_nan(0).fill_null(0))
