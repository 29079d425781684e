"""Which of a paper's own numbers are scores on a data set, by the sentence that states each."""

import polars as pl

from ...schema.boards import STATED_SCORES
from .owners import with_owners
from .settings import with_settings
from .vocabulary import caseless, vocabulary

DATASET, METRIC, NUMBER = "§", "¶", "#"
# Patterns see this many characters on either side of a number, as a pasted table is one sentence.
REACH = 600


def read_scores(claims: pl.DataFrame) -> pl.DataFrame:
    """From the rows of `derive/own_scores.sql`, those of `stated_scores`."""
    scores = claims.with_columns(outline=_outline())
    scores = with_owners(with_settings(scores)).with_columns(is_lowered=_says("lowering"))
    is_corrected = pl.col("is_corrected")
    return STATED_SCORES.conform(
        scores.filter(is_corrected | (_is_score() & _is_on_dataset())).with_columns(
            metric=pl.when(is_corrected).then("metric").otherwise(_metric()),
            dataset=pl.when(is_corrected).then("dataset").otherwise(_whole_dataset()),
        )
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
    is_worded_as_one = pl.col("metric").is_not_null() | _says("reaching")
    return is_worded_as_one & ~_says("relative") & ~_says("no_level")


def _is_on_dataset() -> pl.Expr:
    """A data set that another sentence names must be the one that the paper tests on."""
    dataset = pl.col("dataset")
    abstract = pl.col("abstract").str.split(dataset).list.join(DATASET)
    is_only_trained_on = abstract.str.count_matches(_pattern("training")) >= (
        abstract.str.count_matches(DATASET, literal=True).clip(lower_bound=1)
    )
    is_attached = pl.col("outline").str.contains(f"{NUMBER}[^,;]* on (?:the )?{DATASET}(?:[^-]|$)")
    is_implied = pl.col("is_sole_dataset") & ~_says("elsewhere")
    is_meant = pl.col("outline").str.contains(DATASET) | is_implied
    return is_meant & (is_attached | ~is_only_trained_on)


def _whole_dataset() -> pl.Expr:
    """COCO-enhanced is not COCO."""
    outline = pl.col("outline")
    suffix = outline.str.extract(rf"{DATASET}(-[^\s,;()]*[^\s,;().])")
    is_same = suffix.str.contains(f"^-{_pattern('same_after_hyphen')}$")
    is_always = outline.str.count_matches(DATASET) == outline.str.count_matches(f"{DATASET}-")
    return pl.col("dataset") + pl.when(is_always & ~is_same).then(suffix).fill_null("")


def _metric() -> pl.Expr:
    metric = pl.col("metric")
    is_defence = pl.col("is_lowered") | pl.col("abstract").str.contains(_pattern("defending"))
    return (
        pl.when(metric.str.contains("^FIDs?\\b") & _says("reconstruction"))
        .then(pl.lit("rFID"))
        .when(metric.str.contains(_pattern("attacks")) & is_defence)
        .then(pl.lit("attack success rate under defence"))
        .otherwise(metric)
    )
