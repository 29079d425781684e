"""Which of a paper's own numbers are scores on a data set, by the sentence that states each."""

import polars as pl

from ...schema.boards import STATED_SCORES
from ..entities.metrics import name_metrics
from ..entities.spelling import name_key
from ..wordlists import one_of
from .owners import with_owners
from .settings import matches_in, paired_with_score, with_settings
from .vocabulary import caseless, vocabulary

DATASET, METRIC, NUMBER = "§", "¶", "#"
# Patterns see this many characters on either side of a number, as a pasted table is one sentence.
REACH = 600
# In percent; see `gaining` in the word lists.
LARGEST_GAIN = 10


def read_scores(claims: pl.DataFrame) -> pl.DataFrame:
    """From the rows of `derive/own_scores.sql`, those of `stated_scores`."""
    # The first of "image-level and pixel-level AUROC" is an AUROC too.
    is_level = pl.col("metric").str.contains(f"^{_pattern('level')}$")
    shared = pl.when(is_level).then(pl.col("evidence").str.extract(r"(AU-?R?O?C)"))
    scores = claims.with_columns(metric=pl.coalesce(shared, "metric"))
    scores = scores.with_columns(outline=_outline())
    scores = with_owners(with_settings(scores)).with_columns(
        is_lowered=_is_lowered(), levels=matches_in("outline", vocabulary("statements")["level"])
    )
    metrics = name_metrics(scores["metric"]).select(
        metric="wording",
        usual_metric="metric",
        is_rising=(pl.col("is_share") & ~pl.col("is_lower_better")) | pl.col("metric").is_null(),
    )
    scores = scores.join(metrics, on="metric", how="left", maintain_order="left")
    scores = scores.with_columns(pl.col("is_rising").fill_null(True))
    is_corrected = pl.col("is_corrected")
    return STATED_SCORES.conform(
        scores.with_columns(is_kept=is_corrected | (_is_score() & _is_on_dataset()))
        .with_columns(
            metric=pl.when(is_corrected).then("metric").otherwise(_metric()),
            dataset=pl.when(is_corrected).then("dataset").otherwise(_whole_dataset()),
        )
        .filter("is_kept")
    )


def _outline() -> pl.Expr:
    """The sentence with signs for the number, its data set and its metric."""
    evidence, start = pl.col("evidence"), pl.col("mark_start")
    signs = dict.fromkeys((DATASET, METRIC, NUMBER), " ")
    before = evidence.str.head(start).str.tail(REACH).str.replace_many(signs)
    after = evidence.str.slice(pl.col("mark_end"), REACH).str.replace_many(signs)
    outline = before + NUMBER + after.str.replace(r"^ ?(?:percent|points?)\b", "")
    # "Performance" names no metric, and tells of a share in "keeps 99% performance".
    metric = pl.col("metric").replace("performance", None)
    for name, sign in ((pl.col("dataset"), DATASET), (metric, METRIC)):
        outline = outline.str.split(name.fill_null(sign)).list.join(sign)
    return outline


def _pattern(subject: str) -> str:
    return caseless(vocabulary("statements")[subject])


def _says(subject: str) -> pl.Expr:
    return pl.col("outline").str.contains(_pattern(subject)).fill_null(False)


def _is_score() -> pl.Expr:
    metric, value = pl.col("metric"), pl.col("value")
    is_vague = metric.str.contains("^(?:performance|(?:average |overall )?scores?)$").fill_null(
        True
    )
    outline = pl.col("outline")
    worded = outline.str.replace_all(METRIC, metric.fill_null(""), literal=True)
    is_foreign = is_vague & worded.str.contains(one_of(vocabulary("statements")["foreign_metric"]))
    is_small_share = (pl.col("unit") == "percent") & (value < LARGEST_GAIN) & pl.col("is_rising")
    is_in_points = pl.col("evidence").str.slice(pl.col("mark_end"), 7) == " points"
    is_gain = is_small_share & (_says("gaining") | is_in_points) & ~_says("outcome")
    is_foreign |= pl.col("is_rising") & metric.is_not_null() & _says("measured")
    is_worded_as_one = metric.is_not_null() | _says("reaching")
    return is_worded_as_one & ~_says("relative") & ~_says("no_level") & ~is_foreign & ~is_gain


