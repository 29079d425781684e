"""The tasks that a paper may work on, each with the evidence that the model weighs."""

import polars as pl

from .found import find_phrases
from .occurrences import cue_names, find_wordings, in_context
from .subjects import LEAST_CHANCE, likely_tasks
from .taxonomy import DATA, name_terms, taxonomy

PAIR = ["doc_id", "task_id"]
WORDINGS_FILE = DATA / "wordings.parquet"
# A task that the text does not name must be about this likely.
UNNAMED_CHANCE = 0.02


def find_candidates(
    papers: pl.DataFrame,
    sentences: pl.DataFrame,
    postings: pl.DataFrame,
    vectors: pl.DataFrame,
    key_phrases: pl.DataFrame,
) -> pl.DataFrame:
    """A row for each document and task, from its wordings, its vector and its key phrases."""
    phrases = find_phrases(papers, key_phrases)
    wordings = find_wordings(papers.select("doc_id", text="abstract")).join(
        pl.read_parquet(WORDINGS_FILE), on="wording", how="left"
    )
    spelt = phrases.drop_nulls("char_start").select(*PAIR, "char_start", "char_end")
    places = pl.concat([wordings, spelt.with_columns(is_inside=False)], how="diagonal")
    named = _summed_up(in_context(places, papers, sentences))
    titled = (
        find_wordings(papers.select("doc_id", text="title"))
        .group_by(PAIR)
        .agg(in_title=~pl.col("is_inside").all())
    )
    likely = likely_tasks(vectors)
    sources = (named, titled, phrases, likely.filter(pl.col("chance") > UNNAMED_CHANCE))
    pairs = pl.concat(each.select(PAIR) for each in sources).unique()
    parents = taxonomy().select("task_id", "parent_id")
    return _with_kin(
        pairs.join(_scattered_words(pairs, postings), on=PAIR, how="left")
        .join(named, on=PAIR, how="left")
        .join(pl.concat([titled, phrases.select(titled.columns)]), on=PAIR, how="left")
        .join(likely, on=PAIR, how="left")
        .join(parents, on="task_id", how="left")
        .join(phrases.select(*PAIR, "task", "phrase_rank", "times"), on=PAIR, how="left")
        .join(papers.select("doc_id", has_title=pl.col("title").is_not_null()), on="doc_id")
    ).sort(PAIR)


def _summed_up(places: pl.DataFrame) -> pl.DataFrame:
    """The first place of each task, and what all of its places have."""
    is_free = ~pl.col("is_inside")
    return (
        places.sort("doc_id", "is_inside", "char_start")
        .group_by(PAIR)
        .agg(
            pl.col("char_start", "char_end", "position").first(),
            pl.col("is_name", *cue_names()).any(),
            pl.col("title_rate").max(),
            named_at=pl.col("char_start"),
            free_places=is_free.sum(),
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
    is_found = pl.col("task").is_not_null()
    is_named = (free > 0) & ~is_found
    log_chance = pl.when(~is_found).then((chance / LEAST_CHANCE).log1p())
    times = pl.coalesce("times", free)
    best = chance.max().over("doc_id")
    return candidates.select(
        *cue_names(),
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
        title_rate=pl.col("title_rate"),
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
        found_rank=pl.col("phrase_rank").log(),
        found_beside_best=best * is_found,
        found_in_title=pl.col("in_title") & is_found,
    ).select(pl.all().cast(pl.Float32).fill_nan(0).fill_null(0))