def _is_lowered() -> pl.Expr:
    """Whether the paper brought the number down, by its verbs or as in "from 9% to 4%"."""
    outline = pl.col("outline").str.replace_all(r"rang\w+ from", "")
    start = outline.str.extract(rf"(?:from |\()([\d.]+)%? ?(?:to|→|->) ?{NUMBER}")
    return _says("lowering") | (start.cast(pl.Float64, strict=False) > pl.col("value")).fill_null(
        False
    )


def _is_on_dataset() -> pl.Expr:
    """A data set that another sentence names must be the one that the paper tests on."""
    dataset, outline = pl.col("dataset"), pl.col("outline")
    abstract = pl.col("abstract").str.split(dataset).list.join(DATASET)
    uses = abstract.str.count_matches(DATASET, literal=True).clip(lower_bound=1)
    is_only_trained_on = abstract.str.count_matches(_pattern("training")) >= uses
    is_convention = dataset.is_in(vocabulary("statements")["conventions"]) & (uses == 1)
    is_convention &= outline.str.contains(f"\\ba {DATASET} {METRIC}")
    is_attached = outline.str.contains(f"{NUMBER}[^,;]* on (?:the )?{DATASET}(?:[^-]|$)")
    is_implied = pl.col("is_sole_dataset") & ~_says("elsewhere")
    is_implied &= pl.col("metric").is_not_null() | _says("scoring")
    is_implied &= ~abstract.str.contains(_pattern("sampling"))
    is_meant = (outline.str.contains(DATASET) | is_implied) & ~_is_on_another() & ~_says("narrowed")
    return is_meant & (is_attached | ~is_only_trained_on) & ~is_convention


def _is_on_another() -> pl.Expr:
    """In "on § it gains 3, and reaches 84% on POPE" the 84% is not on §."""
    words = vocabulary("statements")
    other = pl.coalesce(pl.col("outline").str.extract(each) for each in words["other_place"])
    is_model = pl.col("existing").list.join(" ").str.contains(other, literal=True)
    is_model |= other.str.contains(_pattern("no_place"))
    is_respelt = name_key(pl.col("dataset")).str.contains(name_key(other), literal=True)
    return (~is_model & ~is_respelt).fill_null(False)


def _whole_dataset() -> pl.Expr:
    """COCO-enhanced is not COCO, nor is ALFWorld Heat all of ALFWorld."""
    outline = pl.col("outline").str.replace_all(rf"{DATASET} \(\p{{Lu}}+\)|\({DATASET}\)", DATASET)
    ending = one_of(vocabulary("statements")["endings"])
    ending = rf"({ending})(?:[,;.]?(?: |$)|[()])"
    attached = outline.str.extract(rf"{NUMBER}[^,;{DATASET}]* on (?:the )?{DATASET}{ending}")
    first = outline.str.extract(DATASET + ending)
    is_always = outline.str.count_matches(DATASET) == outline.str.count_matches(
        DATASET + first, literal=True
    )
    suffix = pl.coalesce(attached, pl.when(is_always).then(first))
    is_same = suffix.str.contains(f"^[- :]+{_pattern('same_after')}$")
    is_same |= suffix.str.contains(pl.col("method"), literal=True).fill_null(False)
    return pl.col("dataset") + pl.when(~is_same).then(suffix.str.replace("~", " ")).fill_null("")


def _metric() -> pl.Expr:
    metric = pl.col("metric")
    is_of_one_try = pl.col("usual_metric").is_in(["accuracy", "success rate"]).fill_null(True)
    tries = pl.col("outline").str.extract(_pattern("tries"))
    is_defence = pl.col("is_lowered") | pl.col("abstract").str.contains(_pattern("defending"))
    return (
        pl.when(metric.str.contains("^FIDs?\\b") & _says("reconstruction"))
        .then(pl.lit("rFID"))
        .when(metric.str.contains(_pattern("attacks")) & is_defence)
        .then(pl.lit("attack success rate under defence"))
        .when(is_of_one_try & tries.is_not_null())
        .then(tries)
        .when(pl.col("usual_metric") == "AUROC")
        .then(pl.concat_str(_level(), metric, separator=" ", ignore_nulls=True))
        .otherwise(metric)
    )


def _level() -> pl.Expr:
    """The level beside the number, else the sentence's, which pair up with its numbers."""
    outline, level = pl.col("outline"), _pattern("level")
    beside = pl.coalesce(
        outline.str.extract(f"{NUMBER} {level}"), outline.str.extract(f"{level} {NUMBER}")
    )
    return pl.coalesce(beside, paired_with_score(pl.col("levels")))
